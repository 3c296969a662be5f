package forager.ingest;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.pack.RawTable;
import forager.warehouse.Result;
import forager.warehouse.Session;
import forager.warehouse.local.LocalSession;
import forager.workspace.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a raw file's header is and what it holds. The pack's column names tell the header from any title above it, and
 * DuckDB finds the separator.
 *
 * @param fields the file's columns in order, as {@link Headers} names them
 */
record CsvLayout(TextStart start, int linesAbove, String separator, List<String> fields, List<String> missing) {
    private static final int HEADER_WITHIN_LINES = 100;

    static CsvLayout of(TextStart start, RawTable table, ReadOptions.Encoding encoding, Session engine, Scratch scratch)
            throws IOException {
        List<String> lines = start.lines();
        int header = IntStream.range(0, Math.min(lines.size(), HEADER_WITHIN_LINES))
                .filter(i -> lines.get(i).indexOf('\0') < 0 && Headers.isHeader(lines.get(i), table))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        lines.isEmpty()
                                ? "the file is empty."
                                : "no header was found. It should name the columns "
                                        + String.join(", ", table.expected()) + ". If it does, the file is not "
                                        + encoding + ": choose its encoding (--encoding)."));
        // The header alone decides, so that broken rows cannot mislead the sniffer.
        Path headerOnly =
                Files.writeString(scratch.file("header.csv"), lines.get(header).replace("\"", "") + "\n");
        Result sniffed = engine.query(
                "SELECT Delimiter, unnest(Columns).name FROM sniff_csv(" + LocalSession.fileToRead(headerOnly)
                        + ", header = true, all_varchar = true, quote = '\"', strict_mode = false)");
        List<String> fields = Headers.fields(
                sniffed.rows().stream().map(row -> row.text(1)).toList(), table, "the header on line " + (header + 1));
        return new CsvLayout(start, header, sniffed.rows().get(0).text(0), fields, table.missing());
    }

    /** The file as a table of text, without its broken rows. */
    String asText() {
        return read(Map.of(), "ignore_errors = true, strict_mode = false");
    }

    /** @param types for the columns that are not text */
    String read(Map<String, String> types, String options) {
        return """
                read_csv(%s, auto_detect = false, header = true, skip = %d, delim = %s, new_line = '%s', quote = '"', escape = '"',
                  hive_partitioning = false, nullstr = [%s], columns = {%s}, %s, %s)""".formatted(
                        LocalSession.fileToRead(start.file()),
                        linesAbove,
                        LOCAL.text(separator),
                        start.lineEnd(),
                        Stream.concat(Stream.of("", " ", "  "), missing.stream())
                                .map(LOCAL::text)
                                .collect(joining(", ")),
                        fields.stream()
                                .map(name -> LOCAL.text(name) + ": " + LOCAL.text(types.getOrDefault(name, "VARCHAR")))
                                .collect(joining(", ")),
                        TextFiles.LINE_LIMIT,
                        options);
    }
}
