package forager.app;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import forager.core.home.Home;
import forager.core.home.JsonFile;
import forager.core.home.StoredFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What has been run in the editor, newest first. A text that is run again moves to the top. Secrets in it are not kept. */
public final class QueryHistory {
    private static final int MAX_ENTRIES = 2000;
    private static final int MAX_CHARACTERS = 4_000_000;
    private static final int LONGEST = 200_000;

    /** @param outcome such as "12 rows" or "Failed" */
    public record Entry(String connection, String text, long startedMillis, long tookMillis, String outcome) {
        /** Every word must occur, in any letter case. */
        public boolean matches(String words) {
            String all = (connection + " " + text + " " + outcome).toLowerCase(Locale.ROOT);
            return Stream.of(words.toLowerCase(Locale.ROOT).split("\\s+", -1)).allMatch(all::contains);
        }
    }

    record Stored(List<Entry> entries) {}

    private static final StoredFormat<Stored> FORMAT =
            StoredFormat.first(Stored.class).then(QueryHistory::removeSecrets);

    private final JsonFile<Stored> file;

    QueryHistory(Home home, Consumer<String> warnings) {
        this.file = new JsonFile<>(
                () -> home.area("settings").resolve("history.json"), FORMAT, new Stored(List.of()), warnings);
    }

    /** Format 1 kept many kinds of secret. */
    private static void removeSecrets(ObjectNode stored) {
        for (JsonNode each : stored.path("entries")) {
            if (each instanceof ObjectNode entry && entry.path("text").isTextual()) {
                String connection = entry.path("connection").asText();
                entry.put(
                        "text",
                        StoredSql.redact(entry.path("text").asText(), connection)
                                .text());
            }
        }
    }

    public List<Entry> search(String words) {
        return file.read().entries().stream()
                .filter(entry -> entry.matches(words))
                .toList();
    }

    public void add(Entry entry) {
        if (entry.text().length() > LONGEST) {
            return;
        }
        String text = StoredSql.redact(entry.text().strip(), entry.connection()).text();
        Entry added = new Entry(entry.connection(), text, entry.startedMillis(), entry.tookMillis(), entry.outcome());
        file.update(stored -> {
            List<Entry> kept = new ArrayList<>(List.of(added));
            long characters = 0;
            for (Entry old : stored.entries()) {
                characters += old.text().length();
                if (kept.size() < MAX_ENTRIES
                        && characters < MAX_CHARACTERS
                        && !(old.text().equals(added.text()) && old.connection().equals(added.connection()))) {
                    kept.add(old);
                }
            }
            return new Stored(kept);
        });
    }

    public void clear() {
        file.update(stored -> new Stored(List.of()));
    }
}
