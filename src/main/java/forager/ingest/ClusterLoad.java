package forager.ingest;

import static forager.script.Dialect.HIVE;
import static java.util.Objects.requireNonNull;

import forager.export.Export;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.pack.Pack;
import forager.script.TableName;
import forager.warehouse.ExternalTables;
import forager.warehouse.Origin;
import forager.warehouse.Session;
import forager.warehouse.TableLoad;
import forager.warehouse.TableWriter;
import forager.warehouse.Warehouse;
import forager.workspace.Home;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * One load of files that the cluster already sees. Nothing passes through this computer, so Hive does the checking. The
 * files stay as they are, and their rows go to new directories under the database's location.
 */
final class ClusterLoad {
    private final Home home;
    private final Warehouse warehouse;
    private final LoadRequest request;
    private final Journal journal;
    private final Progress progress;
    private final String loadId = TableWriter.newLoadId();
    private boolean copied;

    ClusterLoad(Home home, Warehouse warehouse, LoadRequest request, Journal journal, Progress progress) {
        this.home = home;
        this.warehouse = warehouse;
        this.request = request;
        this.journal = journal;
        this.progress = progress;
    }

    LoadReport run(Pack pack, Consent consent) throws IOException {
        try (Session session = warehouse.open(progress)) {
            boolean hadDatabase = session.catalog().databases().contains(request.database());
            TableName lines = new TableName(hadDatabase ? request.database() : "default", "forager_lines_" + loadId);
            try {
                progress.step("Looking at the files in " + request.folder());
                return load(pack, session, new ClusterFolder(session, request.folder(), lines), consent);
            } catch (RuntimeException e) {
                // Dropping it would take along the rows that the next attempt can go on from.
                if (!hadDatabase && !copied) {
                    progress.cleanUp(
                            "the empty database " + request.database(),
                            () -> session.writer().dropDatabaseIfEmpty(request.database()));
                }
                throw e;
            } finally {
                progress.cleanUp(
                        "a temporary table", () -> session.execute("DROP TABLE IF EXISTS " + HIVE.name(lines)));
            }
        }
    }

    private LoadReport load(Pack pack, Session session, ClusterFolder folder, Consent consent) throws IOException {
        List<ClusterFile> files = folder.survey(pack);
        LoadPlan plan = new LoadPlan(
                pack,
                request,
                files.stream()
                        .collect(Collectors.groupingBy(
                                ClusterFile::table, Collectors.mapping(ClusterFile::partition, Collectors.toList()))),
                consent,
                session);
        files.forEach(file -> plan.add(file.table(), file.partition(), origin(file)));
        plan.askToReplace();
        Function<ClusterFile, LoadReport.Change> change = file -> plan.change(file.table(), file.partition());
        List<ClusterFile> changed = files.stream()
                .filter(file -> plan.writes(file.table(), file.partition()))
                .toList();
        boolean hasDatabase = session.catalog().databases().contains(request.database());
        List<ClusterFile> uncopied = changed.stream()
                .filter(file -> !hasDatabase || !journal.canResume(file.key(), origin(file), change.apply(file)))
                .toList();
        if (uncopied.size() < changed.size()) {
            progress.notice("Going on from an earlier load, which had copied "
                    + Quantities.count(changed.size() - uncopied.size(), "file"));
        }
        if (!uncopied.isEmpty()) {
            copy(session, folder, plan, check(folder, uncopied));
        }
        if (!changed.isEmpty()) {
            plan.switchIn(() -> journal.switchIn(
                    loads(
                            session,
                            plan,
                            changed,
                            file -> journal.staged(file.key()).orElseThrow()),
                    session));
        }
        List<LoadReport.Line> report = files.stream()
                .map(file -> LoadReport.Line.of(
                        file.name(),
                        1,
                        plan.name(file.table()),
                        file.partition(),
                        change.apply(file),
                        plan.omitted(file.table(), file.partition()),
                        journal.staged(file.key())))
                .toList();
        return new LoadReport(request.database(), report, folder.ignored());
    }

    /** Hive takes none of the reading options. */
    private static Origin origin(ClusterFile file) {
        return ReadOptions.DEFAULT.originOf(file.source());
    }

    private Map<ClusterFile, ClusterFolder.Tally> check(ClusterFolder folder, List<ClusterFile> files)
            throws IOException {
        progress.step("Checking " + Quantities.count(files.size(), "file") + " on the cluster");
        Map<ClusterFile, ClusterFolder.Tally> tallies = folder.tally(files);
        tallies.forEach((file, tally) -> {
            boolean hasGoodRows = tally.counts().get(0) > 0;
            if (tally.broken() > 0 && !(request.options().setBadRowsAside() && hasGoodRows)) {
                throw new Failure("In " + file.name() + ", " + Quantities.count(tally.broken(), "row")
                        + " cannot be read. For one, "
                        + tally.example().replaceAll("\\p{Cc}", " ") + " Mend the file"
                        + (hasGoodRows ? ", or set bad rows aside (--set-aside)." : ".")
                        + " Nothing was loaded.");
            }
        });
        if (tallies.values().stream().anyMatch(tally -> tally.broken() > 0)) {
            progress.step("Fetching the broken rows");
            new Export(home).toFile(sink -> folder.sendBrokenRows(files, sink), badRowsFile(), progress);
        }
        return tallies;
    }

    private List<String> notes(ClusterFile file, ClusterFolder.Tally tally) {
        return Stream.concat(
                        LoadReport.surplus(file.name(), Headers.surplus(file.fields(), file.table())).stream(),
                        Stream.of("Set aside " + Quantities.count(tally.broken(), "bad row") + " of " + file.name()
                                        + " in " + badRowsFile())
                                .filter(note -> tally.broken() > 0))
                .toList();
    }

    private Path badRowsFile() {
        return home.area("set-aside").resolve(request.database() + "-" + loadId + ".csv");
    }

    private void copy(
            Session session, ClusterFolder folder, LoadPlan plan, Map<ClusterFile, ClusterFolder.Tally> tallies) {
        progress.step("Copying the rows into Parquet");
        session.execute("CREATE DATABASE IF NOT EXISTS " + HIVE.name(request.database()));
        Map<ClusterFile, Journal.Staged> staged = new LinkedHashMap<>();
        tallies.forEach((file, tally) -> staged.put(
                file,
                new Journal.Staged(
                        origin(file).encode(),
                        loadId,
                        tally.counts(),
                        tally.broken(),
                        tally.broken(),
                        notes(file, tally))));
        List<ClusterFile> files = List.copyOf(staged.keySet());
        List<TableLoad> loads = loads(session, plan, files, file -> requireNonNull(staged.get(file)));
        journal.noteDirectories(loads.stream()
                .flatMap(load -> load.parts().stream())
                .map(TableLoad.Part::location)
                .toList());
        Runnable dropWorkingTables =
                () -> loads.forEach(load -> ExternalTables.dropKeepingFiles(session, load.workingTable()));
        try {
            dropWorkingTables.run();
            loads.forEach(load -> session.execute(load.creatingOnHive(load.workingTable(), Map.of())));
            folder.copy(files, table -> journal.workingTable(plan.name(table)));
            journal.changeStaged(all -> staged.forEach((file, rows) -> all.put(file.key(), rows)));
            copied = true;
        } finally {
            progress.cleanUp("the working tables", dropWorkingTables);
        }
    }

    private List<TableLoad> loads(
            Session session, LoadPlan plan, List<ClusterFile> files, Function<ClusterFile, Journal.Staged> staged) {
        String database = session.catalog().databaseLocation(request.database());
        List<TableLoad> loads = new ArrayList<>();
        plan.claims().forEach((table, claim) -> {
            // No table's name has a hyphen, so this is no other table's default directory.
            String start = database + "/" + table.name() + "-";
            List<TableLoad.Part> parts = files.stream()
                    .filter(file -> file.table().equals(table))
                    .map(file -> plan.part(
                            table,
                            file.partition(),
                            start + staged.apply(file).loadId() + "/"
                                    + file.partition().folder(),
                            staged.apply(file)))
                    .toList();
            loads.add(new TableLoad(
                    claim,
                    RawReader.storedColumns(table, HIVE),
                    table.files().columns(),
                    start + loadId,
                    journal.workingTable(claim.name()),
                    parts,
                    plan.data()));
        });
        return loads;
    }
}
