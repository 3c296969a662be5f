package forager.ingest;

import forager.job.BadRequest;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.pack.Pack;
import forager.script.Dialect;
import forager.script.TableName;
import forager.storage.Storage;
import forager.warehouse.Catalog;
import forager.warehouse.Claim;
import forager.warehouse.Session;
import forager.warehouse.Table;
import forager.warehouse.Warehouse;
import forager.workspace.Home;
import forager.workspace.Scratch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Loads packs' raw files into one warehouse. */
public final class Loader {
    /** A load that stopped before its end. Asking for it again goes on from there. */
    public record Unfinished(String connection, LoadRequest request) {}

    private final Home home;
    private final Warehouse warehouse;
    private final Supplier<Storage> storage;

    /** @param storage asked for only when the warehouse is a cluster */
    public Loader(Home home, Warehouse warehouse, Supplier<Storage> storage) {
        this.home = home;
        this.warehouse = warehouse;
        this.storage = storage;
    }

    public static List<Unfinished> unfinished(Home home, Consumer<String> warnings) throws IOException {
        return Journal.unfinished(home, warnings).stream()
                .map(state -> new Unfinished(state.connection(), state.request()))
                .toList();
    }

    public LoadReport load(
            Pack pack, Path folder, String database, ReadOptions options, Consent consent, Progress progress)
            throws IOException {
        if (database.equals(Claim.DEMO_DATABASE)) {
            throw new BadRequest("The database " + database + " is for generated data only. Choose another.");
        }
        return run(
                pack,
                new LoadRequest(pack.name(), folder.toAbsolutePath().toString(), database, options),
                folder,
                consent,
                progress);
    }

    /** Generates taxi trips and loads them into the demo database, in place of any generated earlier. */
    public LoadReport loadDemo(Pack taxi, long rows, Progress progress) throws IOException {
        try (Session session = warehouse.open(progress)) {
            Catalog catalog = session.catalog();
            if (catalog.databases().contains(Claim.DEMO_DATABASE)) {
                for (Catalog.Entry table : catalog.tables(Claim.DEMO_DATABASE)) {
                    if (catalog.find(table.name()).flatMap(Table::mark).isEmpty()) {
                        throw new Failure("Forager did not create " + table.name()
                                + ", and never puts generated rows beside real ones."
                                + " Write them as files instead: forager demo --out FOLDER");
                    }
                }
            }
        }
        LoadRequest request = new LoadRequest(taxi.name(), "", Claim.DEMO_DATABASE, ReadOptions.DEFAULT);
        try (Scratch scratch = home.scratch()) {
            new DemoData(home, taxi).write(scratch.folder(), rows, Consent.GIVEN, progress);
            return run(taxi, request, scratch.folder(), Consent.GIVEN, progress);
        }
    }

    private LoadReport run(Pack pack, LoadRequest request, Path folder, Consent consent, Progress progress)
            throws IOException {
        SourceFile.Found found = SourceFile.find(pack, folder);
        Optional<Delivery> delivery = delivery(progress);
        try (Journal journal = Journal.open(home, warehouse.name(), request, progress)) {
            LoadReport report =
                    new Load(home, warehouse, delivery, request, journal, progress).run(pack, found, consent);
            progress.cleanUp("the files that this load replaced", () -> finish(pack, request, delivery, journal));
            return report;
        }
    }

    /** Removes what an unfinished load has read and uploaded. */
    public void discard(Pack pack, LoadRequest request, Progress progress) throws IOException {
        try (Journal journal = Journal.open(home, warehouse.name(), request, progress)) {
            finish(pack, request, journal.directories().isEmpty() ? Optional.empty() : delivery(progress), journal);
        }
    }

    private Optional<Delivery> delivery(Progress progress) {
        return warehouse.dialect() == Dialect.HIVE
                ? Optional.of(new Delivery(storage.get(), warehouse, progress))
                : Optional.empty();
    }

    private static void finish(Pack pack, LoadRequest request, Optional<Delivery> delivery, Journal journal) {
        List<TableName> tables = pack.tables().stream()
                .map(table -> new TableName(request.database(), table.name()))
                .toList();
        delivery.ifPresent(cluster -> cluster.removeUnused(journal.directories(), tables));
        journal.erase();
    }
}
