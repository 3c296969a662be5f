package forager.files;

import forager.core.job.Failure;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32;

/** Checks the CRCs that Spark and Hive give a Parquet file's pages. DuckDB ignores them, and reads a damaged page as other values. */
final class PageChecksums {
    /** Fields of a page's header. */
    private static final int SIZE = 3;

    private static final int CRC = 4;

    private PageChecksums() {}

    /** Reads the whole of each file that has them, and one page header of any other. */
    static void check(ScratchDb db, List<Path> files) {
        for (Path file : files) {
            try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
                String chunks =
                        "SELECT least(nullif(dictionary_page_offset, 0), data_page_offset), total_compressed_size, path_in_schema FROM parquet_metadata("
                                + DuckDbSql.fileToRead(file) + ") WHERE num_values > 0";
                db.run(chunks, chunk -> {
                    in.seek(chunk.count(0));
                    while (in.getFilePointer() < chunk.count(0) + chunk.count(1)) {
                        Map<Integer, Integer> header = header(in, 0);
                        int size = header.getOrDefault(SIZE, -1);
                        if (!header.containsKey(CRC) || size < 0 || size > in.length() - in.getFilePointer()) {
                            return false;
                        }
                        if (crc(in, size) != header.getOrDefault(CRC, 0)) {
                            String problem = "the column " + chunk.text(2).replace(", ", ".")
                                    + " is damaged: a page does not match its checksum. Copy or write the file again.";
                            throw FileFailure.in(ParquetFiles.name(files, file), problem, null);
                        }
                    }
                    return true;
                });
            } catch (FileFailure damaged) {
                throw damaged;
            } catch (Failure e) {
                // DuckDB fails here on statistics that it cannot convert, and then says more when it reads the values.
            } catch (IOException e) {
                throw Failure.from(e);
            }
        }
    }

    private static int crc(RandomAccessFile in, int size) throws IOException {
        byte[] page = new byte[size];
        in.readFully(page);
        CRC32 crc = new CRC32();
        crc.update(page);
        return (int) crc.getValue();
    }

    /** The 32-bit fields of a struct in Thrift's compact protocol. None if it is not a page's header, as when it is encrypted. */
    private static Map<Integer, Integer> header(RandomAccessFile in, int depth) throws IOException {
        Map<Integer, Integer> numbers = new HashMap<>();
        int field = 0;
        for (int head = in.read(); head != 0 && depth < 4; head = in.read()) {
            field += head >> 4;
            switch (head & 15) {
                case 1, 2 -> {} // A boolean is all in its head.
                case 5, 6 -> {
                    long zigzag = varint(in);
                    numbers.put(field, (int) ((zigzag >>> 1) ^ -(zigzag & 1)));
                }
                case 8 -> in.skipBytes((int) varint(in));
                case 12 -> header(in, depth + 1);
                default -> {
                    return Map.of();
                }
            }
        }
        return numbers;
    }

    private static long varint(RandomAccessFile in) throws IOException {
        long number = 0;
        for (int shift = 0, next = 128; next >= 128; shift += 7) {
            next = in.read();
            number |= (next & 127L) << shift;
        }
        return number;
    }
}
