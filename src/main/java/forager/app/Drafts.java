package forager.app;

import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.home.Digests;
import forager.core.home.Home;
import forager.core.home.JsonFile;
import forager.core.home.NamedLock;
import forager.core.home.StoredFormat;
import forager.core.job.Failure;
import forager.core.job.SecretValues;
import forager.core.sql.Redaction;
import forager.core.sql.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The editor's tabs, each in a file of its own, so that they survive a crash. Secrets in them are not kept. One window at a time has each. */
public final class Drafts {
    /**
     * @param id sorts by when the tab was opened
     * @param file the script that it was opened from or saved as; empty if none
     * @param savedDigest of the text as that file had it
     * @param values of its variables
     * @param choices what else the user has chosen in the tab
     */
    public record Draft(
            String id,
            String connection,
            String title,
            String text,
            String file,
            String savedDigest,
            Map<String, String> values,
            Choices choices) {
        /** A title such as "Query 2", or none, gives way to a name from the text. */
        public Draft(
                String id,
                String connection,
                String title,
                String text,
                String file,
                String savedDigest,
                Map<String, String> values) {
            this(id, connection, title, text, file, savedDigest, values, new Choices(isName(title), "", List.of()));
        }

        public static Draft of(String connection, String title, String text, Optional<Path> file) {
            String id = System.currentTimeMillis() + "-" + UUID.randomUUID();
            String path = file.map(script -> script.toAbsolutePath().toString()).orElse("");
            return new Draft(id, connection, title, text, path, file.isPresent() ? Digests.of(text) : "", Map.of());
        }

        /** Whether it holds nothing that its file did not. */
        public boolean unedited() {
            return Digests.of(text).equals(savedDigest);
        }

        /** With its file's present text, unless it has edits of its own or the file cannot be read. */
        private Draft upToDate() {
            try {
                String now = unedited() ? Script.read(Path.of(file)) : text;
                return now.equals(text)
                        ? this
                        : new Draft(id, connection, title, now, file, Digests.of(now), values, choices);
            } catch (IOException | Failure unreadable) {
                return this;
            }
        }
    }

    /**
     * @param named whether the title was given by the user or by a file
     * @param database empty for the connection's own
     * @param charts the latest first, each as a pack writes it
     */
    public record Choices(boolean named, String database, List<String> charts) {}

    private static final StoredFormat<Draft> FORMAT =
            StoredFormat.first(Draft.class).then(Drafts::removeSecrets).then(Drafts::addChoices);
    private static final Draft NONE = new Draft("", "", "", "", "", "", Map.of());

    private final Home home;
    private final Consumer<String> warnings;
    private final Map<String, NamedLock> held = new HashMap<>();

    Drafts(Home home, Consumer<String> warnings) {
        this.home = home;
        this.warnings = warnings;
    }

    /** Format 1 kept many kinds of secret. */
    private static void removeSecrets(ObjectNode stored) {
        if (!stored.path("text").isTextual()) {
            return;
        }
        String text = stored.path("text").asText();
        Redaction redaction = StoredSql.redact(text, stored.path("connection").asText());
        stored.put("text", redaction.text());
        if (Digests.of(text).equals(stored.path("savedDigest").asText())) {
            stored.put("savedDigest", Digests.of(redaction.text()));
        }
        if (stored.path("values") instanceof ObjectNode values) {
            values.properties()
                    .removeIf(value ->
                            redaction.isSecret(value.getKey(), value.getValue().asText()));
        }
    }

    /** Format 2 had none. */
    private static void addChoices(ObjectNode stored) {
        stored.putObject("choices")
                .put("named", isName(stored.path("title").asText()))
                .put("database", "")
                .putArray("charts");
    }

    private static boolean isName(String title) {
        return !title.matches("(Query( \\d+)?)?");
    }

    public List<Draft> all() throws IOException {
        try (Stream<Path> files = Files.list(home.area("queries"))) {
            return files.filter(file -> file.toString().endsWith(".json"))
                    .sorted()
                    .map(this::read)
                    .filter(draft -> !draft.equals(NONE))
                    .toList();
        }
    }

    /** One that a newer Forager has written must not keep the others from opening. */
    private Draft read(Path file) {
        try {
            return new JsonFile<>(() -> file, FORMAT, NONE, warnings).read();
        } catch (Failure e) {
            warnings.accept(e.getMessage());
            return NONE;
        }
    }

    /** The wanted drafts that no other window has open. They are this one's from now on. */
    public List<Draft> take(Predicate<Draft> wanted) throws IOException {
        List<Draft> taken = new ArrayList<>();
        for (Draft draft : all()) {
            if (wanted.test(draft) && hold(draft.id())) {
                taken.add(draft.upToDate());
            }
        }
        return taken;
    }

    private synchronized boolean hold(String id) throws IOException {
        if (!held.containsKey(id)) {
            NamedLock.tryTake(home, "query-" + file(id).getFileName()).ifPresent(lock -> held.put(id, lock));
        }
        return held.containsKey(id);
    }

    public void save(Draft draft) throws IOException {
        hold(draft.id());
        write(draft, draft.connection());
    }

    /** One with no edits stays so without its secrets, and gets them back from its file. */
    private void write(Draft draft, String connection) {
        Redaction redaction = StoredSql.redact(draft.text(), connection);
        String text = redaction.text();
        String digest = draft.unedited() ? Digests.of(text) : draft.savedDigest();
        Map<String, String> values = redaction.withoutSecrets(draft.values());
        // A column with no alias is named after its expression, which may hold a secret.
        SecretValues secrets = new SecretValues();
        redaction.addSecretsTo(secrets);
        draft.values().entrySet().stream()
                .filter(value -> !values.containsKey(value.getKey()))
                .forEach(value -> secrets.add(value.getValue()));
        List<String> charts = draft.choices().charts().stream()
                .filter(chart -> secrets.hide(chart).equals(chart))
                .toList();
        Choices choices = new Choices(draft.choices().named(), draft.choices().database(), charts);
        Draft stored = new Draft(draft.id(), connection, draft.title(), text, draft.file(), digest, values, choices);
        new JsonFile<>(() -> file(draft.id()), FORMAT, NONE, warnings).update(old -> stored);
    }

    void move(String fromConnection, String toConnection) {
        try {
            all().stream()
                    .filter(draft -> draft.connection().equals(fromConnection))
                    .forEach(draft -> write(draft, toConnection));
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    public synchronized void delete(String id) throws IOException {
        Files.deleteIfExists(file(id));
        NamedLock lock = held.remove(id);
        if (lock != null) {
            lock.closeForGood();
        }
    }

    /** Leaves the drafts to the next window. */
    synchronized void release() {
        try {
            for (NamedLock lock : held.values()) {
                lock.close();
            }
            held.clear();
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    private Path file(String id) {
        return home.area("queries").resolve(id.replaceAll("[^\\w-]", "_") + ".json");
    }
}
