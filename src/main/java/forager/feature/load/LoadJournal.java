package forager.feature.load;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.JsonFile;
import forager.core.home.NamedLock;
import forager.core.home.StoredFormat;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Origin;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.TableLoad;
import forager.engine.TableOwnership;
import forager.engine.TableWriter;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What a load into one database has done so far: the files that it has read, and the directories that it has made or is
 * replacing on the cluster. It outlives a crash, so the next load resumes from there, and it is locked while a load runs.
 */
final class LoadJournal implements Closeable {
    /**
     * A file that was read. Its directory on the cluster is named by the load id, and never holds other rows.
     *
     * @param origin as {@link Origin#encode} gives it
     */
    record Staged(String origin, String loadId, List<Long> counts, long setAside, long brokenRows, List<String> notes) {
        /** Whether these rows serve a load of that origin with those options. */
        boolean serves(Origin wanted, ReadOptions options) {
            return origin.equals(wanted.encode()) && (brokenRows == 0 || options.has(ReadOption.SET_ASIDE));
        }
    }

    /**
     * @param made the addresses of this load's own directories
     * @param replaced those of the partitions that it set out to replace
     * @param mayBeLive whether a switch began and is not known to have been undone
     */
    record Directories(Set<String> made, Set<String> replaced, boolean mayBeLive) {}

    record State(
            String id, String connection, LoadRequest request, Map<String, Staged> staged, Directories directories) {}

    private static final StoredFormat<State> FORMAT =
            StoredFormat.first(State.class).then(LoadJournal::giveFilesAnOrigin).then(LoadJournal::nameTheOptions);
    private static final String STATE = "journal.json";
    private static final Directories NO_DIRECTORIES = new Directories(Set.of(), Set.of(), false);

    private final Path folder;
    private final NamedLock lock;
    private final State fresh;
    private final JsonFile<State> state;

    private LoadJournal(Path folder, NamedLock lock, State fresh, Consumer<String> warnings) {
        this.folder = folder;
        this.lock = lock;
        this.fresh = fresh;
        this.state = new JsonFile<>(() -> folder.resolve(STATE), FORMAT, fresh, warnings);
    }

    /** Format 1 named each file's source as a table's ownership record then did. */
    private static void giveFilesAnOrigin(ObjectNode state) {
        for (JsonNode staged : state.path("staged")) {
            if (staged instanceof ObjectNode file) {
                file.put(
                        "origin",
                        Provenance.decode(file.path("source").asText(), TableOwnership.Role.LOADED)
                                .origin()
                                .encode());
                file.remove("source");
            }
        }
    }

    /** Up to format 2 there were three options, each a field. */
    private static void nameTheOptions(ObjectNode state) {
        if (state.path("request").path("options") instanceof ObjectNode old) {
            ReadOptions options = ReadOptions.DEFAULT
                    .with(ReadOption.SET_ASIDE, old.path("setBadRowsAside").asText())
                    .with(ReadOption.DATE_ORDER, old.path("dateOrder").asText().replace('_', '-'))
                    .with(ReadOption.ENCODING, old.path("encoding").asText());
            options.given().forEach(old.removeAll().putObject("given")::put);
        }
    }

    /** Waits for any other load into the same database. */
    static LoadJournal open(Home home, String connection, LoadRequest request, Progress progress) throws IOException {
        String name = Digests.of(connection + "\n" + request.pack() + "\n" + request.database())
                .substring(0, 24);
        NamedLock lock = NamedLock.await(home, name, "another load into " + request.database(), progress);
        try {
            State fresh = new State(TableWriter.newId(), connection, request, Map.of(), NO_DIRECTORIES);
            return new LoadJournal(
                    Files.createDirectories(home.area("loads").resolve(name)), lock, fresh, progress::warn);
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    /** The loads that stopped before their end, and are not running now. */
    static List<State> unfinished(Home home, Consumer<String> warnings) throws IOException {
        State none = new State("", "", new LoadRequest("", "", "", ReadOptions.DEFAULT), Map.of(), NO_DIRECTORIES);
        List<State> found = new ArrayList<>();
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(home.area("loads"), Files::isDirectory)) {
            for (Path folder : folders) {
                Optional<NamedLock> lock = NamedLock.tryTake(home, String.valueOf(folder.getFileName()));
                if (lock.isPresent()) {
                    try (LoadJournal journal = new LoadJournal(folder, lock.get(), none, warnings)) {
                        found.add(journal.state.read());
                    }
                }
            }
        }
        found.removeIf(none::equals);
        return found;
    }

    /** Its name is the same for every attempt at this load, so that a later attempt removes an earlier one's. */
    TableName workingTable(TableName table) {
        return table.sibling("forager_" + table.table() + "_" + state.read().id());
    }

    Path parquet(Batch file) {
        return folder.resolve(file.key() + ".parquet");
    }

    Optional<Staged> staged(LoadSource.Input input) {
        return Optional.ofNullable(state.read().staged().get(input.key()));
    }

    /** Whether a load can resume from the rows on record. Those that may have gone live may have been edited since, and replace nothing. */
    boolean canResume(LoadSource.Input input, Origin origin, boolean couldBeEdited) {
        State now = state.read();
        Staged staged = now.staged().get(input.key());
        return staged != null
                && staged.serves(origin, fresh.request().options())
                && !(couldBeEdited && now.directories().mayBeLive());
    }

    /** Call this before files are read again. The records are deleted first, so that none ever describes other rows. */
    void forget(List<Batch> batches) throws IOException {
        changeStaged(all -> batches.forEach(batch -> all.remove(batch.key())));
        for (Batch batch : batches) {
            Files.deleteIfExists(parquet(batch));
        }
    }

    boolean isEmpty() {
        return state.read().staged().isEmpty();
    }

    void changeStaged(Consumer<Map<String, Staged>> change) {
        state.update(old -> {
            Map<String, Staged> staged = new TreeMap<>(old.staged());
            change.accept(staged);
            return new State(old.id(), old.connection(), fresh.request(), staged, old.directories());
        });
    }

    Directories directories() {
        return state.read().directories();
    }

    /** Call this before the directories are made, so that a crash loses track of none. */
    void noteDirectories(Collection<String> made) {
        changeDirectories(old -> new Directories(union(old.made(), made), old.replaced(), old.mayBeLive()));
    }

    /** Switches the partitions in, noting first which directories that replaces. */
    void switchIn(List<TableLoad> loads, Session session) {
        Directories before = directories();
        // If a table has gone, the user may have renamed it, and what an earlier attempt was replacing is theirs.
        boolean tablesRemain =
                loads.stream().allMatch(load -> load.permit().existing().isPresent());
        Set<String> earlier = tablesRemain ? before.replaced() : Set.of();
        List<String> replaced = new ArrayList<>();
        for (TableLoad load : loads) {
            Map<String, String> current =
                    LoadCleaner.locations(session.catalog(), load.permit().name());
            load.parts().stream()
                    .map(part -> current.getOrDefault(part.partition().folder(), ""))
                    .filter(location -> !location.isEmpty())
                    .forEach(replaced::add);
        }
        changeDirectories(old -> new Directories(old.made(), union(earlier, replaced), true));
        try {
            session.writer().loadPartitions(loads);
        } catch (Failure | CancellationException e) {
            if (!(e instanceof TableWriter.UndoFailed)) {
                changeDirectories(old -> new Directories(old.made(), earlier, before.mayBeLive()));
            }
            if (e instanceof TableLoad.RowCountMismatch) {
                changeStaged(Map::clear);
            }
            throw e;
        }
    }

    private void changeDirectories(UnaryOperator<Directories> change) {
        state.update(old ->
                new State(old.id(), old.connection(), fresh.request(), old.staged(), change.apply(old.directories())));
    }

    private static Set<String> union(Set<String> some, Collection<String> more) {
        return Stream.concat(some.stream(), more.stream()).collect(Collectors.toCollection(TreeSet::new));
    }

    /** Deletes the record first, so that after a crash it never lists files that are gone. A damaged record is kept. */
    void erase() {
        try (DirectoryStream<Path> files =
                Files.newDirectoryStream(folder, file -> !file.toString().contains(".damaged-"))) {
            Files.deleteIfExists(folder.resolve(STATE));
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw Failure.from(e);
        }
        folder.toFile().delete();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
