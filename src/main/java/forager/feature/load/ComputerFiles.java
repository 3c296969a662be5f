package forager.feature.load;

import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.PendingFile;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.Threads;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.Origin;
import forager.engine.SentRows;
import forager.engine.Session;
import forager.engine.TableLoad;
import forager.engine.TableWriter;
import forager.engine.Warehouse;
import forager.feature.pack.RawTable;
import forager.files.DataFile;
import forager.files.ReadOption;
import forager.store.BlobPath;
import forager.store.FilePair;
import forager.tables.StagingArea;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;

/**
 * Files on this computer. For a cluster they are written as Parquet, and uploaded or sent over the connection. On Local, plain ones go straight into a working table,
 * and the others wait as Parquet.
 */
final class ComputerFiles implements LoadSource<Batch> {
    /** About this much is read at a time, and so is the most that a crash loses. */
    private static final long GROUP_BYTES = 2L << 30;

    private final Home home;
    private final Warehouse warehouse;
    private final boolean local;
    /** Empty on Local, and where the rows go over the connection. */
    private Optional<StagingArea> stagingArea;

    private final LoadRequest request;
    private final LoadJournal journal;
    private final Progress progress;
    private final SourceFile.Found found;
    private final String loadId = TableWriter.newId();

    /** Each batch's size and date before anything was read. */
    private final Map<Batch, String> versions = new LinkedHashMap<>();

    private final Map<DataFile, String> digests = new ConcurrentHashMap<>();

    ComputerFiles(
            Home home,
            Warehouse warehouse,
            Optional<StagingArea> stagingArea,
            SourceFile.Found found,
            LoadRequest request,
            LoadJournal journal,
            Progress progress)
            throws IOException {
        this.home = home;
        this.warehouse = warehouse;
        this.local = warehouse.can(Capability.LOCAL_FILES);
        this.stagingArea = stagingArea;
        this.request = request;
        this.journal = journal;
        this.progress = progress;
        this.found = found;
        for (Batch batch : Batch.of(found.files())) {
            versions.put(batch, batch.version());
        }
    }

    /** Fails unless each table's new rows can go over the connection, as far as is known so far. */
    private void requireSendable(List<Batch> changed) {
        changed.stream()
                .collect(Collectors.groupingBy(this::name))
                .forEach((table, batches) -> SentRows.requireSmall(
                        table.toString(),
                        batches.stream()
                                .flatMap(batch -> journal.staged(batch).stream())
                                .mapToLong(staged -> staged.counts().get(0))
                                .sum(),
                        Batch.size(batches)));
    }

    private void requireLoadedTheSameWay(LoadPlan plan) {
        try (Session session = warehouse.open(progress)) {
            plan.permits()
                    .forEach((raw, permit) -> permit.existing().ifPresent(table -> {
                        if (stagingArea.isPresent() && !session.writer().canPointAtFiles(table)) {
                            throw new Failure(
                                    table.name()
                                            + " was loaded over the connection, so this server cannot add files in storage to it. Drop it and load all its files again, or choose another database.");
                        }
                        if (stagingArea.isEmpty()
                                && (table.columns().size() != raw.columns().size()
                                        || !session.writer().holdsOnlySentRows(table))) {
                            throw new Failure(
                                    table.name()
                                            + " was loaded through storage, or has been changed since, so rows cannot be added to it over the connection. Give the connection a storage entry, or choose another database.");
                        }
                    }));
        }
    }

    @Override
    public void switchIn(List<TableLoad> loads, LoadJournal journal, Session session) {
        if (local || stagingArea.isPresent()) {
            journal.switchIn(loads, session);
        } else {
            session.writer().loadSentRows(loads, part -> Path.of(part.location()), home);
        }
    }

    @Override
    public List<Batch> inputs() {
        return List.copyOf(versions.keySet());
    }

    @Override
    public List<String> ignored() {
        return found.ignored();
    }

    /** Depends on the files' contents, and not on their names. */
    @Override
    public Origin origin(Batch batch) {
        Set<String> all = new TreeSet<>();
        batch.files().forEach(file -> all.add(digest(file, progress)));
        String digest = batch.fileCount() == 1
                ? String.join("", all)
                : Digests.of(all + " of " + (batch.table().key().isEmpty() ? batch.fileCount() : 0));
        return request.options().with(ReadOption.SET_ASIDE, "").origin().with("files", digest);
    }

    private String digest(DataFile file, Progress reported) {
        return digests.computeIfAbsent(file, each -> {
            try {
                return each.digest(reported);
            } catch (IOException e) {
                throw Failure.from(e);
            }
        });
    }

    private TableName name(Batch batch) {
        return new TableName(request.database(), batch.table().name());
    }

    private WorkingTable workingTable(Batch batch) {
        return new WorkingTable(warehouse, journal.workingTable(name(batch)), batch.table(), progress);
    }

    @Override
    public boolean stillHas(Batch batch, LoadJournal.Staged staged) {
        return Files.exists(journal.parquet(batch))
                || (local && workingTable(batch).has(batch, staged.counts().get(0)));
    }

    @Override
    public String location(TableName table) {
        return stagingArea
                .map(cluster -> cluster.address(cluster.folder(table)))
                .orElse("");
    }

    @Override
    public String location(Batch batch, LoadJournal.Staged staged) {
        Path parquet = journal.parquet(batch);
        return stagingArea
                .map(cluster -> cluster.address(folder(cluster, batch, staged)))
                .orElse(Files.exists(parquet) ? parquet.toString() : TableLoad.Part.IN_WORKING_TABLE);
    }

    @Override
    public void stage(List<Batch> unread, List<Batch> changed, LoadPlan plan) throws IOException {
        stagingArea = stagingArea.filter(cluster -> cluster.probeIfAllowed(warehouse, request.database()));
        boolean sent = !local && stagingArea.isEmpty();
        progress.step("Reading " + LoadWorkflow.count(unread), local ? 0.8 : 0.4);
        journal.forget(unread);
        if (sent) {
            requireSendable(changed);
        }
        if (!local) {
            requireLoadedTheSameWay(plan);
        }
        long total = Batch.size(unread);
        long done = 0;
        for (RawTable table : plan.permits().keySet()) {
            List<Batch> own = changed.stream()
                    .filter(batch -> batch.table().equals(table))
                    .toList();
            if (local && !own.isEmpty()) {
                workingTable(own.get(0))
                        .keepOnly(own.stream()
                                .filter(batch ->
                                        journal.staged(batch).isPresent() && !Files.exists(journal.parquet(batch)))
                                .toList());
            }
            for (List<Batch> group : groups(
                    unread.stream().filter(batch -> batch.table().equals(table)).toList())) {
                read(group, done, total);
                done += Batch.size(group);
                if (sent) {
                    requireSendable(changed);
                }
            }
        }
        if (stagingArea.isPresent()) {
            upload(stagingArea.get(), changed);
        }
    }

    /** One scan of several files keeps every core busy. A packed file is unpacked first, so it is read by itself. */
    private List<List<Batch>> groups(List<Batch> batches) {
        List<List<Batch>> groups = new ArrayList<>();
        long room = 0;
        for (Batch batch : batches) {
            long size = !local || batch.files().stream().anyMatch(DataFile::isPacked)
                    ? GROUP_BYTES + 1
                    : Batch.size(List.of(batch));
            if (size > room || groups.isEmpty()) {
                groups.add(new ArrayList<>());
                room = GROUP_BYTES;
            }
            groups.get(groups.size() - 1).add(batch);
            room -= size;
        }
        return groups;
    }

    /** The files are hashed on another thread meanwhile, while the disk's cache has them. */
    private void read(List<Batch> group, long done, long total) throws IOException {
        progress.part(Quantities.some(group.stream().map(Batch::name).toList()), done, Batch.size(group), total);
        Progress aside = new Progress();
        FutureTask<Boolean> hashing = new FutureTask<>(
                () -> group.forEach(batch -> batch.files().forEach(file -> digest(file, aside))), true);
        Threads.onePerTask("hash").execute(hashing);
        RawReader reader = new RawReader(home, warehouse, group.get(0).table(), request, progress);
        try (PendingFile parquet = new PendingFile(journal.parquet(group.get(0)))) {
            Map<Batch, RawReader.Outcome> outcomes =
                    local ? reader.plain().readInto(workingTable(group.get(0)), group) : Map.of();
            if (outcomes.isEmpty() && group.size() > 1) {
                long behind = done;
                for (Batch batch : group) {
                    read(List.of(batch), behind, total);
                    behind += Batch.size(List.of(batch));
                }
                return;
            }
            if (outcomes.isEmpty()) {
                outcomes = Map.of(group.get(0), reader.read(group.get(0), parquet.path(), () -> origin(group.get(0))));
                parquet.publish();
            }
            Threads.await(hashing, progress, Duration.ZERO);
            record(outcomes);
        } finally {
            aside.cancel();
        }
    }

    private void record(Map<Batch, RawReader.Outcome> outcomes) throws IOException {
        Map<String, LoadJournal.Staged> staged = new HashMap<>();
        for (Map.Entry<Batch, RawReader.Outcome> each : outcomes.entrySet()) {
            Batch batch = each.getKey();
            RawReader.Outcome rows = each.getValue();
            if (!batch.version().equals(versions.get(batch))) {
                throw new Failure(batch.name()
                        + " changed while it was being read. Nothing was loaded. Try again when it is complete.");
            }
            // Without a key, the same rows twice would count twice. Parts with no rows are often alike.
            Map<String, DataFile> seen = new HashMap<>();
            for (DataFile file : batch.files()) {
                DataFile same = seen.put(digest(file, progress), file);
                if (same != null
                        && batch.table().key().isEmpty()
                        && !rows.emptyFiles().contains(file)) {
                    throw new Failure(same.name() + " and " + file.name()
                            + " have the same rows. Move one of them out of the folder.");
                }
            }
            String origin = origin(batch).encode();
            staged.put(
                    batch.key(),
                    new LoadJournal.Staged(
                            origin, loadId, rows.counts(), rows.setAside(), rows.brokenRows(), rows.notes()));
        }
        journal.changeStaged(all -> all.putAll(staged));
    }

    private BlobPath folder(StagingArea cluster, Batch batch, LoadJournal.Staged staged) {
        return cluster.folder(name(batch))
                .resolve(staged.loadId() + "/" + batch.partition().folder());
    }

    private void upload(StagingArea cluster, List<Batch> batches) throws IOException {
        List<String> directories = new ArrayList<>();
        List<FilePair> items = new ArrayList<>();
        for (Batch batch : batches) {
            BlobPath folder = folder(cluster, batch, journal.staged(batch).orElseThrow());
            directories.add(cluster.address(folder));
            items.add(new FilePair(journal.parquet(batch), folder.resolve("part-0.parquet")));
        }
        journal.noteDirectories(directories);
        cluster.upload(items);
    }

    /** The file that was uploaded for one of the load's partitions. */
    Optional<Path> uploaded(LoadReport.Line line) {
        return inputs().stream()
                .filter(batch -> stagingArea.isPresent()
                        && name(batch).equals(line.table())
                        && batch.partition().equals(line.partition()))
                .map(journal::parquet)
                .filter(Files::exists)
                .findFirst();
    }

    /** Whether so much has been read that a load which stops should keep its working tables, to resume from. */
    boolean isWorthResuming() {
        return Batch.size(inputs().stream()
                        .filter(batch -> journal.staged(batch).isPresent())
                        .toList())
                > GROUP_BYTES;
    }
}
