package forager.files;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Column;
import forager.engine.Partition;
import forager.engine.duckdb.DuckDbSql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Reads plain files straight into known columns. The query fails at the first value that is not written in the plainest way, so it
 * gives what {@link TypeConverter} would, or nothing.
 *
 * @param required the columns that cannot be empty
 */
public record OnePass(KnownColumns known, List<Column> columns, List<String> required) {
    private record Scan(String values, String reading, String condition) {}

    /** Each row also has its file's partition. */
    public String query(List<PlainCsv> files, Function<PlainCsv, Partition> partitionOf) {
        Map<Scan, List<PlainCsv>> byScan = new LinkedHashMap<>();
        files.forEach(file ->
                byScan.computeIfAbsent(scan(file), scan -> new ArrayList<>()).add(file));
        List<String> queries = new ArrayList<>();
        byScan.forEach((scan, alike) -> {
            String partition =
                    DuckDbSql.partitionOfFile(alike.stream().map(partitionOf).toList());
            String paths = SqlList.of(alike, PlainCsv::path);
            queries.add("SELECT %s%s FROM read_csv([%s], %s) WHERE %s"
                    .formatted(scan.values(), partition, paths, scan.reading(), scan.condition()));
        });
        return String.join(" UNION ALL ", queries);
    }

    private Scan scan(PlainCsv file) {
        List<String> fields = known.names(file.headings());
        List<String> missing = new ArrayList<>(known.missingWords());
        missing.addAll(file.options().missingWords());
        List<String> types = new ArrayList<>(Collections.nCopies(fields.size(), "VARCHAR"));
        List<String> values = new ArrayList<>();
        for (Column column : columns) {
            int at = fields.indexOf(column.name());
            String field = "c" + at;
            String value = "NULL::" + DUCKDB.typeOf(column);
            if (at >= 0 && column.kind() == Column.Kind.TEXT) {
                value = TypeConverter.text(field, file.trims(), missing);
            } else if (at >= 0) {
                types.set(at, column.kind() == Column.Kind.DOUBLE ? "DOUBLE" : "VARCHAR");
                String typed = field + "::" + DUCKDB.typeOf(column);
                // DuckDB would round 1.5 into an integer, drop a time's offset, and take 13 for a year.
                String plain = switch (column.kind()) {
                    case INTEGER -> typed + "::VARCHAR = " + field;
                    case TIMESTAMP ->
                        "strlen(%1$s) = 19 AND (%1$s BETWEEN '2000' AND '21' OR %1$s BETWEEN '1900' AND '2')"
                                .formatted(field);
                    default -> "isfinite(" + field + ")";
                };
                value = "CASE WHEN %s THEN %s WHEN %s THEN error('not plain') END"
                        .formatted(plain, typed, required.contains(column.name()) ? "true" : field + " IS NOT NULL");
            }
            values.add(value + " AS " + DUCKDB.quoteIdentifier(column.name()));
        }
        // A required column fails on an empty row or a repeated header by itself.
        String condition = required.stream().anyMatch(fields::contains) ? "true" : file.rowCheck();
        return new Scan(String.join(", ", values), file.reading(types, missing), condition);
    }
}
