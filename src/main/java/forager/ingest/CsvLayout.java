package forager.ingest;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.job.Quantities;
import forager.pack.RawTable;
import forager.warehouse.Column;
import forager.warehouse.Result;
import forager.warehouse.Session;
import forager.warehouse.local.LocalSession;
import forager.workspace.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where a raw file's header is and what it holds. The pack's column names tell the header from any title above it, and
 * DuckDB finds the separator.
 *
 * @param fields the file's columns in order; an unnamed one, such as a row number, has a name that no pack can declare
 */
record CsvLayout(Path file, int linesAbove, String separator, List<String> fields, List<String> missing) {
    private static final int HEADER_WITHIN_LINES = 100;

    static CsvLayout of(Path file, RawTable table, ReadOptions.Encoding encoding, Session engine, Scratch scratch)
            throws IOException {
        List<String> lines = engine.query("""
                        FROM read_csv(%s, auto_detect = false, header = false, delim = '', quote = '', strict_mode = false,
                          ignore_errors = true, hive_partitioning = false, columns = {'line': 'VARCHAR'}) LIMIT %d""".formatted(LocalSession.fileToRead(file), HEADER_WITHIN_LINES))
                .firstColumn();
        List<String> expected = table.columns().stream().map(Column::name).toList();
        int header = IntStream.range(0, lines.size())
                .filter(i -> expected.stream()
                                        .filter(normalise(lines.get(i))::contains)
                                        .count()
                                * 2
                        >= expected.size())
                .findFirst()
                .orElseThrow(() -> new Failure(
                        file.toFile().length() == 0
                                ? "the file is empty."
                                : "no header was found. It should name the columns " + String.join(", ", expected)
                                        + ". If it does, the file is not " + encoding
                                        + ": choose its encoding (--encoding)."));

        // The header alone decides, so that broken rows cannot mislead the sniffer.
        Path headerOnly =
                Files.writeString(scratch.file("header.csv"), lines.get(header).replace("\"", "") + "\n");
        Result sniffed = engine.query(
                "SELECT Delimiter, unnest(Columns).name FROM sniff_csv(" + LocalSession.fileToRead(headerOnly)
                        + ", header = true, all_varchar = true, quote = '\"', strict_mode = false)");
        List<String> fields = fields(
                sniffed.rows().stream().map(row -> row.text(1)).toList(), table, "the header on line " + (header + 1));
        return new CsvLayout(file, header, sniffed.rows().get(0).text(0), fields, table.missing());
    }

    private static String normalise(String name) {
        return TextFiles.columnName(name);
    }

    /** A header's names as the table spells them. Fails unless each of its columns is there once. */
    static List<String> fields(List<String> written, RawTable table, String where) {
        List<String> expected = table.columns().stream().map(Column::name).toList();
        List<String> fields = new ArrayList<>();
        for (String each : written) {
            String name = normalise(each);
            fields.add(
                    name.matches("|column\\d+|unnamed_\\d+") && !expected.contains(name) ? "_" + fields.size() : name);
        }
        List<String> lacking =
                expected.stream().filter(name -> !fields.contains(name)).toList();
        List<String> twice = fields.stream()
                .filter(name -> Collections.frequency(fields, name) > 1)
                .distinct()
                .toList();
        List<String> surplus = surplus(fields, table);
        if (!lacking.isEmpty()) {
            throw new Failure(where + " is wrong. It lacks " + String.join(", ", lacking) + "."
                    + (surplus.isEmpty() ? "" : " It has " + Quantities.some(surplus) + " instead."));
        }
        if (!twice.isEmpty()) {
            throw new Failure(where + " is wrong. It has " + Quantities.some(twice) + " twice.");
        }
        return fields;
    }

    /** The named columns that the table does not have. */
    static List<String> surplus(List<String> fields, RawTable table) {
        return fields.stream()
                .filter(name -> !name.startsWith("_")
                        && table.columns().stream()
                                .noneMatch(column -> column.name().equals(name)))
                .toList();
    }

    /** The file as a table of text, without its broken rows. */
    String asText() {
        return read(Map.of(), "ignore_errors = true, strict_mode = false");
    }

    /** @param types for the columns that are not text */
    String read(Map<String, String> types, String options) {
        return """
                read_csv(%s, auto_detect = false, header = true, skip = %d, delim = %s, quote = '"', escape = '"',
                  hive_partitioning = false, nullstr = [%s], columns = {%s}, %s, %s)""".formatted(
                        LocalSession.fileToRead(file),
                        linesAbove,
                        LOCAL.text(separator),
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
