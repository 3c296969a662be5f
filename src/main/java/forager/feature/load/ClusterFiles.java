package forager.feature.load;

import static forager.engine.Dialects.HIVE;
import static java.util.Objects.requireNonNull;

import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Origin;
import forager.engine.Session;
import forager.engine.TableWriter;
import forager.feature.pack.Pack;
import forager.feature.pack.RawTable;
import forager.files.ReadOption;
import forager.present.export.Export;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * Files that the cluster already sees. Nothing passes through this computer, so Hive does the checking. The files stay as they are,
 * and their rows go to new directories under the database's location.
 */
final class ClusterFiles implements LoadSource<ClusterFile> {
    private final Home home;
    private final Session session;
    private final LoadRequest request;
    private final LoadJournal journal;
    private final Progress progress;
    private final String loadId = TableWriter.newId();
    private final ClusterFolder folder;
    private final List<ClusterFile> files;

    ClusterFiles(
            Home home,
            Session session,
            ClusterFolder folder,
            Pack pack,
            LoadRequest request,
            LoadJournal journal,
            Progress progress) {
        this.home = home;
        this.session = session;
        this.request = request;
        this.journal = journal;
        this.progress = progress;
        this.folder = folder;
        this.files = folder.listFiles(pack);
    }

    @Override
    public List<ClusterFile> inputs() {
        return files;
    }

    @Override
    public List<String> ignored() {
        return folder.ignored();
    }

    @Override
    public Origin origin(ClusterFile file) {
        return Origin.UNKNOWN.with("files", file.source());
    }

    @Override
    public boolean stillHas(ClusterFile file, LoadJournal.Staged staged) {
        return session.catalog().databases().contains(request.database());
    }

    @Override
    public String location(TableName table) {
        return directory(table.table(), loadId);
    }

    @Override
    public String location(ClusterFile file, LoadJournal.Staged staged) {
        return directory(file.table().name(), staged.loadId()) + "/"
                + file.partition().folder();
    }

    /** No table's name has a hyphen, so this is no other table's default directory. */
    private String directory(String table, String id) {
        return session.catalog().databaseLocation(request.database()) + "/" + table + "-" + id;
    }

    @Override
    public void stage(List<ClusterFile> unread, List<ClusterFile> changed, LoadPlan plan) throws IOException {
        if (unread.isEmpty()) {
            return;
        }
        Map<String, LoadJournal.Staged> staged = check(unread);
        progress.step("Copying the rows into Parquet", 0.7);
        session.execute("CREATE DATABASE IF NOT EXISTS " + HIVE.quoteIdentifier(request.database()));
        journal.noteDirectories(unread.stream()
                .map(file -> location(file, requireNonNull(staged.get(file.key()))))
                .toList());
        Function<RawTable, TableName> working = table -> journal.workingTable(plan.name(table));
        List<RawTable> tables =
                unread.stream().map(ClusterFile::table).distinct().toList();
        Runnable dropWorkingTables = () -> tables.stream().map(working).forEach(session.writer()::dropWorkingTable);
        try {
            for (RawTable table : tables) {
                session.writer()
                        .createWorkingTable(
                                plan.load(table, location(plan.name(table)), working.apply(table), List.of()));
            }
            folder.copy(unread, working);
            journal.changeStaged(all -> all.putAll(staged));
        } finally {
            progress.cleanUp("the working tables", dropWorkingTables);
        }
    }

    private Map<String, LoadJournal.Staged> check(List<ClusterFile> unread) throws IOException {
        progress.step("Checking " + LoadWorkflow.count(unread) + " on the cluster", 0.4);
        Path badRows = home.area("set-aside").resolve(request.database() + "-" + loadId + ".csv");
        Map<String, LoadJournal.Staged> staged = new HashMap<>();
        folder.tally(unread).forEach((file, tally) -> {
            boolean hasGoodRows = tally.counts().get(0) > 0;
            List<String> notes = new ArrayList<>(new HeaderMatcher(file.table()).notes(file.name(), file.fields()));
            if (tally.broken() > 0) {
                if (!request.options().has(ReadOption.SET_ASIDE) || !hasGoodRows) {
                    throw new Failure("In " + file.name() + ", " + Quantities.count(tally.broken(), "row")
                                    + " cannot be read. For one, "
                                    + tally.example().replaceAll("\\p{Cc}", " ")
                                    + " Fix the file" + (hasGoodRows ? ", or set bad rows aside." : ".")
                                    + " Nothing was loaded.")
                            .withOption("set bad rows aside", "--set-aside");
                }
                notes.add("Set aside " + Quantities.count(tally.broken(), "bad row") + " of " + file.name() + " in "
                        + badRows);
            }
            staged.put(
                    file.key(),
                    new LoadJournal.Staged(
                            origin(file).encode(), loadId, tally.counts(), tally.broken(), tally.broken(), notes));
        });
        if (staged.values().stream().anyMatch(rows -> rows.brokenRows() > 0)) {
            progress.step("Fetching the broken rows");
            new Export(home).toFile(sink -> folder.sendBrokenRows(unread, sink), badRows, progress);
        }
        return staged;
    }
}
