package forager.ui.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.app.Drafts;
import forager.core.home.Digests;
import forager.core.home.PendingFile;
import forager.core.sql.Redaction;
import forager.core.sql.Script;
import forager.core.sql.ScriptRun;
import forager.feature.editor.Syntax;
import forager.ui.common.AppContext;
import forager.ui.common.CoalescingWorker;
import forager.ui.common.ConnectionContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** One tab's text. It is stored as it is typed, and may belong to a file as well. */
final class DocumentViewModel {
    private static final int MOST_FIELDS = 100;

    final StringProperty text = new SimpleStringProperty("");
    final StringProperty title = new SimpleStringProperty("");
    final ObjectProperty<Syntax> syntax;
    /** Whether closing the tab would lose anything. */
    final BooleanProperty unsaved = new SimpleBooleanProperty();

    private final ConnectionContext site;
    private final AppContext app;
    private final String id;
    private final Map<String, StringProperty> values = new HashMap<>();
    /** An empty one deletes the draft. */
    private final CoalescingWorker<Optional<Drafts.Draft>> storing;

    private final CoalescingWorker<String> reading;
    private Optional<Path> file;
    private String savedDigest;
    private boolean closed;

    DocumentViewModel(ConnectionContext site, Drafts.Draft draft) {
        this.site = site;
        this.app = site.app();
        this.id = draft.id();
        this.file = Optional.of(draft.file()).filter(path -> !path.isEmpty()).map(Path::of);
        this.savedDigest = draft.savedDigest();
        this.syntax = new SimpleObjectProperty<>(Syntax.of("", site.warehouse().dialect()));
        Drafts drafts = app.workbench().drafts();
        this.storing = new CoalescingWorker<>(app, "Storing the query", (stored, progress) -> {
            if (stored.isPresent()) {
                drafts.save(stored.get());
            } else {
                drafts.delete(id);
            }
        });
        this.reading = new CoalescingWorker<>(app, "Colouring the query", (typed, progress) -> {
            Syntax read = Syntax.of(typed, site.warehouse().dialect());
            String digest = Digests.of(typed);
            app.jobs().publish(() -> {
                syntax.set(read);
                listVariables();
                if (typed.equals(text.get())) {
                    unsaved.set(file.isPresent() ? !digest.equals(savedDigest) : !typed.isBlank());
                }
            });
        });
        title.set(draft.title());
        text.set(draft.text());
        draft.values().forEach((name, value) -> values.put(name, stored(value)));
        text.subscribe(typed -> {
            unsaved.set(true);
            reading.offer(typed);
            store();
        });
    }

    /** Those of the text, and those that a run has found wanting in the files that it includes. */
    final ObservableList<String> variables = FXCollections.observableArrayList();

    private final Set<String> wantedElsewhere = new LinkedHashSet<>();

    void want(String variable) {
        if (variable.matches("hive(var|conf):.+") && !variables.contains(variable)) {
            wantedElsewhere.add(variable);
            listVariables();
        }
    }

    private void listVariables() {
        List<String> names = Stream.concat(
                        syntax.get().variables().stream().limit(MOST_FIELDS), wantedElsewhere.stream())
                .distinct()
                .toList();
        if (!names.equals(variables)) {
            variables.setAll(names);
        }
    }

    StringProperty valueOf(String variable) {
        return values.computeIfAbsent(variable, name -> stored(""));
    }

    private StringProperty stored(String initial) {
        StringProperty value = new SimpleStringProperty(initial);
        value.subscribe((before, now) -> store());
        return value;
    }

    /** Those that are filled in. One of Hive's own settings counts only while it has a field. */
    Map<String, String> values() {
        return values.entrySet().stream()
                .filter(value -> !value.getValue().get().isEmpty()
                        && (!value.getKey().contains(".") || variables.contains(value.getKey())))
                .collect(Collectors.toMap(
                        Map.Entry::getKey, value -> value.getValue().get()));
    }

    ScriptRun.Source source() {
        return new ScriptRun.Source(text.get(), file);
    }

    private void store() {
        if (!closed) {
            storing.offer(Optional.of(new Drafts.Draft(
                    id,
                    site.warehouse().name(),
                    title.get(),
                    text.get(),
                    file.map(Path::toString).orElse(""),
                    savedDigest,
                    values())));
        }
    }

    boolean isOf(Path script) {
        return file.map(Path::normalize).equals(Optional.of(script.normalize()));
    }

    void fileReads(String now) {
        if (!unsaved.get() && !now.equals(text.get())) {
            savedDigest = Digests.of(now);
            text.set(now);
        }
    }

    void discard() {
        closed = true;
        storing.offer(Optional.empty());
    }

    /** @param anew whether to ask for a file even if it has one */
    void save(boolean anew) {
        boolean own = !anew && file.isPresent();
        Optional<Path> chosen =
                own ? file : app.dialogs().fileToSave(title.get().replaceFirst("\\.\\w+$", ""), "hql", "sql");
        String saved = text.get();
        String before = savedDigest;
        chosen.ifPresent(target ->
                app.runMinor("Save " + target.getFileName(), progress -> write(target, saved, own, before), digest -> {
                    file = Optional.of(target.toAbsolutePath());
                    savedDigest = digest;
                    title.set(String.valueOf(target.getFileName()));
                    reading.offer(text.get());
                    store();
                }));
    }

    private String write(Path target, String saved, boolean own, String digestBefore) throws IOException {
        boolean exists = Files.exists(target);
        if (own && exists && !Digests.of(Script.read(target)).equals(digestBefore)) {
            app.dialogs().consent().require(target + " has been changed by another program since it was opened here.");
        }
        if (exists && saved.contains(Redaction.REMOVED)) {
            app.dialogs()
                    .consent()
                    .require("Secrets were left out of this text when Forager last closed, and " + target
                            + " may still have them.");
        }
        PendingFile.write(target, saved.getBytes(UTF_8));
        return Digests.of(saved);
    }
}
