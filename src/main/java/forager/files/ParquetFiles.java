package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Parquet files as one table, with their own types. Where the parts' types differ, the wider one is taken.
 *
 * @param from has an alias already, so that no column hides file_index or file_row_number
 */
record ParquetFiles(List<Field> fields, String from, List<String> notes) {
    /**
     * @param type one that both warehouses have
     * @param timeAsText whether the values are times with nanoseconds, which a timestamp may not hold
     */
    record Field(String header, DataType type, String sql, boolean timeAsText) {}

    private static final String ZONED = "TIMESTAMP WITH TIME ZONE";
    private static final String NANOS = "TIMESTAMP_NS";

    /** DuckDB has no error codes. Each line has a pattern in its message, and the words for it. */
    private static final String CAUSES = """
            magic bytes|too small to be a Parquet => there is no Parquet, or it is cut short.
            is encrypted => the data is encrypted. Write the file again without encryption.
            compression codec "(\\w+) => the compression is $1, which Forager cannot read. Write the file again with Snappy or Zstandard.
            (\\w+) encoding is only supported => a column has the $1 encoding, which Forager cannot read for its type. Write the file again without it.
            value "(.{0,60}).*" is not valid UTF8 => the text "$1" is not UTF-8. Write its column again as UTF-8 or as binary.
            Invalid JSON => a JSON column has a value that is not JSON. Write that column again as text.
            MAP_KEY_VALUE requires => a map has keys and no values, which Forager cannot read. Write it again as a list.
            convert Timestamp|out of range in timestamp => a time is beyond the years that its type holds. Write its column again as text.
            INT96 overflow in (.*) => the column $1 has a time beyond the years that INT96 holds. Write it again as INT64 or as text.
            at least one non-root column => there are no columns.
            Out of Memory => a value or a row group is too large for the memory that Forager has. Write the file again with smaller ones.
            TProtocolException|(?i:decompress|corrupt|out of buffer) => the data is damaged. Copy or write the file again.
            """;

    /** Reads the footers, and scans only those columns whose new type may not hold their values. */
    static ParquetFiles open(ScratchDb engine, List<Path> files) {
        Set<String> notes = new LinkedHashSet<>();
        Set<String> int96 = new HashSet<>();
        Map<Path, Map<String, String>> parts = new LinkedHashMap<>();
        String from = files.stream()
                .map(DuckDbSql::fileToRead)
                .collect(joining(", ", "read_parquet([", "], union_by_name = true, hive_partitioning = false)"));
        Path file = files.get(0);
        try {
            for (Path part : files) {
                file = part;
                Map<String, String> own = describe(engine, DuckDbSql.parquet(part));
                parts.put(part, own);
                requireSameColumns(
                        own.keySet(), parts.values().iterator().next().keySet(), files);
                checkSchema(engine, part, int96, notes);
            }
            List<Row> columns = engine.query("DESCRIBE FROM " + from).rows();
            for (Path part : files) {
                file = part;
                requireWideningLosesNothing(engine, part, requireNonNull(parts.get(part)), columns);
            }
            file = files.get(0);
            from += IntStream.range(0, columns.size()).mapToObj(i -> "c" + i).collect(joining(", ", " parquet(", ")"));
            List<Field> fields = new ArrayList<>();
            for (Row column : columns) {
                String sql = "c" + fields.size();
                if (int96.contains(column.text(0)) && column.text(1).equals("TIMESTAMP")) {
                    // Spark's count of Julian days overflows in its last years, and DuckDB reads a time before the
                    // first of those days.
                    sql = "(CASE WHEN %1$s < DATE '4714-11-24 (BC)' THEN error(%2$s) ELSE %1$s END)"
                            .formatted(sql, DUCKDB.quoteLiteral("INT96 overflow in " + column.text(0)));
                }
                fields.add(field(engine, from, sql, column, notes));
            }
            return new ParquetFiles(fields, from, List.copyOf(notes));
        } catch (Failure e) {
            throw in(engine, files, file, e);
        }
    }

    /** The types by the columns' names, which DuckDB matches in any letter case. */
    private static Map<String, String> describe(ScratchDb engine, String from) {
        Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        engine.query("DESCRIBE FROM " + from).rows().forEach(column -> types.put(column.text(0), column.text(1)));
        return types;
    }

    private static void requireSameColumns(Set<String> found, Set<String> expected, List<Path> files) {
        List<String> odd = Stream.concat(expected.stream(), found.stream())
                .filter(name -> !expected.contains(name) || !found.contains(name))
                .toList();
        if (!odd.isEmpty()) {
            throw new Failure("the columns are not those of " + name(files, files.get(0)) + ": only one of the two has "
                    + Quantities.some(odd) + ". Import them into separate tables.");
        }
    }

    /** Finds what DuckDB would change with no error, at any depth of a column. */
    private static void checkSchema(ScratchDb engine, Path file, Set<String> int96, Set<String> notes) {
        String column = "";
        long unseen = 0;
        for (Row node : engine.query(
                        "SELECT name, num_children, precision, type, logical_type LIKE '%UTC=1%NanoSeconds%' FROM parquet_schema("
                                + DuckDbSql.fileToRead(file) + ") OFFSET 1")
                .rows()) {
            column = unseen == 0 ? node.text(0) : column;
            unseen = Math.max(0, unseen - 1) + node.count(1);
            if (node.count(2) > 38) {
                throw new Failure("the column " + column + " has decimals of " + node.count(2)
                        + " digits, and Forager reads at most 38. Write it again as a narrower decimal or as text.");
            }
            if (node.text(3).equals("INT96")) {
                int96.add(column);
            }
            if (node.text(3).equals("INT96") || Boolean.TRUE.equals(node.get(4))) {
                notes.add("The times in " + column + " are read to the microsecond. Any digits below that are cut.");
            }
        }
    }

    private static void requireWideningLosesNothing(
            ScratchDb engine, Path file, Map<String, String> types, List<Row> columns) {
        for (Row column : columns) {
            String own = requireNonNull(types.get(column.text(0)));
            if (!own.equals(column.text(1))
                    && changes(
                            engine, DuckDbSql.parquet(file), DUCKDB.quoteIdentifier(column.text(0)), column.text(1))) {
                throw new Failure(
                        "the column " + column.text(0) + " is " + own
                                + ", unlike in other parts, and no type holds all their values exactly. Import those parts separately.");
            }
        }
    }

    /** Whether any value is another after a cast to that type and back. */
    private static boolean changes(ScratchDb engine, String from, String sql, String type) {
        return engine.row(
                                "SELECT count(*) FROM %1$s WHERE %2$s IS NOT NULL AND try(cast_to_type(%2$s::%3$s, %2$s)) IS DISTINCT FROM %2$s"
                                        .formatted(from, sql, type))
                        .count(0)
                > 0;
    }

    private static Field field(ScratchDb engine, String from, String sql, Row column, Set<String> notes) {
        String header = column.text(0);
        DataType own = DataType.parse(column.text(1));
        if (own.equals(new DataType.Scalar(NANOS))) {
            return new Field(header, DataType.Scalar.STRING, sql + "::VARCHAR", true);
        }
        DataType type =
                own.withScalars(scalar -> new DataType.Scalar(has(scalar, ZONED) ? "timestamp" : scalar.canonical()));
        if (has(own, ZONED)) {
            notes.add("The times in " + header + " have a time zone, and are stored as UTC.");
        }
        if (has(own, "GEOMETRY")) {
            notes.add("The shapes in " + header + " are stored as text (WKT), without their coordinate system.");
        }
        if (has(own, NANOS) && changes(engine, from, sql, DUCKDB.typeName(type))) {
            notes.add("The times inside " + header + " are text, because they have nanoseconds.");
            type = type.withScalars(scalar -> scalar.kind() == Column.Kind.TIMESTAMP ? DataType.Scalar.STRING : scalar);
        }
        if (has(own, "VARIANT")) {
            // A variant's own text is not JSON, and its cast makes a JSON null of NULL.
            sql = "CASE WHEN %1$s IS NOT NULL THEN %1$s::%2$s END"
                    .formatted(
                            sql,
                            DUCKDB.typeName(own.withScalars(
                                    scalar -> has(scalar, "VARIANT") ? new DataType.Scalar("json") : scalar)));
        }
        if (!own.fitsHive()) {
            notes.add("The column " + header
                    + " is stored as JSON text, because Hive does not take its fields' names or its keys.");
            return new Field(header, DataType.Scalar.STRING, "to_json(" + sql + ")::VARCHAR", false);
        }
        return new Field(header, type, sql + "::" + DUCKDB.typeName(type), false);
    }

    private static boolean has(DataType type, String spelling) {
        return type.parts()
                .anyMatch(part -> part instanceof DataType.Scalar scalar
                        && scalar.spelling().startsWith(spelling));
    }

    /** Most of DuckDB's errors name no file, so each is read by itself. If none fails, the error is returned as it is. */
    static Failure explain(ScratchDb engine, List<Path> files, Failure raw) {
        if (!raw.getMessage()
                .matches(
                        "(?s)(Invalid|IO|Conversion|Not implemented|INTERNAL|Serialization|Out of Memory)[\\w ]* Error: .*")) {
            return raw;
        }
        List<Path> named = files.stream()
                .filter(file -> raw.getMessage().contains(file.toAbsolutePath().toString()))
                .toList();
        for (Path file : named.isEmpty() ? files : named) {
            ParquetFiles one = open(engine, List.of(file));
            try {
                engine.query(one.fields.stream()
                        .map(field -> "max(hash(" + field.sql + "))")
                        .collect(joining(", ", "SELECT ", " FROM " + one.from)));
            } catch (Failure e) {
                return in(engine, files, file, e);
            }
        }
        return raw;
    }

    private static Failure in(ScratchDb engine, List<Path> files, Path file, Failure failure) {
        String words =
                failure.getCause() == null ? failure.getMessage() : inPlainWords(engine, file, failure.getMessage());
        return new Failure("In " + name(files, file) + ", " + words, failure);
    }

    private static String inPlainWords(ScratchDb engine, Path file, String error) {
        String message = error.contains("TProtocolException") && hasEncryptedColumns(engine, file)
                ? "is encrypted"
                : error.replace(file.toAbsolutePath().toString(), "");
        for (String line : CAUSES.lines().toList()) {
            String[] cause = line.split(" => ", 2);
            Matcher found = Pattern.compile(cause[0]).matcher(message);
            if (found.find()) {
                return found.groupCount() == 0 ? cause[1] : cause[1].replace("$1", found.group(1));
            }
        }
        return "there is something that Forager cannot read. If other programs read the file, write it again with their default settings.";
    }

    /** Behind a plain footer, they look like damage. DuckDB fails on the key's bytes when it is asked for the algorithm. */
    private static boolean hasEncryptedColumns(ScratchDb engine, Path file) {
        try {
            return engine.row("SELECT encryption_algorithm FROM parquet_file_metadata(" + DuckDbSql.fileToRead(file)
                                    + ")")
                            .get(0)
                    != null;
        } catch (Failure e) {
            return e.getMessage().contains("Invalid unicode");
        }
    }

    /** With as many of its folders as tell it from the other files. */
    static String name(List<Path> files, Path file) {
        Path whole = file.toAbsolutePath();
        Path shared = requireNonNull(whole.getParent());
        for (Path other : files) {
            while (shared.getParent() != null && !other.toAbsolutePath().startsWith(shared)) {
                shared = shared.getParent();
            }
        }
        return shared.relativize(whole).toString();
    }
}
