package forager.ingest;

import forager.job.Failure;
import forager.job.Progress;
import forager.script.Digests;
import forager.workspace.Home;
import forager.workspace.JsonFile;
import forager.workspace.NamedLock;
import forager.workspace.PendingFile;
import forager.workspace.Scratch;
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
import java.util.function.Consumer;

/**
 * What a load into one database has done so far: the files that it has read, kept as Parquet, and the directories that
 * it has made or is replacing in Blob Storage. It outlives a crash, so the next load goes on from there, and it is locked
 * while a load runs.
 */
final class Journal implements Closeable {
    /** A file that was read. Its directory in Blob Storage is named by the load id, and never holds other rows. */
    record Staged(String source, String loadId, List<Long> counts, long setAside) {}

    /** @param directories the cluster's addresses of directories to remove once no partition uses them */
    record State(String connection, LoadRequest request, Map<String, Staged> staged, Set<String> directories) {}

    private static final String STATE = "journal.json";

    private final Path folder;
    private final NamedLock lock;
    private final JsonFile<State> state;

    private Journal(Path folder, NamedLock lock, State fresh, Consumer<String> warnings) {
        this.folder = folder;
        this.lock = lock;
        this.state = new JsonFile<>(() -> folder.resolve(STATE), State.class, fresh, warnings);
    }

    /** Waits for any other load into the same database. */
    static Journal open(Home home, String connection, LoadRequest request, Progress progress) throws IOException {
        String name = Digests.of(connection + "\n" + request.pack() + "\n" + request.database())
                .substring(0, 24);
        NamedLock lock = NamedLock.await(home, name, "another load into " + request.database(), progress);
        try {
            State fresh = new State(connection, request, Map.of(), Set.of());
            return new Journal(
                    Files.createDirectories(home.area("loads").resolve(name)), lock, fresh, progress::notice);
        } catch (IOException e) {
            lock.close();
            throw e;
        }
    }

    /** The loads that stopped before their end, and are not running now. */
    static List<State> unfinished(Home home, Consumer<String> warnings) throws IOException {
        State none = new State("", new LoadRequest("", "", "", ReadOptions.DEFAULT), Map.of(), Set.of());
        List<State> found = new ArrayList<>();
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(home.area("loads"), Files::isDirectory)) {
            for (Path folder : folders) {
                Optional<NamedLock> lock = NamedLock.tryTake(home, String.valueOf(folder.getFileName()));
                if (lock.isPresent()) {
                    try (Journal journal = new Journal(folder, lock.get(), none, warnings)) {
                        Optional.of(journal.state.read())
                                .filter(state -> !state.equals(none))
                                .ifPresent(found::add);
                    }
                }
            }
        }
        return found;
    }

    Path parquet(SourceFile file) {
        return folder.resolve(file.key() + ".parquet");
    }

    Optional<Staged> staged(SourceFile file) {
        return Optional.ofNullable(state.read().staged().get(file.key())).filter(staged -> Files.exists(parquet(file)));
    }

    /** Moves a file that was read into the journal. The old record goes first, so it never describes the new rows. */
    void keep(LoadRequest request, SourceFile file, Staged staged, PendingFile parquet) throws IOException {
        change(request, map -> map.remove(file.key()));
        parquet.publish();
        change(request, map -> map.put(file.key(), staged));
    }

    private void change(LoadRequest request, Consumer<Map<String, Staged>> change) {
        state.update(old -> {
            Map<String, Staged> staged = new TreeMap<>(old.staged());
            change.accept(staged);
            return new State(old.connection(), request, staged, old.directories());
        });
    }

    Set<String> directories() {
        return state.read().directories();
    }

    void noteDirectories(Collection<String> addresses) {
        state.update(old -> {
            Set<String> all = new TreeSet<>(old.directories());
            all.addAll(addresses);
            return new State(old.connection(), old.request(), old.staged(), all);
        });
    }

    /** The record goes first, so that a crash leaves nothing that claims files which are gone. */
    void erase() {
        try {
            Files.deleteIfExists(folder.resolve(STATE));
        } catch (IOException e) {
            throw Failure.from(e);
        }
        new Scratch(folder).close();
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
