package forager.ingest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.job.Consent;
import forager.job.Failure;
import forager.job.Quantities;
import forager.pack.Pack;
import forager.pack.RawTable;
import forager.script.Dialect;
import forager.script.TableName;
import forager.warehouse.Catalog;
import forager.warehouse.Claim;
import forager.warehouse.Column;
import forager.warehouse.Mark;
import forager.warehouse.Session;
import forager.warehouse.Table;
import forager.warehouse.TableLoad;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Which tables a load may write, and what each file would do to its partition. */
final class LoadPlan {
    private final String database;
    private final Map<RawTable, Claim> claims = new LinkedHashMap<>();
    /** The rows that each partition has now, by "table month=1". Only those that the load has a file for are counted. */
    private final Map<String, Long> present = new HashMap<>();

    /** A table that has no files is created empty if it is missing, so that the pack's queries run, and otherwise left alone. */
    LoadPlan(Pack pack, String database, Map<RawTable, List<Integer>> withFiles, Session session) {
        this.database = database;
        Catalog catalog = session.catalog();
        for (RawTable table : pack.tables()) {
            if (withFiles.containsKey(table) || catalog.find(name(table)).isEmpty()) {
                Claim claim = Claim.of(catalog, name(table), Mark.Role.LOADED);
                claims.put(table, claim);
                claim.existing().ifPresent(existing -> {
                    checkColumns(existing, RawReader.storedColumns(table, session.dialect()), table.partitionColumn());
                    catalog.partitions(existing).forEach(partition -> present.put(table.name() + " " + partition, 0L));
                    count(table, withFiles.getOrDefault(table, List.of()), session);
                });
            }
        }
    }

    private void count(RawTable table, List<Integer> partitions, Session session) {
        Dialect dialect = session.dialect();
        String wanted = partitions.stream()
                .filter(partition -> present.containsKey(key(table, partition)))
                .map(String::valueOf)
                .collect(joining(", "));
        if (!wanted.isEmpty()) {
            session.query("SELECT %1$s, count(*) FROM %2$s WHERE %1$s IN (%3$s) GROUP BY %1$s"
                            .formatted(dialect.name(table.partition().name()), dialect.name(name(table)), wanted))
                    .rows()
                    .forEach(row -> present.put(key(table, row.count(0)), row.count(1)));
        }
    }

    private static String key(RawTable table, long partition) {
        return table.name() + " " + table.partition().name() + "=" + partition;
    }

    private static void checkColumns(Table existing, List<Column> columns, Column partition) {
        Function<Stream<Column>, List<String>> shape =
                all -> all.map(column -> column.name() + " " + column.kind()).toList();
        if (!shape.apply(existing.allColumns().stream())
                .equals(shape.apply(Stream.concat(columns.stream(), Stream.of(partition))))) {
            throw new Failure("The columns of " + existing.name()
                    + " are not the ones that this pack loads. Choose another database.");
        }
    }

    static void askToReplace(List<String> partitions, Consent consent) {
        if (!partitions.isEmpty()) {
            consent.require("Other rows than these files' are already in " + Quantities.some(partitions) + ".");
        }
    }

    TableName name(RawTable table) {
        return new TableName(database, table.name());
    }

    Map<RawTable, Claim> claims() {
        return claims;
    }

    private String recorded(RawTable table, int partition) {
        return requireNonNull(claims.get(table)).sources().getOrDefault(String.valueOf(partition), "");
    }

    LoadReport.Change change(RawTable table, int partition, String source) {
        String recorded = recorded(table, partition);
        Long rows = present.get(key(table, partition));
        // Finishing a switch that was interrupted replaces nothing that the user has not agreed to.
        if (rows == null || recorded.equals(Mark.switchingTo(source))) {
            return LoadReport.Change.LOADED;
        }
        return recorded.equals(TableLoad.recordOf(source, rows))
                ? LoadReport.Change.UNCHANGED
                : LoadReport.Change.REPLACED;
    }
}
