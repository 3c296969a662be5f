package forager.feature.load;

import static java.util.Objects.requireNonNullElse;

import forager.core.home.Home;
import forager.core.home.ScratchFolder;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.Catalog;
import forager.engine.Session;
import forager.engine.TableOwnership;
import forager.engine.Warehouse;
import forager.feature.pack.Pack;
import forager.feature.pack.RawTable;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import forager.store.Storage;
import forager.tables.GeneratedData;
import forager.tables.StagingArea;
import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Loads packs' raw files into one warehouse. The storage is asked for only when that is a cluster. */
public record Loader(Home home, Warehouse warehouse, Supplier<Storage> storage, LoadListener listener) {
    /** A load that stopped before its end. Asking for it again resumes from there. */
    public record Unfinished(String connection, LoadRequest request) {
        /** Removes what it keeps on this computer, and nothing on the cluster. */
        public void forget(Home home, Progress progress) throws IOException {
            try (LoadJournal journal = LoadJournal.open(home, connection, request, progress)) {
                journal.erase();
            }
        }
    }

    public static List<Unfinished> unfinished(Home home, Consumer<String> warnings) throws IOException {
        return LoadJournal.unfinished(home, warnings).stream()
                .filter(state -> !state.request().isGenerated())
                .map(state -> new Unfinished(state.connection(), state.request()))
                .toList();
    }

    /** Whether this names a folder that the cluster sees, such as {@code wasbs://…}, rather than one on this computer. */
    public static boolean isClusterAddress(String folder) {
        return folder.matches("(?s)[a-z][a-z0-9]+://.*");
    }

    public LoadReport load(
            Pack pack, String folder, String database, ReadOptions options, Consent consent, Progress progress)
            throws IOException {

        warehouse.requireWritable();
        if (!isClusterAddress(folder)) {
            Path path = Path.of(folder).toAbsolutePath();
            return run(pack, new LoadRequest(pack.name(), path.toString(), database, options), path, consent, progress);
        }
        warehouse.identify(progress);
        if (!warehouse.can(Capability.RAW_FILES)) {
            throw new BadRequest((warehouse.can(Capability.LOCAL_FILES) ? "Local" : "Forager on this server")
                    + " cannot read " + folder + ". Download the files first, or load them on Hive.");
        }
        if (!pack.tables().stream().allMatch(RawTable::isPlain)) {
            throw downloadFirst("Hive cannot read the " + pack.name() + " pack's files by itself.");
        }
        if (!folder.matches("[\\w.:/@=+-]+")) {
            throw new BadRequest("Give the cluster a folder's address, in letters, digits and . : / @ = + _ -");
        }
        for (ReadOption option : ReadOption.values()) {
            if (options.has(option)
                    && !EnumSet.of(ReadOption.SET_ASIDE, ReadOption.DATE_ORDER, ReadOption.ENCODING)
                            .contains(option)) {
                throw new BadRequest("Hive reads the files by itself there, and cannot take the option " + option
                                + ". Download them, and load that folder.")
                        .withOption("the option " + option, "--" + option)
                        .withOption("Download them", "forager download");
            }
        }
        LoadRequest request = new LoadRequest(pack.name(), folder, database, options);
        String address = folder.replaceAll("(?<=[^/])/+$", "");
        return journalled(pack, request, progress, journal -> {
            progress.step("Looking at the files in " + folder);
            try (Session session = warehouse.open(progress)) {
                return session.writer().withTableOver(database, address, List.of(), lines -> {
                    ClusterFolder inPlace = new ClusterFolder(session, address, lines);
                    ClusterFiles files = new ClusterFiles(home, session, inPlace, pack, request, journal, progress);
                    return new LoadWorkflow<>(warehouse, files, request, journal, progress).run(pack, consent);
                });
            }
        });
    }

    private static Failure downloadFirst(String reason) {
        return new BadRequest(reason + " Download them, and load that folder.")
                .withOption("Download them", "forager download");
    }

    public LoadReport resume(Pack pack, LoadRequest request, Consent consent, Progress progress) throws IOException {
        return load(pack, request.folder(), request.database(), request.options(), consent, progress);
    }

    /** A real table that stops demo data from being generated. At first that is any table of the database; later, only the pack's. */
    public static Optional<TableName> obstacleToDemo(Pack taxi, Catalog catalog) {
        if (!catalog.databases().contains(GeneratedData.DATABASE)) {
            return Optional.empty();
        }
        List<TableName> own = taxi.tables().stream()
                .map(table -> new TableName(GeneratedData.DATABASE, table.name()))
                .toList();
        boolean generatedBefore = GeneratedData.of(catalog, own) == TableOwnership.Data.GENERATED;
        return catalog.tables(GeneratedData.DATABASE).stream()
                .map(Catalog.Entry::name)
                .filter(name ->
                        generatedBefore ? own.contains(name) : !name.table().startsWith("forager_"))
                .filter(name -> GeneratedData.of(catalog, List.of(name)) == TableOwnership.Data.REAL)
                .findFirst();
    }

    /** Generates taxi trips and loads them in place of any generated earlier. It asks only if those have been changed. */
    public LoadReport loadDemo(Pack taxi, long rows, Consent consent, Progress progress) throws IOException {
        warehouse.requireWritable();
        try (Session session = warehouse.open(progress)) {
            Optional<TableName> real = obstacleToDemo(taxi, session.catalog());
            if (real.isPresent()) {
                throw new Failure(real.get()
                                + " holds your own data, and Forager never puts generated rows beside real ones."
                                + " Write them as files instead.")
                        .withOption("as files instead", "forager demo --out FOLDER");
            }
        }
        LoadRequest request = new LoadRequest(taxi.name(), "", GeneratedData.DATABASE, ReadOptions.DEFAULT);
        try (ScratchFolder scratch = home.scratch()) {
            try (Progress.Section unused = progress.section(0.4)) {
                new DemoData(home, taxi).write(scratch.folder(), rows, Consent.GIVEN, progress);
            }
            return run(taxi, request, scratch.folder(), consent, progress);
        }
    }

    private LoadReport run(Pack pack, LoadRequest request, Path folder, Consent consent, Progress progress)
            throws IOException {
        SourceFile.Found found = SourceFile.find(pack, folder);
        if (request.options().has(ReadOption.LAST_LINE) && found.files().size() > 1) {
            throw new BadRequest(
                    "A last line fits only one file. Give that file in place of the folder, and then load the folder without the option. Or take the lines below the table out of the file.");
        }
        Optional<StagingArea> stagingArea =
                warehouse.can(Capability.LOCAL_FILES) ? Optional.empty() : StagingArea.ifAny(storage, progress);
        boolean local = warehouse.can(Capability.LOCAL_FILES);
        LoadReport loaded = journalled(pack, request, progress, journal -> {
            ComputerFiles files = new ComputerFiles(home, warehouse, stagingArea, found, request, journal, progress);
            boolean resumes = local && hasWorkingTables(pack, request, journal, progress);
            try {
                LoadReport report = new LoadWorkflow<>(warehouse, files, request, journal, progress).run(pack, consent);
                if (!local) {
                    tell(pack, report, files::uploaded, progress);
                }
                return report;
            } catch (RuntimeException e) {
                if (local && !resumes && !files.isWorthResuming()) {
                    progress.cleanUp("the working tables", () -> dropWorkingTables(pack, request, journal, progress));
                }
                throw e;
            }
        });
        // Only now, because dropping the working tables changes Local's fingerprint.
        if (local) {
            tell(pack, loaded, line -> Optional.empty(), progress);
        }
        return loaded;
    }

    /** The tables have their rows by now, so neither a failure nor a cancel undoes the load. */
    private void tell(
            Pack pack, LoadReport report, Function<LoadReport.Line, Optional<Path>> uploaded, Progress progress) {
        List<LoadListener.Written> written = report.lines().stream()
                .filter(line -> line.rows().isPresent())
                .map(line -> new LoadListener.Written(
                        line.table(), line.partition(), line.rows().orElseThrow(), uploaded.apply(line)))
                .toList();
        try {
            listener.loaded(pack, report.database(), written, progress);
        } catch (IOException | Failure | CancellationException e) {
            progress.log("No counts were kept for the overview. " + requireNonNullElse(e.getMessage(), ""));
        }
    }

    private interface Attempt {
        LoadReport run(LoadJournal journal) throws IOException;
    }

    private LoadReport journalled(Pack pack, LoadRequest request, Progress progress, Attempt attempt)
            throws IOException {
        try (LoadJournal journal = LoadJournal.open(home, warehouse.name(), request, progress)) {
            boolean hadDatabase;
            try (Session session = warehouse.open(progress)) {
                hadDatabase = session.catalog().databases().contains(request.database());
            }
            try {
                LoadReport report = attempt.run(journal);
                progress.cleanUp("the files that this load replaced", () -> finish(pack, request, journal, progress));
                return report;
            } catch (RuntimeException e) {
                // On a cluster, dropping it would take along the copied rows that the next attempt can resume from.
                if (!hadDatabase
                        && (!warehouse.can(Capability.CLUSTER_FILES)
                                || (isClusterAddress(request.folder()) && journal.isEmpty()))) {
                    progress.cleanUp("the empty database " + request.database(), () -> {
                        try (Session session = warehouse.open(progress)) {
                            session.writer().dropDatabaseIfEmpty(request.database());
                        }
                    });
                }
                throw e;
            }
        }
    }

    /** Removes what an unfinished load has read and uploaded. */
    public void discard(Pack pack, LoadRequest request, Progress progress) throws IOException {
        try (LoadJournal journal = LoadJournal.open(home, warehouse.name(), request, progress)) {
            finish(pack, request, journal, progress);
        }
    }

    private static Stream<TableName> workingTables(Pack pack, LoadRequest request, LoadJournal journal) {
        return pack.tables().stream()
                .map(table -> journal.workingTable(new TableName(request.database(), table.name())));
    }

    private boolean hasWorkingTables(Pack pack, LoadRequest request, LoadJournal journal, Progress progress) {
        try (Session session = warehouse.open(progress)) {
            return workingTables(pack, request, journal)
                    .anyMatch(name -> session.catalog().find(name).isPresent());
        }
    }

    private void dropWorkingTables(Pack pack, LoadRequest request, LoadJournal journal, Progress progress) {
        try (Session session = warehouse.open(progress)) {
            workingTables(pack, request, journal).forEach(session.writer()::dropWorkingTable);
        }
    }

    private void finish(Pack pack, LoadRequest request, LoadJournal journal, Progress progress) {
        boolean madeDirectories = !journal.directories().made().isEmpty();
        if (madeDirectories || !warehouse.can(Capability.CLUSTER_FILES)) {
            dropWorkingTables(pack, request, journal, progress);
        }
        if (madeDirectories) {
            try (Session session = warehouse.open(progress)) {
                LoadCleaner leftovers = new LoadCleaner(session, storage, journal, progress);
                pack.tables().forEach(table -> leftovers.remove(new TableName(request.database(), table.name())));
            }
        }
        journal.erase();
    }
}
