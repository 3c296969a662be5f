package forager.ingest;

import static forager.script.Dialect.HIVE;

import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.script.TableName;
import forager.storage.BlobPath;
import forager.storage.BlobStore;
import forager.storage.Storage;
import forager.storage.StorageEntry;
import forager.storage.Upload;
import forager.warehouse.Catalog;
import forager.warehouse.Session;
import forager.warehouse.TableWriter;
import forager.warehouse.Warehouse;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The part of a load into Hive that happens in Blob Storage, under {@code root/database/table/load-id/}. */
final class Delivery {
    private final StorageEntry entry;
    private final BlobStore store;
    private final Warehouse warehouse;
    private final Progress progress;

    Delivery(Storage storage, Warehouse warehouse, Progress progress) {
        this.entry = storage.entry();
        this.store = storage.store();
        this.warehouse = warehouse;
        this.progress = progress;
    }

    /** Has Hive read a tiny file, before hours are spent on an address that it cannot reach. */
    void probe(String database) {
        progress.step("Checking that the cluster can read " + entry.clusterAddress());
        store.createContainerIfMissing(entry.container(), progress);
        String token = "forager_probe_" + TableWriter.newLoadId();
        BlobPath folder = entry.root().resolve(token);
        try {
            store.write(folder.resolve("probe.txt"), token + "\n", progress);
            readProbe(database, token, entry.addressOf(folder));
        } finally {
            progress.cleanUp(folder.toString(), () -> store.deleteFolder(folder, progress));
        }
    }

    private void readProbe(String database, String token, String address) {
        try (Session session = warehouse.open(progress)) {
            String table = HIVE.name(
                    new TableName(session.catalog().databases().contains(database) ? database : "default", token));
            String advice = "The cluster cannot read Forager's files at " + entry.clusterAddress()
                    + ". Check the storage entry's cluster address, and that the cluster has access to the account.";
            List<String> found;
            try {
                session.execute("CREATE TEMPORARY EXTERNAL TABLE " + table
                        + " (token STRING) STORED AS TEXTFILE LOCATION " + HIVE.text(address));
                found = session.query("SELECT * FROM " + table).firstColumn();
            } catch (Failure e) {
                throw new Failure(advice + " " + e.getMessage(), e);
            } finally {
                progress.cleanUp("a temporary table", () -> session.execute("DROP TABLE IF EXISTS " + table));
            }
            if (!found.equals(List.of(token))) {
                throw new Failure(advice + " It looked there and did not find the test file.");
            }
        }
    }

    private BlobPath folder(TableName table) {
        return entry.root().resolve(table.database() + "/" + table.table());
    }

    BlobPath folder(TableName table, String loadId, String partition) {
        return folder(table).resolve(loadId + "/" + partition);
    }

    String address(TableName table) {
        return entry.addressOf(folder(table));
    }

    String address(BlobPath folder) {
        return entry.addressOf(folder);
    }

    void upload(List<Upload.Item> items) throws IOException {
        new Upload(store).run(items, Consent.GIVEN, progress);
    }

    /** Where a table's partitions are now, by partition name. */
    static Map<String, String> locations(Catalog catalog, TableName name) {
        Map<String, String> locations = new HashMap<>();
        catalog.find(name)
                .ifPresent(table -> catalog.partitions(table)
                        .forEach(partition -> locations.put(partition.toString(), catalog.location(name, partition))));
        return locations;
    }

    /** Removes those of the directories that Forager made for these tables and that no partition uses now. */
    void removeUnused(Set<String> addresses, List<TableName> tables) {
        if (addresses.isEmpty()) {
            return;
        }
        for (TableName table : tables) {
            Collection<String> inUse;
            try (Session session = warehouse.open(progress)) {
                inUse = locations(session.catalog(), table).values();
            }
            Pattern ours = Pattern.compile(
                    Pattern.quote(folder(table).asFolder()) + "(" + TableWriter.LOAD_ID + ")/\\w+=\\d+");
            for (BlobPath directory : addresses.stream()
                    .flatMap(address -> entry.pathOf(address).stream())
                    .toList()) {
                Matcher name = ours.matcher(directory.name());
                // By the path alone, since the metastore may spell the container another way.
                if (name.matches() && inUse.stream().noneMatch(used -> used.endsWith("/" + directory.name()))) {
                    store.deleteFolder(directory, progress);
                    store.deleteFolderIfEmpty(folder(table).resolve(name.group(1)), progress);
                }
            }
        }
    }
}
