package forager.importing;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.script.Dialect;
import forager.warehouse.DataType;
import forager.warehouse.Row;
import forager.warehouse.local.LocalSession;
import java.util.ArrayList;
import java.util.List;

/** Reads Parquet files with their own types. Where the parts' types differ, the wider one is taken. */
final class ParquetReading {
    private final Staging staging;
    private final LocalSession engine;

    ParquetReading(Staging staging) {
        this.staging = staging;
        this.engine = staging.engine;
    }

    void read(List<ImportFiles.Part> parts) {
        List<String> expected = names(parts.get(0));
        for (ImportFiles.Part part : parts) {
            List<String> found = names(part);
            try {
                Staging.requireSameColumns(parts.get(0), expected, found);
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
    }

    private List<String> names(ImportFiles.Part part) {
        try {
            return RawColumn.names(engine.query("DESCRIBE FROM " + LocalSession.parquet(part.path()))
                    .firstColumn());
        } catch (Failure e) {
            throw Staging.in(
                    part,
                    e.getMessage().matches("(?s).*(magic bytes|too small).*")
                            ? new Failure("there is no Parquet, or it is cut short.", e)
                            : e);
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
