package forager.engine.metastore;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import forager.engine.NewRows;
import forager.engine.Provenance;
import forager.engine.SentRows;
import forager.engine.Table;
import forager.engine.TableLoad;
import forager.engine.TableOwnership;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A load whose rows go over the connection. There are no files to point partitions at, so each table is written anew, from the rows
 * that are sent and the partitions that stay.
 *
 * @param files gives a part's Parquet file on this computer
 */
record SentLoad(MetastoreWriter writer, Function<TableLoad.Part, Path> files, Home home) {
    void run(List<TableLoad> loads) {
        List<TableSwitch> switches = new ArrayList<>();
        DdlUndoLog.allOrNothing(writer.session, writer.progress, undoLog -> {
            for (TableLoad load : loads) {
                if (!load.parts().isEmpty() || load.permit().existing().isEmpty()) {
                    switches.add(writeAside(load, undoLog));
                }
            }
            writer.progress.step("Switching the tables over");
            loads.forEach(load -> load.permit().confirm(writer.catalog));
            writer.progress.shielded(() -> switches.forEach(each -> each.apply(undoLog)));
        });
        switches.forEach(TableSwitch::cleanUp);
    }

    private TableSwitch writeAside(TableLoad load, DdlUndoLog undoLog) {
        TableName name = load.permit().name();
        writer.progress.step("Sending the rows of " + name, 0.45);
        undoLog.createDatabaseIfMissing(name.database());
        List<Column> columns = Stream.concat(load.columns().stream(), load.partitionColumns().stream())
                .toList();
        Map<String, Provenance> sources = new HashMap<>(load.permit()
                .existing()
                .flatMap(Table::ownership)
                .map(TableOwnership::sources)
                .orElse(Map.of()));
        TableOwnership ownership = new TableOwnership(load.permit().role(), Map.of(), List.of(), load.data());
        TableSwitch change = new TableSwitch(writer, name);
        Function<List<String>, TableName> write = queries -> change.writeAside(
                undoLog,
                new NewRows(
                        columns, load.partitionColumns().size(), NewRows.Format.PARQUET, queries, checkedBelow -> {}),
                ownership);
        if (load.parts().isEmpty()) {
            var unused = write.apply(List.of());
            return change;
        }
        try (ScratchDb db = ScratchDb.open(home, writer.progress)) {
            String query = load.parts().stream().map(part -> rowsOf(load, part)).collect(joining(" UNION ALL "));
            TableName fresh =
                    writer.withSentRows(name.database(), new SentRows(db, "(" + query + ")", columns), sent -> {
                        List<String> rows = new ArrayList<>(kept(load));
                        rows.addAll(sent.scan()
                                .inBatches(
                                        writer.session.dialect(),
                                        load.parts().stream()
                                                .map(TableLoad.Part::partition)
                                                .toList(),
                                        100));
                        return write.apply(rows.stream()
                                .map(("SELECT " + HIVE.names(columns) + " FROM ")::concat)
                                .toList());
                    });
            sources.putAll(load.check(writer.session, fresh));
            writer.setProperties(
                    fresh, new TableOwnership(ownership.role(), sources, List.of(), load.data()).properties(name));
            return change;
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    private String rowsOf(TableLoad load, TableLoad.Part part) {
        String keys = part.partition().values().stream()
                .map(value -> ", " + DUCKDB.quoteLiteral(requireNonNull(value.text())) + " AS "
                        + DUCKDB.quoteIdentifier(value.column().name()))
                .collect(joining());
        return "SELECT " + DUCKDB.names(load.columns()) + keys + " FROM " + DuckDbSql.parquet(files.apply(part));
    }

    /** What goes after FROM, for the partitions that this load does not replace. */
    private List<String> kept(TableLoad load) {
        Set<String> replaced =
                load.parts().stream().map(part -> part.partition().key()).collect(Collectors.toSet());
        return load.permit()
                .existing()
                .map(table -> table.scan()
                        .inBatches(
                                writer.session.dialect(),
                                writer.catalog.partitions(table).stream()
                                        .filter(partition -> !replaced.contains(partition.key()))
                                        .toList(),
                                100))
                .orElse(List.of());
    }
}
