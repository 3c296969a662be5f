package forager.importing;

import static forager.script.Dialect.LOCAL;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import forager.ingest.TextFiles;
import forager.job.Failure;
import forager.warehouse.DataType;
import forager.warehouse.local.LocalSession;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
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
final class JsonReading {
    private final Staging staging;
    private final LocalSession engine;

    JsonReading(Staging staging) {
        this.staging = staging;
        this.engine = staging.engine;
    }

    void read(List<ImportFiles.Part> parts) throws IOException {
        engine.execute("CREATE TABLE objects (file VARCHAR, json JSON)");
        for (int i = 0; i < parts.size(); i++) {
            ImportFiles.Part part = parts.get(i);
            staging.progress.part(part.name(), i, 1, parts.size());
            try {
                append(part);
            } catch (Failure e) {
                throw Staging.in(part, new Failure(inPlainWords(e.getMessage()), e));
            }
        }
        try {
            requireDistinctKeys();
            spread();
        } catch (Failure e) {
            throw Staging.in(parts.get(0), e);
        }
    }

    private void append(ImportFiles.Part part) throws IOException {
        Staging.Text text = staging.text(part, "text.json");
        String start;
        try (InputStream in = Files.newInputStream(text.file())) {
            start = new String(in.readNBytes(1000), UTF_8);
        }
        if (start.indexOf('\0') >= 0) {
            throw new Failure(TextFiles.OTHER_ENCODING);
        }
        Path file = text.file();
        // DuckDB's JSON reader takes neither a BOM nor lines that end in CR alone.
        if (start.startsWith("\uFEFF") || start.matches("(?s).*\r[^\n].*")) {
            file = staging.scratch.file("plain.json");
            try (BufferedReader in = Files.newBufferedReader(text.file());
                    Writer out = Files.newBufferedWriter(file)) {
                for (String line = in.readLine(); line != null; line = in.readLine()) {
                    out.write(line.replaceFirst("^\uFEFF", "") + "\n");
                }
            }
        }
        boolean array = start.matches("(?s)\uFEFF?\\s*\\[.*");
        engine.execute("INSERT INTO objects SELECT " + Staging.fileOf(part) + ", json FROM read_json_objects("
                + LocalSession.fileToRead(file) + ", format = '" + (array ? "array" : "newline_delimited")
                + "', compression = 'uncompressed', hive_partitioning = false)" + staging.limit());
        if (engine.query(
                                "SELECT 1 FROM objects WHERE file = " + Staging.fileOf(part)
                                        + " AND json_type(json) <> 'OBJECT'",
                                1)
                        .rows()
                        .size()
                == 1) {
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
        if (!malformed.find() || message.matches("(?is).*utf-(8|16).*")) {
            return message;
        }
        // DuckDB's count runs one ahead.
        return (malformed.group(1).equals("line") ? "line " : "row ") + (Long.parseLong(malformed.group(2)) - 1)
                + " is not JSON: " + malformed.group(3) + ". Mend the file.";
    }

    private void spread() {
        List<String> keys = engine.query(
                        "SELECT key FROM (SELECT rowid AS line, unnest(json_keys(json)) AS key, generate_subscripts(json_keys(json), 1) AS place FROM objects)"
                                + " GROUP BY key ORDER BY min((line, place))",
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
            values.add(
                    (column.origin() == RawColumn.Origin.TYPED
                                    ? value + "::JSON::" + column.type().on(LOCAL)
                                    : value) + " AS " + column.sql());
        }
        engine.execute("CREATE TABLE " + Staging.TABLE + " AS SELECT file AS " + Staging.FILE + ", "
                + String.join(", ", values) + " FROM (SELECT file, json_extract_string(json, ["
                + keys.stream().map(JsonReading::pointer).collect(joining(", ")) + "]) AS cells FROM objects)");
        engine.execute("DROP TABLE objects");
    }

    private static String pointer(String key) {
        return LOCAL.text("/" + key.replace("~", "~0").replace("/", "~1"));
    }

    /** Nested values that do not keep to one shape stay JSON text. */
    private RawColumn column(String name, String value) {
        String structure = engine.query("SELECT json_group_structure(" + value + ")::VARCHAR FROM objects")
                .firstColumn()
                .get(0);
        if (structure.matches("\"(U?BIGINT|HUGEINT|DOUBLE|BOOLEAN)\"")) {
            return new RawColumn(name, RawColumn.Origin.LITERAL, DataType.Scalar.STRING);
        }
        // DuckDB's shape does not tell the numbers that no bigint holds.
        return JsonShape.typeOf(structure)
                .filter(type -> engine.query(
                                "FROM objects WHERE regexp_matches(" + value
                                        + "::VARCHAR, '[:,\\[]-?(9\\d{18}|\\d{20})')",
                                1)
                        .rows()
                        .isEmpty())
                .map(type -> new RawColumn(name, RawColumn.Origin.TYPED, type))
                .orElse(new RawColumn(name, RawColumn.Origin.STRING, DataType.Scalar.STRING));
    }
}
