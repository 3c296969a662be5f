package forager.files;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.DataType;
import forager.core.job.Failure;
import forager.engine.StatementRefusedException;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ReadError;
import forager.engine.duckdb.ScratchDb;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Reads an object on each line, or an array of objects. DuckDB finds the shape from every row. Its guesses at dates are
 * not taken, since it picks an order of day and month silently.
 */
final class JsonFiles {
    private final RawRows raw;
    private final ScratchDb db;
    private int filesRead;

    JsonFiles(RawRows raw) {
        this.raw = raw;
        this.db = raw.db;
    }

    void read() throws IOException {
        db.execute("CREATE TABLE objects (file INT, line BIGINT, json JSON)");
        List<DataFile> files = raw.files.files();
        raw.files.forEach(raw.progress, file -> {
            try {
                append(file, filesRead++);
            } catch (Failure e) {
                throw file.inThisFile(
                        e instanceof StatementRefusedException refusal
                                ? new Failure(explain(new ReadError(refusal)), e)
                                : e);
            }
        });
        try {
            requireDistinctKeys();
            splitIntoColumns();
        } catch (Failure e) {
            throw files.get(0).inThisFile(e);
        }
    }

    /** DuckDB's JSON reader takes only UTF-8, and neither a byte order mark nor lines that end in CR alone. */
    private void append(DataFile file, int index) throws IOException {
        TextFile text = new TextFile(file, raw.options);
        boolean array = text.start(1000).strip().startsWith("[");
        Path copy = raw.db.folder().file("plain.json");
        long lines = raw.preview && !array ? RawRows.PREVIEWED_ROWS : Long.MAX_VALUE;
        try (BufferedWriter out = Files.newBufferedWriter(copy)) {
            text.read(in -> {
                long copied = 0;
                for (String line = in.readLine(); line != null && copied++ < lines; line = in.readLine()) {
                    raw.progress.checkCancelled();
                    out.write(line + "\n");
                }
                return copied;
            });
        }
        db.execute("INSERT INTO objects SELECT " + index + ", row_number() OVER (), json FROM read_json_objects("
                + DuckDbSql.fileToRead(copy) + ", format = '" + (array ? "array" : "newline_delimited")
                + "', compression = 'uncompressed', hive_partitioning = false)" + raw.limit());
        if (db.count("objects WHERE file = " + index + " AND json_type(json) <> 'OBJECT'") > 0) {
            throw new Failure("a row is not an object. Each must be like {\"name\": \"value\"}.");
        }
    }

    private void requireDistinctKeys() {
        String faulty = "objects WHERE len(json_keys(json)) > len(list_distinct(json_keys(json)))";
        List<String> rows =
                db.query("SELECT left(json::VARCHAR, 80) FROM " + faulty, 1).firstColumn();
        if (!rows.isEmpty()) {
            throw new Failure("a row has the same key twice: " + rows.get(0));
        }
    }

    private static String explain(ReadError error) {
        if (error.isJsonRowTooLong()) {
            return "a row is longer than 16 MB, the most that it may be.";
        }
        return error.malformedJson()
                .map(bad -> (bad.isLine() ? "line " : "row ") + bad.number() + " is not JSON: " + bad.problem()
                        + ". Fix the file.")
                .orElse(
                        "there is no JSON that can be read. It must be an object on each line, or one array of objects.");
    }

    private void splitIntoColumns() {
        List<String> keys = db.query(
                        "SELECT key FROM (SELECT rowid AS position, unnest(json_keys(json)) AS key, generate_subscripts(json_keys(json), 1) AS place FROM objects)"
                                + " GROUP BY key ORDER BY min((position, place))",
                        RawColumn.MAX_COLUMNS + 1)
                .firstColumn();
        if (keys.isEmpty()) {
            throw new Failure("there are no rows with anything in them.");
        }
        List<String> names = RawColumn.names(keys);
        List<String> values = new ArrayList<>();
        for (int i = 0; i < keys.size(); i++) {
            RawColumn column = column(names.get(i), "json_extract(json, " + pointer(keys.get(i)) + ")");
            raw.columns.add(column);
            String cast = column.source() == RawColumn.Source.TYPED ? "::JSON::" + DUCKDB.typeName(column.type()) : "";
            values.add("cells[" + (i + 1) + "]" + cast + " AS " + column.sql());
        }
        db.execute("CREATE TABLE " + RawRows.TABLE + " AS SELECT file, line, 0 AS line_shift, "
                + String.join(", ", values) + " FROM (SELECT file, line, json_extract_string(json, ["
                + SqlList.of(keys, JsonFiles::pointer) + "]) AS cells FROM objects)");
        db.execute("DROP TABLE objects");
    }

    private static String pointer(String key) {
        return DUCKDB.quoteLiteral("/" + key.replace("~", "~0").replace("/", "~1"));
    }

    /** Nested values that do not keep to one shape stay JSON text. */
    private RawColumn column(String name, String value) {
        String structure = db.row("SELECT json_group_structure(" + value + ")::VARCHAR FROM objects")
                .text(0);
        if (structure.matches("\"(U?BIGINT|HUGEINT|DOUBLE|BOOLEAN)\"")) {
            return new RawColumn(name, RawColumn.Source.LITERAL);
        }
        RawColumn text = new RawColumn(name, RawColumn.Source.STRING);
        Optional<DataType> type = JsonShape.typeOf(structure);
        // DuckDB's shape does not show whether a number is too large for a bigint.
        String tooLarge = "FROM objects WHERE regexp_matches(" + value + "::VARCHAR, '[:,\\[]-?(9\\d{18}|\\d{20})')";
        if (type.isEmpty() || !db.query(tooLarge, 1).rows().isEmpty()) {
            return text;
        }
        return new RawColumn(name, RawColumn.Source.TYPED, type.get(), text.sql());
    }
}
