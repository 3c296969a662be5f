package forager.feature.cube;

import forager.core.data.RowSink;
import forager.core.home.Digests;
import forager.core.home.PendingFile;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.SqlRunner;
import forager.engine.TableWriter;
import forager.engine.duckdb.Appender;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Counts the parts of a cube whose pieces are missing or out of date, several in one statement. The caller holds the cube's lock. */
public final class PieceScan {
    /** The column in which a query gives the number of a row's part within its batch. */
    public static final String PART = "forager_part";

    private static final int LARGEST_BATCH = 64;

    /** Writes the query for a batch of parts, and hands it to what runs it. */
    @FunctionalInterface
    public interface Counting {
        long run(List<Part> batch, Function<String, Long> runner);
    }

    public static final class TooManyCellsException extends Failure {
        TooManyCellsException(long limit) {
            super(
                    "There are over " + Quantities.exact(limit)
                            + " different values to count by. Leave out the column that has the most, such as an id, or take fewer rows.");
        }
    }

    private final CubeCache.Entry entry;
    private final long maxCells;
    private final SqlRunner session;
    private final boolean writesFiles;
    private final Progress progress;

    /**
     * @param session the warehouse's, or a DuckDB that has the same rows
     * @param writesFiles whether it can write Parquet on this computer
     */
    PieceScan(CubeCache.Entry entry, long maxCells, SqlRunner session, boolean writesFiles, Progress progress) {
        this.entry = entry;
        this.maxCells = maxCells;
        this.session = session;
        this.writesFiles = writesFiles;
        this.progress = progress;
    }

    static String versionOf(List<String> fingerprints) {
        return fingerprints.contains("") ? "" : Digests.of(String.join(" ", fingerprints));
    }

    static List<Part> outOfDate(CubeCache.Entry entry, List<Part> parts) {
        Map<String, CubeCache.Piece> pieces = entry.contents().read().pieces();
        return parts.stream()
                .filter(part -> {
                    CubeCache.Piece piece = pieces.get(part.key());
                    return piece == null
                            || part.fingerprint().isEmpty()
                            || !piece.fingerprint().equals(part.fingerprint())
                            || !Files.exists(entry.folder().resolve(piece.file()));
                })
                .toList();
    }

    static List<CubeCache.Piece> pieces(CubeCache.Entry entry, List<Part> parts) {
        Map<String, CubeCache.Piece> pieces = entry.contents().read().pieces();
        return parts.stream()
                .flatMap(part -> Stream.ofNullable(pieces.get(part.key())))
                .toList();
    }

    static List<Path> files(CubeCache.Entry entry, List<CubeCache.Piece> pieces) {
        return pieces.stream()
                .map(piece -> entry.folder().resolve(piece.file()))
                .toList();
    }

    /** @param meanwhile hears of the parts that are ready while others are not; if present, the first batches are small, so that it hears soon */
    void run(List<Part> parts, Counting counting, Optional<Consumer<List<Part>>> meanwhile) throws IOException {
        List<Part> waiting = new ArrayList<>(outOfDate(entry, parts));
        int all = waiting.size();
        for (int size = meanwhile.isPresent() && all > 2 ? 1 : LARGEST_BATCH;
                !waiting.isEmpty();
                size = Math.min(LARGEST_BATCH, size * 4)) {
            List<Part> batch = List.copyOf(waiting.subList(0, Math.min(size, waiting.size())));
            if (parts.size() > 1) {
                progress.part(
                        Quantities.some(batch.stream()
                                .flatMap(part -> part.partitions().stream())
                                .toList()),
                        all - waiting.size(),
                        batch.size(),
                        all);
            }
            long used = pieces(
                            entry,
                            parts.stream()
                                    .filter(part -> !waiting.contains(part))
                                    .toList())
                    .stream()
                    .mapToLong(CubeCache.Piece::cells)
                    .sum();
            count(batch, counting, maxCells - used);
            waiting.removeAll(batch);
            if (!waiting.isEmpty()) {
                meanwhile.ifPresent(listener -> listener.accept(
                        parts.stream().filter(part -> !waiting.contains(part)).toList()));
            }
        }
        entry.markUsed();
    }

    private void count(List<Part> batch, Counting counting, long room) throws IOException {
        long now = Instant.now().toEpochMilli();
        try (ScratchDb db = ScratchDb.open(entry.home(), progress)) {
            Path cells = db.folder().file("cells.parquet");
            if (counting.run(batch, sql -> fetch(sql, cells, db, room)) > room) {
                throw new TooManyCellsException(maxCells);
            }
            Map<String, CubeCache.Piece> pieces = new HashMap<>();
            long[] sizes = sizesOfParts(db, cells, batch.size());
            for (int i = 0; i < batch.size(); i++) {
                Part part = batch.get(i);
                String name = part.key() + "-" + TableWriter.newId() + ".parquet";
                try (PendingFile pending = new PendingFile(entry.folder().resolve(name))) {
                    db.writeParquet(
                            "SELECT * EXCLUDE (" + PART + ") FROM " + DuckDbSql.parquet(cells) + " WHERE " + PART
                                    + " = " + i,
                            pending.path());
                    pending.publish();
                }
                pieces.put(
                        part.key(), new CubeCache.Piece(name, part.settled() ? part.fingerprint() : "", sizes[i], now));
            }
            keep(pieces);
        }
    }

    private static long[] sizesOfParts(ScratchDb db, Path cells, int parts) {
        long[] sizes = new long[parts];
        db.query("SELECT " + PART + ", count(*) FROM " + DuckDbSql.parquet(cells) + " GROUP BY ALL")
                .rows()
                .forEach(row -> sizes[(int) row.count(0)] = row.count(1));
        return sizes;
    }

    /** Returns the number of cells, or some number over the room. */
    private long fetch(String sql, Path file, ScratchDb db, long room) {
        if (writesFiles) {
            session.execute(DuckDbSql.copy("FROM (" + sql + "\n) LIMIT " + (room + 1), file, "FORMAT parquet"));
            return db.count(DuckDbSql.parquet(file));
        }
        AtomicLong cells = new AtomicLong();
        try (Appender appender = db.append("cells")) {
            session.run(
                    sql, RowSink.of(appender::start, row -> cells.incrementAndGet() <= room && appender.accept(row)));
            appender.flush();
            db.writeParquet(appender.query(), file);
        }
        return cells.get();
    }

    /** Files that the list no longer names go, also those of a batch that was stopped. */
    private void keep(Map<String, CubeCache.Piece> counted) throws IOException {
        Set<String> named = entry
                .contents()
                .update(before -> {
                    Map<String, CubeCache.Piece> pieces = new TreeMap<>(before.pieces());
                    pieces.putAll(counted);
                    return new CubeCache.Contents(before.shape(), pieces, before.choice(), before.parts());
                })
                .pieces()
                .values()
                .stream()
                .map(CubeCache.Piece::file)
                .collect(Collectors.toSet());
        try (DirectoryStream<Path> files = Files.newDirectoryStream(entry.folder(), "*.parquet")) {
            for (Path file : files) {
                if (!named.contains(String.valueOf(file.getFileName()))) {
                    Files.deleteIfExists(file);
                }
            }
        }
    }
}
