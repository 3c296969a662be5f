package forager.feature.load;

import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.TableWriter;
import forager.store.BlobPath;
import forager.store.Storage;
import forager.tables.StagingArea;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Removes Forager's directories on a cluster that a load has replaced, or made and never used. */
record LoadCleaner(Session session, Supplier<Storage> storage, LoadJournal journal, Progress progress) {

    /** Where a table's partitions are now, by {@link Partition#folder}. */
    static Map<String, String> locations(Catalog catalog, TableName name) {
        Map<String, String> locations = new HashMap<>();
        catalog.find(name).ifPresent(table -> {
            if (table.partitionColumns().isEmpty()) {
                locations.put(TableOwnership.WHOLE_TABLE, table.location());
            }
            catalog.partitions(table)
                    .forEach(partition -> locations.put(partition.folder(), catalog.location(name, partition)));
        });
        return locations;
    }

    void remove(TableName table) {
        Catalog catalog = session.catalog();

        LoadJournal.Directories directories = journal.directories();
        // The user may have renamed the table since, and then it is theirs, with whichever directories it has.
        if (directories.mayBeLive()
                && catalog.find(table).flatMap(Table::ownership).isEmpty()) {
            return;
        }
        Map<String, String> current = locations(catalog, table);
        Set<String> made = directories.made().stream()
                .flatMap(address -> ending(address, table).stream())
                .collect(Collectors.toSet());
        Set<String> inUse = current.values().stream()
                .flatMap(address -> ending(address, table).stream())
                .collect(Collectors.toSet());
        Stream<String> superseded = directories.replaced().stream()
                .filter(old -> ending(
                                current.getOrDefault(old.replaceFirst(".*" + TableWriter.ID_PATTERN + "/", ""), ""),
                                table)
                        .filter(made::contains)
                        .isPresent());
        Stream.concat(directories.made().stream(), superseded)
                .filter(address -> ending(address, table)
                        .filter(end -> !inUse.contains(end))
                        .isPresent())
                .forEach(address -> delete(address, table));
    }

    /** The end of the address, which identifies one of Forager's directories for this table. The metastore may spell the start differently. */
    private static Optional<String> ending(String address, TableName table) {
        Matcher ours = Pattern.compile(".*/(" + table.table() + "[/-]" + TableWriter.ID_PATTERN + "(/"
                        + TableOwnership.WHOLE_TABLE + "|(/\\w+=\\w+)+))")
                .matcher(address);
        return ours.matches() ? Optional.of(ours.group(1)) : Optional.empty();
    }

    private void delete(String address, TableName table) {
        Catalog catalog = session.catalog();
        if (ending(address, table).orElseThrow().startsWith(table.table() + "-")) {
            if (catalog.databases().contains(table.database())
                    && address.startsWith(catalog.databaseLocation(table.database()) + "/")) {
                session.writer().removeDirectory(table.database(), address);
            }
            return;
        }
        StagingArea place = new StagingArea(storage.get(), progress);
        String ours = place.folder(table).name();
        String expected =
                ours.replaceFirst("[^/]*$", "") + ending(address, table).orElseThrow();
        BlobPath directory = place.entry().pathOf(address).orElse(null);
        if (directory != null && directory.name().equals(expected)) {
            place.store().deleteFolder(directory, progress);
            for (BlobPath above = directory.parent(); !above.name().equals(ours); above = above.parent()) {
                place.store().deleteFolderIfEmpty(above, progress);
            }
        }
    }
}
