package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads an object on each line, or an array of objects. DuckDB finds the shape from every row. Its guesses at dates are
 * not taken, since it picks an order of day and month without a word.
 */
final class JsonFiles {
    private final RawRows staging;
    private final ScratchDb engine;
    private int filesRead;

    JsonFiles(RawRows staging) {
        this.staging = staging;
        this.engine = staging.engine;
    }

    void read() throws IOException {
        engine.execute("CREATE TABLE objects (file INT, line BIGINT, json JSON)");
        List<DataFile> files = staging.files.files();
        staging.files.forEach(staging.progress, file -> {
            try {
                append(file, filesRead++);
            } catch (Failure e) {
                throw file.inThisFile(new Failure(inPlainWords(e.getMessage()), e));
            }
        });
        try {
            requireDistinctKeys();
            spread();
        } catch (Failure e) {
            throw files.get(0).inThisFile(e);
        }
    }

    /** DuckDB's JSON reader takes only UTF-8, and neither a byte order mark nor lines that end in CR alone. */
    private void append(DataFile file, int index) throws IOException {
        TextFile text = new TextFile(file, staging.options);
        boolean array = text.start(1000).strip().startsWith("[");
        Path copy = staging.scratch.file("plain.json");
        long lines = staging.preview && !array ? RawRows.PREVIEWED_ROWS : Long.MAX_VALUE;
        try (BufferedWriter out = Files.newBufferedWriter(copy)) {
            text.read(in -> {
                long copied = 0;
                for (String line = in.readLine(); line != null && copied++ < lines; line = in.readLine()) {
                    staging.progress.checkCancelled();
                    out.write(line + "\n");
                }
                return copied;
            });
        }
        engine.execute("INSERT INTO objects SELECT " + index + ", row_number() OVER (), json FROM read_json_objects("
                + DuckDbSql.fileToRead(copy) + ", format = '" + (array ? "array" : "newline_delimited")
                + "', compression = 'uncompressed', hive_partitioning = false)" + staging.limit());
        if (engine.row("SELECT count(*) FROM objects WHERE file = " + index + " AND json_type(json) <> 'OBJECT'")
                        .count(0)
                > 0) {
            throw new Failure("a row is not an object. Each must be like {\"name\": \"value\"}.");
        }
    }

    private void requireDistinctKeys() {
        engine.query(
                        "SELECT left(json::VARCHAR, 80) FROM objects WHERE len(json_keys(json)) > len(list_distinct(json_keys(json)))",
                        1)
                .firstColumn()
                .forEach(row -> {
                    throw new Failure("a row has the same key twice: " + row);
                });
    }

    private static String inPlainWords(String message) {
        if (message.contains("maximum_object_size")) {
            return "a row is longer than 16 MB, the most that it may be.";
        }
        Matcher malformed = Pattern.compile(
                        "Malformed JSON in file .*, at byte \\d+ in (line|record/value) (\\d+): ([^.]*)")
                .matcher(message);
        if (!malformed.find()) {
            return message.matches("(?s)[\\w ]+Error: .*")
                    ? "there is no JSON that can be read. It must be an object on each line, or one array of objects."
                    : message;
        }
        // DuckDB's count runs one ahead.
        return (malformed.group(1).equals("line") ? "line " : "row ") + (Long.parseLong(malformed.group(2)) - 1)
                + " is not JSON: " + malformed.group(3) + ". Fix the file.";
    }

    private void spread() {
        List<String> keys = engine.query(
                        "SELECT key FROM (SELECT rowid AS position, unnest(json_keys(json)) AS key, generate_subscripts(json_keys(json), 1) AS place FROM objects)"
                                + " GROUP BY key ORDER BY min((position, place))",
                        RawColumn.MOST + 1)
                .firstColumn();
        if (keys.isEmpty()) {
            throw new Failure("there are no rows with anything in them.");
        }
        List<String> names = RawColumn.names(keys);
        List<String> values = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            String value = "cells[" + (i + 1) + "]";
            RawColumn column = column(names.get(i), "json_extract(json, " + pointer(keys.get(i)) + ")");
            staging.columns.add(column);
            values.add((column.source() == RawColumn.Source.TYPED
                            ? value + "::JSON::" + DUCKDB.typeName(column.type())
                            : value)
                    + " AS " + column.sql());
        }
        engine.execute("CREATE TABLE " + RawRows.TABLE + " AS SELECT file, line, 0 AS line_shift, "
                + String.join(", ", values) + " FROM (SELECT file, line, json_extract_string(json, ["
                + keys.stream().map(JsonFiles::pointer).collect(joining(", ")) + "]) AS cells FROM objects)");
        engine.execute("DROP TABLE objects");
    }

    private static String pointer(String key) {
        return DUCKDB.quoteLiteral("/" + key.replace("~", "~0").replace("/", "~1"));
    }

    /** Nested values that do not keep to one shape stay JSON text. */
    private RawColumn column(String name, String value) {
        String structure = engine.query("SELECT json_group_structure(" + value + ")::VARCHAR FROM objects")
                .firstColumn()
                .get(0);
        if (structure.matches("\"(U?BIGINT|HUGEINT|DOUBLE|BOOLEAN)\"")) {
            return new RawColumn(name, RawColumn.Source.LITERAL);
        }
        RawColumn text = new RawColumn(name, RawColumn.Source.STRING);
        // DuckDB's shape does not tell the numbers that no bigint holds.
        return JsonShape.typeOf(structure)
                .filter(type -> engine.query(
                                "FROM objects WHERE regexp_matches(" + value
                                        + "::VARCHAR, '[:,\\[]-?(9\\d{18}|\\d{20})')",
                                1)
                        .rows()
                        .isEmpty())
                .map(type -> new RawColumn(name, RawColumn.Source.TYPED, type, text.sql()))
                .orElse(text);
    }
}
