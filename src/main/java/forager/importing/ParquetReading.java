package forager.importing;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.script.Dialect;
import forager.warehouse.DataType;
import forager.warehouse.Row;
import forager.warehouse.local.LocalSession;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** Reads Parquet files with their own types. Where the parts' types differ, the wider one is taken. */
final class ParquetReading {
    private final Staging staging;
    private final LocalSession engine;

    ParquetReading(Staging staging) {
        this.staging = staging;
        this.engine = staging.engine;
    }

    void read(List<ImportFiles.Part> parts) {
        Map<String, String> expected = types(parts.get(0));
        Set<String> whole = new HashSet<>();
        for (ImportFiles.Part part : parts) {
            Map<String, String> found = types(part);
            found.entrySet().stream()
                    .filter(column -> column.getValue().endsWith("BIGINT"))
                    .forEach(column -> whole.add(column.getKey()));
            try {
                Staging.requireSameColumns(parts.get(0), List.copyOf(expected.keySet()), List.copyOf(found.keySet()));
            } catch (Failure e) {
                throw Staging.in(part, e);
            }
        }
        String files = "read_parquet(["
                + parts.stream()
                        .map(part -> LocalSession.fileToRead(part.path()))
                        .collect(joining(", "))
                + "], union_by_name = true, hive_partitioning = false, filename = 'forager file')";
        List<Row> columns = engine.query("DESCRIBE SELECT * EXCLUDE (" + Staging.FILE + ") FROM " + files)
                .rows();
        List<String> names =
                RawColumn.names(columns.stream().map(column -> column.text(0)).toList());
        List<String> values = new ArrayList<>();
        for (Row column : columns) {
            values.add(value(LOCAL.name(column.text(0)), names.get(values.size()), DataType.parse(column.text(1))));
        }
        engine.execute("CREATE TABLE " + Staging.TABLE + " AS SELECT " + Staging.FILE + ", " + String.join(", ", values)
                + " FROM " + files + staging.limit());
        for (int i = 0; i < columns.size(); i++) {
            Row column = columns.get(i);
            if (whole.contains(column.text(0).toLowerCase(Locale.ROOT))
                    && column.text(1).matches("DOUBLE|FLOAT")
                    && staging.count("abs(" + LOCAL.name(names.get(i)) + ") >= 2 ** "
                                    + (column.text(1).equals("FLOAT") ? 24 : 53))
                            > 0) {
                throw new Failure(
                        "The column " + column.text(0)
                                + " has whole numbers in some parts and fractions in others, and no type holds all their digits. Import those parts separately.");
            }
        }
    }

    /** By the columns' names in lower case, as DuckDB matches them. */
    private Map<String, String> types(ImportFiles.Part part) {
        try {
            Map<String, String> types = new LinkedHashMap<>();
            engine.query("DESCRIBE FROM " + LocalSession.parquet(part.path()))
                    .rows()
                    .forEach(column -> types.put(column.text(0).toLowerCase(Locale.ROOT), column.text(1)));
            return types;
        } catch (Failure e) {
            throw Staging.in(part, e);
        }
    }

    private String value(String source, String name, DataType own) {
        if (own.parts().anyMatch(part -> part instanceof DataType.Scalar scalar && isZoned(scalar))) {
            staging.notes.add("The times in " + name + " have a time zone, and are stored as UTC.");
        }
        boolean nanoseconds = own.equals(new DataType.Scalar("TIMESTAMP_NS"));
        boolean plain = JsonShape.hasPlainNames(own);
        DataType shared = own.withScalars(scalar ->
                isZoned(scalar) ? new DataType.Scalar("timestamp") : new DataType.Scalar(scalar.on(Dialect.HIVE)));
        RawColumn column = new RawColumn(
                name,
                nanoseconds ? RawColumn.Origin.STRING : RawColumn.Origin.TYPED,
                plain && !nanoseconds ? shared : DataType.Scalar.STRING);
        staging.columns.add(column);
        return (plain ? source : "to_json(" + source + ")") + "::"
                + column.type().on(LOCAL) + " AS " + column.sql();
    }

    private static boolean isZoned(DataType.Scalar type) {
        return type.spelling().equals("TIMESTAMP WITH TIME ZONE");
    }
}
