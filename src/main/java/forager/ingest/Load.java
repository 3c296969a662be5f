package forager.ingest;

import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.pack.Pack;
import forager.storage.BlobPath;
import forager.storage.FilePair;
import forager.warehouse.Origin;
import forager.warehouse.Session;
import forager.warehouse.TableLoad;
import forager.warehouse.TableWriter;
import forager.warehouse.Warehouse;
import forager.workspace.Home;
import forager.workspace.PendingFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One load of a folder. Every file is read and checked before any table changes. */
final class Load {
    /** @param version of the file when its origin was calculated */
    private record Identified(Batch file, String version, Origin origin) {}

    private final Home home;
    private final Warehouse warehouse;
    private final Optional<Delivery> delivery;
    private final LoadRequest request;
    private final Journal journal;
    private final Progress progress;
    private final String loadId = TableWriter.newLoadId();

    Load(
            Home home,
            Warehouse warehouse,
            Optional<Delivery> delivery,
            LoadRequest request,
            Journal journal,
            Progress progress) {
        this.home = home;
        this.warehouse = warehouse;
        this.delivery = delivery;
        this.request = request;
        this.journal = journal;
        this.progress = progress;
    }

    LoadReport run(Pack pack, SourceFile.Found found, Consent consent) throws IOException {
        progress.step("Looking at " + request.database());
        LoadPlan plan;
        try (Session session = warehouse.open(progress)) {
            plan = new LoadPlan(
                    pack,
                    request,
                    found.files().stream()
                            .collect(Collectors.groupingBy(
                                    SourceFile::table, Collectors.mapping(SourceFile::partition, Collectors.toList()))),
                    consent,
                    session);
        }
        List<Identified> files = identify(Batch.of(found.files()), plan);
        List<Identified> changed = files.stream()
                .filter(each -> plan.writes(each.file().table(), each.file().partition()))
                .toList();
        plan.askToReplace();

        if (!changed.isEmpty()
                || plan.claims().values().stream()
                        .anyMatch(claim -> claim.existing().isEmpty())) {
            delivery.ifPresent(cluster -> cluster.probe(request.database()));
            stage(changed, plan);
            if (delivery.isPresent()) {
                upload(delivery.get(), changed, plan);
            }
            plan.switchIn(() -> write(changed, plan));
        }
        return new LoadReport(
                request.database(), files.stream().map(file -> line(file, plan)).toList(), found.ignored());
    }

    private List<Identified> identify(List<Batch> files, LoadPlan plan) throws IOException {
        progress.step("Comparing " + count(files.stream()) + " with what is loaded");
        List<Identified> identified = new ArrayList<>();
        Parts parts = new Parts(files);
        for (Batch file : files) {
            parts.begin(file);
            String version = file.version();
            Origin origin = request.options().originOf(file.digest(progress));
            plan.add(file.table(), file.partition(), origin);
            identified.add(new Identified(file, version, origin));
        }
        return identified;
    }

    private void stage(List<Identified> files, LoadPlan plan) throws IOException {
        List<Identified> unread =
                files.stream().filter(file -> !isStaged(file, plan)).toList();
        if (unread.size() < files.size()) {
            progress.notice("Going on from an earlier load, which had read "
                    + count(files.stream()
                            .filter(file -> !unread.contains(file))
                            .map(Identified::file)));
        }
        progress.step("Reading " + count(unread.stream().map(Identified::file)));
        RawReader reader = new RawReader(home, warehouse.dialect(), request.options(), progress);
        Parts parts = new Parts(unread.stream().map(Identified::file).toList());
        for (Identified each : unread) {
            Batch file = each.file();
            parts.begin(file);
            try (PendingFile parquet = new PendingFile(journal.parquet(file))) {
                RawReader.Outcome outcome = reader.read(file, parquet.path(), badRowsFile(each));
                if (!file.version().equals(each.version())) {
                    throw new Failure(file.name()
                            + " changed while it was being read. Nothing was loaded. Try again when it is complete.");
                }
                journal.keep(
                        file,
                        new Journal.Staged(
                                each.origin().encode(),
                                loadId,
                                outcome.counts(),
                                outcome.setAside(),
                                outcome.brokenRows(),
                                outcome.notes()),
                        parquet);
            }
        }
    }

    private static String count(Stream<Batch> batches) {
        return Quantities.count(batches.mapToInt(batch -> batch.files().size()).sum(), "file");
    }

    private boolean isStaged(Identified each, LoadPlan plan) {
        Batch file = each.file();
        return journal.staged(file).isPresent()
                && journal.canResume(file.key(), each.origin(), plan.change(file.table(), file.partition()));
    }

    private void upload(Delivery cluster, List<Identified> files, LoadPlan plan) throws IOException {
        List<String> directories = new ArrayList<>();
        List<FilePair> items = new ArrayList<>();
        for (Identified file : files) {
            BlobPath folder = folder(cluster, file.file(), plan);
            directories.add(cluster.address(folder));
            items.add(new FilePair(journal.parquet(file.file()), folder.resolve("part-0.parquet")));
        }
        journal.noteDirectories(directories);
        cluster.upload(items);
    }

    private BlobPath folder(Delivery cluster, Batch file, LoadPlan plan) {
        return cluster.folder(
                plan.name(file.table()),
                journal.staged(file).orElseThrow().loadId(),
                file.partition().folder());
    }

    private void write(List<Identified> files, LoadPlan plan) {
        List<TableLoad> loads = new ArrayList<>();
        plan.claims()
                .forEach((table, claim) -> loads.add(new TableLoad(
                        claim,
                        RawReader.storedColumns(table, warehouse.dialect()),
                        table.files().columns(),
                        delivery.map(cluster -> cluster.address(claim.name())).orElse(""),
                        journal.workingTable(claim.name()),
                        files.stream()
                                .filter(file -> file.file().table().equals(table))
                                .map(file -> part(file, plan))
                                .toList(),
                        plan.data())));
        try (Session session = warehouse.open(progress)) {
            journal.switchIn(loads, session);
        }
    }

    private TableLoad.Part part(Identified each, LoadPlan plan) {
        Batch file = each.file();
        String location = delivery.map(cluster -> cluster.address(folder(cluster, file, plan)))
                .orElse(journal.parquet(file).toString());
        return plan.part(
                file.table(), file.partition(), location, journal.staged(file).orElseThrow());
    }

    private LoadReport.Line line(Identified each, LoadPlan plan) {
        Batch file = each.file();
        return LoadReport.Line.of(
                file.name(),
                file.files().size(),
                plan.name(file.table()),
                file.partition(),
                plan.change(file.table(), file.partition()),
                plan.omitted(file.table(), file.partition()),
                journal.staged(file));
    }

    private Path badRowsFile(Identified file) {
        return home.area("set-aside")
                .resolve(request.database() + "-" + file.file().key() + "-"
                        + file.origin().digest().substring(0, 8));
    }

    /** Weighs a step's files by their size. */
    private final class Parts {
        private long total;
        private long done;

        Parts(List<Batch> files) throws IOException {
            for (Batch file : files) {
                total += file.size();
            }
        }

        void begin(Batch file) throws IOException {
            progress.part(file.name(), done, file.size(), total);
            done += file.size();
        }
    }
}
