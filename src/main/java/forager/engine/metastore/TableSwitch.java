package forager.engine.metastore;

import static forager.engine.Dialects.HIVE;

import forager.core.job.Failure;
import forager.core.sql.TableName;
import forager.engine.NewRows;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import forager.engine.TableContents;
import forager.engine.TableOwnership;
import forager.engine.TableWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Puts a checked working table in a table's place, by two renames. A catalog that refuses them, as EMR's Glue does, has the rows
 * copied instead, and a copy of the earlier table is kept until the new one is whole.
 */
final class TableSwitch {
    /** On a copy, the table that it was made from. It tells this job's copy from a table that someone else has just created. */
    private static final String COPY_OF = "forager.copy.of";

    private static final int PARTITIONS_AT_ONCE = 100;

    private final MetastoreWriter writer;
    private final Session session;
    private final MetastoreCatalog catalog;
    private final TableName name;
    private final TableName fresh;
    private final TableName old;

    /** Whether the earlier table is still in its place, and the one under the old name only a copy of it. */
    private boolean oldIsSpare;

    TableSwitch(MetastoreWriter writer, TableName name) {
        this.writer = writer;
        this.session = writer.session;
        this.catalog = writer.catalog;
        this.name = name;
        String id = TableWriter.newId();
        // The table's directory keeps this name for good, so it says whose it is.
        this.fresh = name.sibling(
                "forager_of_" + name.table().replaceAll("\\W", "_").replaceFirst("(?<=^.{60}).+", "") + "_" + id);
        this.old = name.sibling("forager_old_" + id);
    }

    /** Returns the working table. */
    TableName writeAside(DdlUndoLog undoLog, NewRows rows, TableOwnership ownership) {
        undoLog.createDatabaseIfMissing(name.database());
        undoLog.push(() -> writer.dropIfPresent(fresh));
        writer.write(fresh, rows, ownership.properties(name));
        return fresh;
    }

    void apply(DdlUndoLog undoLog) {
        if (catalog.find(name).isPresent()) {
            undoLog.push(() -> {
                if (catalog.find(old).isPresent() && !restoreFrom(old) && oldIsSpare) {
                    writer.dropWithFiles(old);
                }
            });
            if (!rename(name, old)) {
                requireCopyable();
                oldIsSpare = true;
                copy(name, old);
                if (canOverwrite(name, fresh)) {
                    overwrite(name, fresh);
                    return;
                }
                oldIsSpare = false;
                writer.dropWithFiles(name);
            }
        }
        undoLog.push(this::takeBack);
        if (!rename(fresh, name)) {
            copy(fresh, name);
        }
    }

    /** Without renames, the earlier table can come back only to the directory of its name, so that must be where it lies. */
    private void requireCopyable() {
        Table table = catalog.get(name);
        if (!writer.hasOwnDirectory(table)
                || !table.location().endsWith("/" + name.table())
                || !writer.partitionsLieInside(table)) {
            throw new Failure(
                    "The catalog would not rename " + name
                            + ", and its files are not all where Forager could put them back. Nothing was changed. Drop it yourself, or choose another table.");
        }
    }

    private void takeBack() {
        if (catalog.find(fresh).isEmpty()) {
            if (!rename(name, fresh)) {
                throw new Failure("The catalog would not rename " + name + " back.");
            }
        } else if (catalog.find(name).isPresent()
                && fresh.table().equals(catalog.describe(name).properties().get(COPY_OF))) {
            writer.dropWithFiles(name);
        }
    }

    void cleanUp() {
        writer.progress.cleanUp("the earlier table, now " + old, () -> writer.dropIfPresent(old));
        writer.progress.cleanUp("the working table " + fresh, () -> writer.dropIfPresent(fresh));
    }

    /** Puts the earlier table back, if the real one is gone or half written. Returns whether it did. */
    boolean restoreFrom(TableName earlier) {
        boolean present = catalog.find(name).isPresent();
        if ((present && !isUnfinished(name)) || isUnfinished(earlier)) {
            return false;
        }
        if (present && canOverwrite(name, earlier)) {
            overwrite(name, earlier);
        } else {
            writer.dropIfPresent(name);
            if (!rename(earlier, name)) {
                copy(earlier, name);
            }
        }
        writer.dropIfPresent(earlier);
        return true;
    }

    private boolean isUnfinished(TableName table) {
        return Boolean.parseBoolean(catalog.describe(table).properties().get(TableOwnership.UNFINISHED));
    }

    /** Returns false if the catalog refuses, and has changed nothing. */
    private boolean rename(TableName from, TableName to) {
        try {
            session.execute("ALTER TABLE " + HIVE.quoteIdentifier(from) + " RENAME TO " + HIVE.quoteIdentifier(to));
            return true;
        } catch (StatementRefusedException refused) {
            if (catalog.find(from).isEmpty() || catalog.find(to).isPresent()) {
                throw refused;
            }
            writer.progress.log(
                    "The catalog would not rename " + from + ", so its rows are copied. " + refused.getMessage());
            return false;
        }
    }

    private Map<String, String> marksOf(TableName table) {
        Map<String, String> marks = new HashMap<>(catalog.describe(table).properties());
        marks.keySet().removeIf(key -> !TableOwnership.isRecordedIn(key));
        marks.put(COPY_OF, table.table());
        marks.put(TableOwnership.UNFINISHED, "false");
        return marks;
    }

    /** A table without partitions appears only once it is whole. One with them takes several statements, and is marked meanwhile. */
    private void copy(TableName from, TableName to) {
        Table source = catalog.get(from);
        Map<String, String> marks = marksOf(from);
        String select = "SELECT " + HIVE.names(source.allColumns()) + " FROM ";
        Map<String, String> unfinished = new HashMap<>(marks);
        unfinished.put(TableOwnership.UNFINISHED, "true");
        marks.putAll(writer.claimDirectory(to, unfinished));
        marks.forEach(unfinished::putIfAbsent);
        if (source.partitionColumns().isEmpty()) {
            session.execute(writer.creatingAsQuery(to, source, marks)
                    + select
                    + source.scan().where(session.dialect()));
        } else {
            List<String> queries =
                    source.scan().inBatches(session.dialect(), catalog.partitions(source), PARTITIONS_AT_ONCE).stream()
                            .map(select::concat)
                            .toList();
            NewRows.Format format = source.format().equals("Parquet") ? NewRows.Format.PARQUET : NewRows.Format.ORC;
            writer.write(
                    to,
                    new NewRows(
                            source.allColumns(), source.partitionColumns().size(), format, queries, unchecked -> {}),
                    unfinished);
        }
        finish(to, source, marks);
    }

    /** Readers see the earlier rows until the statement's end, where dropping the table would leave them none. */
    private void overwrite(TableName table, TableName from) {
        Table source = catalog.get(from);
        Map<String, String> marks = marksOf(from);
        marksOf(table).keySet().forEach(key -> marks.putIfAbsent(key, ""));
        writer.setProperties(table, Map.of(TableOwnership.UNFINISHED, "true"));
        session.execute("INSERT OVERWRITE TABLE " + HIVE.quoteIdentifier(table) + " SELECT "
                + HIVE.names(source.columns()) + " FROM " + source.scan().where(session.dialect()));
        finish(table, source, marks);
    }

    private boolean canOverwrite(TableName table, TableName from) {
        Table held = catalog.get(table);
        Table source = catalog.get(from);
        return held.partitionColumns().isEmpty()
                && held.allColumns().equals(source.allColumns())
                && source.partitionColumns().isEmpty()
                && held.format().equals(source.format())
                && catalog.annotations(table).equals(catalog.annotations(from))
                && writer.hasOwnDirectory(held)
                // A load of several tables may have to take this one back after it is finished.
                && held.ownership()
                        .filter(ownership -> ownership.role() == TableOwnership.Role.LOADED)
                        .isEmpty();
    }

    private void finish(TableName copy, Table source, Map<String, String> marks) {
        if (!TableContents.ofTable(session, catalog.get(copy)).hasSameRowsAs(TableContents.ofTable(session, source))) {
            throw new Failure("The rows copied to " + copy + " differ from those of " + source.name() + ".");
        }
        writer.setProperties(copy, marks);
    }
}
