package forager.ingest;

import static java.util.Objects.requireNonNull;

import forager.job.Failure;
import forager.pack.Pack;
import forager.pack.RawTable;
import forager.script.TableName;
import forager.warehouse.Catalog;
import forager.warehouse.Claim;
import forager.warehouse.Column;
import forager.warehouse.Mark;
import forager.warehouse.Session;
import forager.warehouse.Table;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Which tables a load may write, and what each file would do to its partition. */
final class LoadPlan {
    private final String database;
    private final Map<RawTable, Claim> claims = new LinkedHashMap<>();
    private final Set<String> partitionsPresent = new HashSet<>();

    /** A table that has no files is created empty if it is missing, so that the pack's queries run, and otherwise left alone. */
    LoadPlan(Pack pack, String database, Set<RawTable> withFiles, Session session) {
        this.database = database;
        Catalog catalog = session.catalog();
        for (RawTable table : pack.tables()) {
            if (withFiles.contains(table) || catalog.find(name(table)).isEmpty()) {
                Claim claim = Claim.of(catalog, name(table), Mark.Role.LOADED);
                claims.put(table, claim);
                claim.existing().ifPresent(existing -> {
                    checkColumns(existing, RawReader.storedColumns(table, session.dialect()), table.partitionColumn());
                    catalog.partitions(existing)
                            .forEach(partition -> partitionsPresent.add(table.name() + " " + partition));
                });
            }
        }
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
        // Finishing a switch that was interrupted replaces nothing that the user has not agreed to.
        if (!partitionsPresent.contains(table.name() + " " + table.partition().name() + "=" + partition)
                || recorded.equals(Mark.switchingTo(source))) {
            return LoadReport.Change.LOADED;
        }
        return recorded.equals(source) ? LoadReport.Change.UNCHANGED : LoadReport.Change.REPLACED;
    }
}
