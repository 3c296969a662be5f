package forager.workbench;

import forager.job.Failure;
import forager.script.Digests;
import forager.workspace.Home;
import forager.workspace.JsonFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The editor's tabs, each in a file of its own, so that they survive a crash. Secrets in them are not kept. */
public final class Drafts {
    /**
     * @param id sorts by when the tab was opened
     * @param file the script that it was opened from or saved as; empty if none
     * @param savedDigest of the text as that file had it
     * @param values of its variables
     */
    public record Draft(
            String id,
            String connection,
            String title,
            String text,
            String file,
            String savedDigest,
            Map<String, String> values) {
        public static Draft of(String connection, String title, String text, Optional<Path> file) {
            return new Draft(
                    System.currentTimeMillis() + "-" + UUID.randomUUID(),
                    connection,
                    title,
                    text,
                    file.map(path -> path.toAbsolutePath().toString()).orElse(""),
                    file.isPresent() ? Digests.of(text) : "",
                    Map.of());
        }
    }

    private static final Draft NONE = new Draft("", "", "", "", "", "", Map.of());

    private final Home home;
    private final Consumer<String> warnings;

    Drafts(Home home, Consumer<String> warnings) {
        this.home = home;
        this.warnings = warnings;
    }

    public List<Draft> all() throws IOException {
        try (Stream<Path> files = Files.list(home.area("queries"))) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .map(file -> new JsonFile<>(() -> file, Draft.class, NONE, warnings).read())
                    .filter(draft -> !draft.equals(NONE))
                    .toList();
        }
    }

    public void save(Draft draft) {
        new JsonFile<>(() -> file(draft.id()), Draft.class, NONE, warnings)
                .update(old -> new Draft(
                        draft.id(),
                        draft.connection(),
                        draft.title(),
                        Redaction.of(draft.text()),
                        draft.file(),
                        draft.savedDigest(),
                        Redaction.of(draft.values())));
    }

    void move(String fromConnection, String toConnection) {
        try {
            all().stream()
                    .filter(draft -> draft.connection().equals(fromConnection))
                    .forEach(draft -> save(new Draft(
                            draft.id(),
                            toConnection,
                            draft.title(),
                            draft.text(),
                            draft.file(),
                            draft.savedDigest(),
                            draft.values())));
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    public void delete(String id) throws IOException {
        Files.deleteIfExists(file(id));
    }

    private Path file(String id) {
        return home.area("queries").resolve(id.replaceAll("[^\\w-]", "_") + ".json");
    }
}
