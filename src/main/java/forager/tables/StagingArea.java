package forager.tables;

import forager.core.data.Result;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.TableWriter;
import forager.engine.Warehouse;
import forager.store.BlobPath;
import forager.store.FilePair;
import forager.store.NoStorageException;
import forager.store.ObjectStore;
import forager.store.Storage;
import forager.store.StorageEntry;
import forager.store.Upload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The one way to put files where a cluster reads them: under a storage entry's root. */
public record StagingArea(StorageEntry entry, ObjectStore store, Progress progress) {
    public StagingArea(Storage storage, Progress progress) {
        this(storage.entry(), storage.store(), progress);
    }

    /** Empty if nobody has chosen storage for the connection. */
    public static Optional<StagingArea> ifAny(Supplier<Storage> storage, Progress progress) {
        try {
            return Optional.of(new StagingArea(storage.get(), progress));
        } catch (NoStorageException none) {
            return Optional.empty();
        }
    }

    /**
     * As {@link #probe}, for rows that could go over the connection too. Returns false if they must, because the user may not point a
     * table at files.
     */
    public boolean probeIfAllowed(Warehouse warehouse, String database) {
        try {
            probe(warehouse, database);
            return true;
        } catch (Failure e) {
            if (e.getCause() instanceof StatementRefusedException refused
                    && refused.reason() == StatementRefusedException.Reason.MISSING_RIGHT) {
                progress.notice(
                        refused.getMessage() + " Until then, only small tables can be sent, over the connection.");
                return false;
            }
            throw e;
        }
    }

    /** Makes the cluster read a tiny file, before hours are spent on an address that it cannot reach. */
    public void probe(Warehouse warehouse, String database) {
        progress.step("Checking that the cluster can read " + entry.clusterAddress());
        store.createContainerIfMissing(entry.container(), progress);
        String token = "forager_probe_" + TableWriter.newId();
        BlobPath folder = entry.root().resolve(token);
        try {
            store.write(folder.resolve("probe.txt"), token + "\n", progress);
            try (Session session = warehouse.open(progress)) {
                requireToken(session, database, folder, token);
            }
        } finally {
            remove(folder);
        }
    }

    private void requireToken(Session session, String database, BlobPath folder, String token) {
        String advice = "The cluster cannot read Forager's files at " + entry.clusterAddress()
                + ". Check the storage entry's cluster address, and that the cluster has access to the account. ";
        List<String> found;
        try {
            Function<TableName, Result> read =
                    table -> session.query("SELECT * FROM " + session.dialect().quoteIdentifier(table));
            found = session.writer()
                    .withTableOver(database, address(folder), List.of(), read::apply)
                    .firstColumn();
        } catch (Failure e) {
            throw new Failure(advice + e.getMessage(), e);
        }
        if (!found.equals(List.of(token))) {
            throw new Failure(advice + "It looked there and did not find the test file.");
        }
    }

    public BlobPath folder(TableName table) {
        return entry.root().resolve(table.database() + "/" + table.table());
    }

    /** As the cluster names it. */
    public String address(BlobPath path) {
        return entry.addressOf(path);
    }

    /** For files that stay, as a loaded table's do. */
    public void upload(List<FilePair> files) throws IOException {
        try (Progress.Section unused = progress.section(0.4)) {
            new Upload(store).run(files, Consent.GIVEN, progress);
        }
    }

    /** Uploads a file, or a folder's files, to a temporary folder while the action runs. The action is given that folder's address. */
    public <T> T withUploaded(Path source, BlobPath folder, Function<String, T> action) throws IOException {
        try {
            upload(Upload.select(List.of(source), "", folder));
            return action.apply(address(folder));
        } finally {
            remove(folder);
        }
    }

    private void remove(BlobPath folder) {
        progress.cleanUp(folder.toString(), () -> store.deleteFolder(folder, progress));
    }
}
