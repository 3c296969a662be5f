package forager.ingest;

import static java.util.Objects.requireNonNull;

import forager.job.Consent;
import forager.job.Failure;
import forager.job.Quantities;
import forager.pack.Pack;
import forager.pack.RawTable;
import forager.script.TableName;
import forager.warehouse.Catalog;
import forager.warehouse.Claim;
import forager.warehouse.Column;
import forager.warehouse.Mark;
import forager.warehouse.Partition;
import forager.warehouse.Session;
import forager.warehouse.Table;
import forager.warehouse.TableLoad;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which tables a load may write, and what each file would do to its partition. */
final class LoadPlan {
    private final String database;
    private final Map<RawTable, Claim> claims = new LinkedHashMap<>();
    /** The rows that each partition has now, by "table month=1". Only those that the load has a file for are counted. */
    private final Map<String, Long> present = new HashMap<>();

    /** A table that has no files is created empty if it is missing, so that the pack's queries run, and otherwise left alone. */
    LoadPlan(Pack pack, String database, Map<RawTable, List<Partition>> withFiles, Session session) {
        this.database = database;
        Catalog catalog = session.catalog();
        for (RawTable table : pack.tables()) {
            if (withFiles.containsKey(table) || catalog.find(name(table)).isEmpty()) {
                Claim claim = Claim.of(catalog, name(table), Mark.Role.LOADED);
                claims.put(table, claim);
                claim.existing().ifPresent(existing -> {
                    checkColumns(
                            existing,
                            RawReader.storedColumns(table, session.dialect()),
                            table.files().columns());
                    count(table, existing, withFiles.getOrDefault(table, List.of()), session);
                });
            }
        }
    }

    private void count(RawTable table, Table existing, List<Partition> wanted, Session session) {
        Set<String> there = session.catalog().partitions(existing).stream()
                .map(Partition::key)
                .collect(Collectors.toSet());
        List<Partition> counted = wanted.stream()
                .filter(partition -> partition.values().isEmpty() || there.contains(partition.key()))
                .toList();
        TableLoad.count(session, existing.name(), counted, List.of()).forEach((partition, counts) -> {
            // A table that was made empty, for lack of files, has nothing to replace.
            if (!partition.values().isEmpty()
                    || counts.get(0) > 0
                    || !recorded(table, partition).isEmpty()) {
                present.put(table.name() + " " + partition, counts.get(0));
            }
        });
    }

    private static void checkColumns(Table existing, List<Column> columns, List<Column> partitions) {
        Function<Stream<Column>, List<String>> shape =
                all -> all.map(column -> column.name() + " " + column.kind()).toList();
        if (!shape.apply(existing.allColumns().stream())
                .equals(shape.apply(Stream.concat(columns.stream(), partitions.stream())))) {
            throw new Failure("The columns of " + existing.name()
                    + " are not the ones that this pack loads. Choose another database.");
        }
    }

    static void askToReplace(List<String> partitions, Consent consent) {
        if (!partitions.isEmpty()) {
            consent.require("Other rows than these files' are already in "
                    + Quantities.some(partitions.stream().map(String::strip).toList()) + ".");
        }
    }

    TableName name(RawTable table) {
        return new TableName(database, table.name());
    }

    Map<RawTable, Claim> claims() {
        return claims;
    }

    private String recorded(RawTable table, Partition partition) {
        return requireNonNull(claims.get(table)).sources().getOrDefault(partition.key(), "");
    }

    LoadReport.Change change(RawTable table, Partition partition, String source) {
        String recorded = recorded(table, partition);
        Long rows = present.get(table.name() + " " + partition);
        // Finishing a switch that was interrupted replaces nothing that the user has not agreed to.
        if (rows == null || recorded.equals(Mark.switchingTo(source))) {
            return LoadReport.Change.LOADED;
        }
        return recorded.equals(TableLoad.recordOf(source, rows))
                ? LoadReport.Change.UNCHANGED
                : LoadReport.Change.REPLACED;
    }
}
