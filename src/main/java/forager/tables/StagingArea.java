package forager.tables;

import static forager.core.sql.SqlDialect.HIVE;

import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.TableWriter;
import forager.engine.Warehouse;
import forager.engine.hive.ExternalTables;
import forager.store.BlobPath;
import forager.store.FilePair;
import forager.store.Storage;
import forager.store.StorageEntry;
import forager.store.Upload;
import forager.store.azure.AzureBlobStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The part of a load or an import into Hive that happens in Blob Storage, under {@code root/database/table/}. */
public final class StagingArea {
    private final StorageEntry entry;
    private final AzureBlobStore store;
    private final Warehouse warehouse;
    private final Progress progress;

    public StagingArea(Storage storage, Warehouse warehouse, Progress progress) {
        this.entry = storage.entry();
        this.store = storage.store();
        this.warehouse = warehouse;
        this.progress = progress;
    }

    /** Has Hive read a tiny file, before hours are spent on an address that it cannot reach. */
    public void probe(String database) {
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
            String table = HIVE.quoteIdentifier(
                    new TableName(session.catalog().databases().contains(database) ? database : "default", token));
            String advice = "The cluster cannot read Forager's files at " + entry.clusterAddress()
                    + ". Check the storage entry's cluster address, and that the cluster has access to the account.";
            List<String> found;
            try {
                session.execute("CREATE TEMPORARY EXTERNAL TABLE " + table + " (token STRING) STORED AS TEXTFILE"
                        + ExternalTables.at(address, Map.of()));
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

    public static BlobPath folder(StorageEntry entry, TableName table) {
        return entry.root().resolve(table.database() + "/" + table.table());
    }

    public BlobPath folder(TableName table, String loadId, String partition) {
        return folder(entry, table).resolve(loadId + "/" + partition);
    }

    public String address(TableName table) {
        return entry.addressOf(folder(entry, table));
    }

    public String address(BlobPath folder) {
        return entry.addressOf(folder);
    }

    /** Has a file lie in a folder of its own for as long as the action, which is given the folder's address, runs. */
    public void lend(Path file, TableName table, String folderName, Consumer<String> action) throws IOException {
        BlobPath folder = folder(entry, table).resolve(folderName);
        try {
            upload(List.of(new FilePair(file, folder.resolve("part-0.parquet"))));
            action.accept(address(folder));
        } finally {
            progress.cleanUp(folder.toString(), () -> store.deleteFolder(folder, progress));
        }
    }

    public void upload(List<FilePair> items) throws IOException {
        new Upload(store).run(items, Consent.GIVEN, progress);
    }
}
