package forager.engine.metastore;

import static forager.engine.Dialects.HIVE;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableLoad;
import forager.engine.TableOwnership;
import forager.engine.WritePermit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Checks uploaded partitions through a table of their own, then points the real table at them. */
final class PartitionSwitch {
    private final Session session;
    private final MetastoreWriter writer;
    private final MetastoreCatalog catalog;
    private final Progress progress;
    private final TableLoad load;
    private final TableName name;
    private Map<String, Provenance> checked = Map.of();

    PartitionSwitch(MetastoreWriter writer, TableLoad load) {
        this.writer = writer;
        this.session = writer.session;
        this.catalog = writer.catalog;
        this.progress = writer.progress;
        this.load = load;
        this.name = load.permit().name();
    }

    void check() {
        if (load.parts().isEmpty()) {
            return;
        }
        progress.step("Checking " + name + " on the cluster", 0.45);
        TableName trial = load.workingTable();
        try {
            session.writer().createWorkingTable(load);
            if (!load.partitionColumns().isEmpty()) {
                session.execute(adding(trial, load.parts()));
            }
            checked = load.check(session, trial);
        } finally {
            progress.cleanUp("the table " + trial, () -> writer.dropKeepingFiles(trial));
        }
    }

    void apply(DdlUndoLog undoLog) {
        WritePermit permit = load.permit();
        String alter = "ALTER TABLE " + HIVE.quoteIdentifier(name) + " ";
        Set<String> present = permit.existing().stream()
                .flatMap(table -> catalog.partitions(table).stream())
                .map(Partition::key)
                .collect(Collectors.toSet());
        if (permit.existing().isEmpty()) {
            Map<String, String> mark =
                    new TableOwnership(permit.role(), Map.of(), List.of(), load.data()).properties(name);
            undoLog.execute(ExternalTables.creating(name, load, writer.stored(mark)), () -> {
                if (catalog.find(name).flatMap(Table::ownership).isPresent()) {
                    writer.dropKeepingFiles(name);
                }
            });
        }
        if (load.parts().isEmpty()) {
            return;
        }

        String switching = recording(part -> Provenance.switchingTo(part.origin()));
        undoLog.execute(
                switching, recording(part -> permit.recorded(part.partition().key())));
        List<TableLoad.Part> added = new ArrayList<>();
        for (TableLoad.Part part : load.parts()) {
            if (load.partitionColumns().isEmpty()
                    || present.contains(part.partition().key())) {
                String old = catalog.location(name, part.partition());
                String moving = alter + specification(part) + " SET LOCATION ";
                undoLog.execute(moving + HIVE.quoteLiteral(part.location()), moving + HIVE.quoteLiteral(old));
            } else {
                added.add(part);
            }
        }
        if (!added.isEmpty()) {
            undoLog.execute(adding(name, added), () -> {
                writer.keepFiles(name);
                session.execute(alter + "DROP IF EXISTS "
                        + added.stream().map(this::specification).collect(joining(", ")));
            });
        }
        undoLog.execute(
                recording(part -> requireNonNull(checked.get(part.partition().key()))), switching);
    }

    private String recording(Function<TableLoad.Part, Provenance> source) {
        Map<String, String> properties = new HashMap<>();
        for (TableLoad.Part part : load.parts()) {
            properties.put(
                    TableOwnership.sourceKey(part.partition().key()),
                    source.apply(part).encode());
        }
        return ExternalTables.setting(name, writer.stored(properties));
    }

    private String adding(TableName table, List<TableLoad.Part> parts) {
        return "ALTER TABLE " + HIVE.quoteIdentifier(table) + " ADD "
                + parts.stream()
                        .map(part -> specification(part) + " LOCATION " + HIVE.quoteLiteral(part.location()))
                        .collect(joining(" "));
    }

    private String specification(TableLoad.Part part) {
        return load.partitionColumns().isEmpty()
                ? ""
                : "PARTITION (" + part.partition().specification() + ")";
    }
}
