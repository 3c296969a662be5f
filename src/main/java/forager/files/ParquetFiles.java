package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.engine.StatementRefusedException;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ReadError;
import forager.engine.duckdb.ScratchDb;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Parquet files as one table, with their own types. Where the parts' types differ, the wider one is taken.
 *
 * @param from has an alias already, so that no column hides file_index or file_row_number
 */
record ParquetFiles(List<Field> fields, String from, List<String> notes) {
    /**
     * @param type one that both warehouses have
     * @param source STRING for times with nanoseconds, which a timestamp may not hold, and otherwise TYPED
     */
    record Field(String header, RawColumn.Source source, DataType type, String sql) {}

    private static final String ZONED = "TIMESTAMP WITH TIME ZONE";
    private static final String NANOS = "TIMESTAMP_NS";

    /** Reads the footers, and scans only those columns whose new type may not hold their values. */
    static ParquetFiles open(ScratchDb db, List<Path> files) {
        Set<String> notes = new LinkedHashSet<>();
        Set<String> int96 = new HashSet<>();
        Map<Path, Map<String, String>> parts = new LinkedHashMap<>();
        String from = "read_parquet([" + SqlList.of(files, DuckDbSql::fileToRead)
                + "], union_by_name = true, hive_partitioning = false)";
        Path file = files.get(0);
        try {
            for (Path part : files) {
                file = part;
                Map<String, String> own = describe(db, DuckDbSql.parquet(part));
                parts.put(part, own);
                Set<String> expected = parts.values().iterator().next().keySet();
                List<String> odd = Stream.concat(expected.stream(), own.keySet().stream())
                        .filter(name -> !expected.contains(name) || !own.containsKey(name))
                        .toList();
                if (!odd.isEmpty()) {
                    throw RawColumn.mismatch(odd, name(files, files.get(0)));
                }
                checkSchema(db, part, int96, notes);
            }
            List<Row> columns = db.query("DESCRIBE FROM " + from).rows();
            for (Path part : files) {
                file = part;
                requireWideningLosesNothing(db, part, requireNonNull(parts.get(part)), columns);
            }
            file = files.get(0);
            from += " parquet(" + SqlList.numbered(columns.size(), i -> "c" + i) + ")";
            List<Field> fields = new ArrayList<>();
            for (Row column : columns) {
                String sql = "c" + fields.size();
                if (int96.contains(column.text(0)) && column.text(1).equals("TIMESTAMP")) {
                    // Spark's count of Julian days overflows in its last years, which DuckDB reads as before day 0.
                    sql = "(CASE WHEN %1$s < DATE '4714-11-24 (BC)' THEN %2$s ELSE %1$s END)"
                            .formatted(sql, ReadError.int96Overflow(column.text(0)));
                }
                fields.add(field(db, from, sql, column, notes));
            }
            return new ParquetFiles(fields, from, List.copyOf(notes));
        } catch (Failure e) {
            throw in(db, files, file, e);
        }
    }

    /** The types by the columns' names, which DuckDB matches in any letter case. */
    private static Map<String, String> describe(ScratchDb db, String from) {
        Map<String, String> types = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        db.query("DESCRIBE FROM " + from).rows().forEach(column -> types.put(column.text(0), column.text(1)));
        return types;
    }

    /** Finds what DuckDB would change with no error, at any depth of a column. */
    private static void checkSchema(ScratchDb db, Path file, Set<String> int96, Set<String> notes) {
        String column = "";
        long unseen = 0;
        String schema =
                "SELECT name, num_children, precision, type, logical_type LIKE '%UTC=1%NanoSeconds%' FROM parquet_schema("
                        + DuckDbSql.fileToRead(file) + ") OFFSET 1";
        for (Row node : db.query(schema).rows()) {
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
            ScratchDb db, Path file, Map<String, String> types, List<Row> columns) {
        for (Row column : columns) {
            String own = requireNonNull(types.get(column.text(0)));
            String sql = DUCKDB.quoteIdentifier(column.text(0));
            if (!own.equals(column.text(1)) && changes(db, DuckDbSql.parquet(file), sql, column.text(1))) {
                throw new Failure(
                        "the column " + column.text(0) + " is " + own
                                + ", unlike in other parts, and no type holds all their values exactly. Import those parts separately.");
            }
        }
    }

    /** Whether any value differs after a cast to that type and back. */
    private static boolean changes(ScratchDb db, String from, String sql, String type) {
        String changed = "%1$s IS NOT NULL AND try(cast_to_type(%1$s::%2$s, %1$s)) IS DISTINCT FROM %1$s";
        return db.count(from + " WHERE " + changed.formatted(sql, type)) > 0;
    }

    private static Field field(ScratchDb db, String from, String sql, Row column, Set<String> notes) {
        String header = column.text(0);
        DataType own = DataType.parse(column.text(1));
        if (own.equals(new DataType.Scalar(NANOS))) {
            return new Field(header, RawColumn.Source.STRING, DataType.Scalar.STRING, sql + "::VARCHAR");
        }
        DataType type =
                own.withScalars(scalar -> new DataType.Scalar(has(scalar, ZONED) ? "timestamp" : scalar.canonical()));
        if (has(own, ZONED)) {
            notes.add("The times in " + header + " have a time zone, and are stored as UTC.");
        }
        if (has(own, "GEOMETRY")) {
            notes.add("The shapes in " + header + " are stored as text (WKT), without their coordinate system.");
        }
        if (has(own, NANOS) && changes(db, from, sql, DUCKDB.typeName(type))) {
            notes.add("The times inside " + header + " are text, because they have nanoseconds.");
            type = type.withScalars(scalar -> scalar.kind() == Column.Kind.TIMESTAMP ? DataType.Scalar.STRING : scalar);
        }
        if (has(own, "VARIANT")) {
            // A variant's own text is not JSON, and its cast makes a JSON null of NULL.
            DataType json = own.withScalars(scalar -> has(scalar, "VARIANT") ? new DataType.Scalar("json") : scalar);
            sql = "CASE WHEN %1$s IS NOT NULL THEN %1$s::%2$s END".formatted(sql, DUCKDB.typeName(json));
        }
        if (!own.fitsHive()) {
            notes.add("The column " + header
                    + " is stored as JSON text, because Hive does not take its fields' names or its keys.");
            return new Field(header, RawColumn.Source.TYPED, DataType.Scalar.STRING, "to_json(" + sql + ")::VARCHAR");
        }
        return new Field(header, RawColumn.Source.TYPED, type, sql + "::" + DUCKDB.typeName(type));
    }

    private static boolean has(DataType type, String spelling) {
        return type.parts()
                .anyMatch(part -> part instanceof DataType.Scalar scalar
                        && scalar.spelling().startsWith(spelling));
    }

    /** Most of DuckDB's errors name no file, so each is read by itself. If none fails, the error is returned as it is. */
    static Failure explain(ScratchDb db, List<Path> files, Failure failure) {
        Optional<ReadError> error = ReadError.behind(failure);
        if (error.isEmpty() || !error.get().couldBeAboutAFile()) {
            return failure;
        }
        List<Path> named = files.stream().filter(error.get()::names).toList();
        for (Path file : named.isEmpty() ? files : named) {
            ParquetFiles one = open(db, List.of(file));
            String everyValue = SqlList.of(one.fields, field -> "max(hash(" + field.sql + "))");
            try {
                db.query("SELECT " + everyValue + " FROM " + one.from);
            } catch (Failure e) {
                return in(db, files, file, e);
            }
        }
        return failure;
    }

    private static Failure in(ScratchDb db, List<Path> files, Path file, Failure failure) {
        String problem = failure instanceof StatementRefusedException refusal
                ? inPlainWords(new ReadError(refusal).inParquet(db, file))
                : failure.getMessage();
        return FileFailure.in(name(files, file), problem, failure);
    }

    private static String inPlainWords(ReadError.ParquetProblem problem) {
        String words = switch (problem.cause()) {
            case NOT_PARQUET -> "there is no Parquet, or it is cut short.";
            case ENCRYPTED -> "the data is encrypted. Write the file again without encryption.";
            case UNKNOWN_CODEC ->
                "the compression is %s, which Forager cannot read. Write the file again with Snappy or Zstandard.";
            case UNKNOWN_ENCODING ->
                "a column has the %s encoding, which Forager cannot read for its type. Write the file again without it.";
            case NOT_UTF8 -> "the text \"%s\" is not UTF-8. Write its column again as UTF-8 or as binary.";
            case NOT_JSON -> "a JSON column has a value that is not JSON. Write that column again as text.";
            case MAP_WITHOUT_VALUES ->
                "a map has keys and no values, which Forager cannot read. Write it again as a list.";
            case TIME_OUT_OF_RANGE -> "a time is beyond the years that its type holds. Write its column again as text.";
            case INT96_OVERFLOW ->
                "the column %s has a time beyond the years that INT96 holds. Write it again as INT64 or as text.";
            case NO_COLUMNS -> "there are no columns.";
            case OUT_OF_MEMORY ->
                "a value or a row group is too large for the memory that Forager has. Write the file again with smaller ones.";
            case DAMAGED -> "the data is damaged. Copy or write the file again.";
            case OTHER ->
                "there is something that Forager cannot read. If other programs read the file, write it again with their default settings.";
        };
        return words.formatted(problem.detail());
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
