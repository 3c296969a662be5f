package forager.ui.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.app.Drafts;
import forager.app.SavedQueries;
import forager.core.home.Digests;
import forager.core.home.PendingFile;
import forager.core.sql.Redaction;
import forager.core.sql.Script;
import forager.core.sql.ScriptRun;
import forager.engine.Warehouse;
import forager.feature.editor.Syntax;
import forager.ui.common.CoalescingWorker;
import forager.ui.common.DialogService;
import forager.ui.common.Scope;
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
public final class DocumentViewModel {
    private static final int MAX_FIELDS = 100;

    final StringProperty text = new SimpleStringProperty("");
    final StringProperty title = new SimpleStringProperty("");
    final ObjectProperty<Syntax> syntax;
    /** Whether closing the tab would lose anything. */
    final BooleanProperty unsaved = new SimpleBooleanProperty();

    /** The variables in the text, and those that a run has found undefined in the files that it includes. */
    final ObservableList<String> variables = FXCollections.observableArrayList();

    private final Set<String> undefinedInIncludes = new LinkedHashSet<>();
    private final String id;
    private final Map<String, StringProperty> values = new HashMap<>();
    /** An empty one deletes the draft. */
    private final CoalescingWorker<Optional<Drafts.Draft>> storing;

    private final CoalescingWorker<String> reading;
    private Optional<Path> file;
    private String savedDigest;
    private boolean closed;
    private final Scope scope;
    private final DialogService dialogs;
    private final Warehouse warehouse;

    public DocumentViewModel(
            Scope scope, DialogService dialogs, Warehouse warehouse, Drafts drafts, Drafts.Draft draft) {
        this.scope = scope;
        this.dialogs = dialogs;
        this.warehouse = warehouse;

        this.id = draft.id();
        this.file = draft.file().isEmpty() ? Optional.empty() : Optional.of(Path.of(draft.file()));
        this.savedDigest = draft.savedDigest();
        this.syntax = new SimpleObjectProperty<>(Syntax.of("", warehouse.dialect()));

        this.storing = new CoalescingWorker<>(scope, "Storing the query", stored -> {
            if (stored.isPresent()) {
                drafts.save(stored.get());
            } else {
                drafts.delete(id);
            }
        });
        this.reading = new CoalescingWorker<>(scope, "Colouring the query", typed -> {
            Syntax read = Syntax.of(typed, warehouse.dialect());
            String digest = Digests.of(typed);
            scope.publish(() -> {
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

    void addVariable(String variable) {
        if (variable.matches("hive(var|conf):.+") && !variables.contains(variable)) {
            undefinedInIncludes.add(variable);
            listVariables();
        }
    }

    private void listVariables() {
        List<String> names = Stream.concat(
                        syntax.get().variables().stream().limit(MAX_FIELDS), undefinedInIncludes.stream())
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

    /** The values that are filled in. That of a Hive setting, whose name has a dot, is used only while it has a field. */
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
            String path = file.map(Path::toString).orElse("");
            storing.offer(Optional.of(
                    new Drafts.Draft(id, warehouse.name(), title.get(), text.get(), path, savedDigest, values())));
        }
    }

    public void rename(String name) {
        title.set(name);
    }

    public Drafts.Draft draftFor(String connection) {
        return new Drafts.Draft(
                id,
                connection,
                title.get(),
                text.get(),
                file.map(Path::toString).orElse(""),
                savedDigest,
                values());
    }

    public boolean isOf(Path script) {
        return file.map(Path::normalize).equals(Optional.of(script.normalize()));
    }

    /** Shows what the file now holds, unless that would lose edits. */
    public void reload(String now) {
        if (!unsaved.get() && !now.equals(text.get())) {
            savedDigest = Digests.of(now);
            text.set(now);
        }
    }

    void discard() {
        closed = true;
        storing.offer(Optional.empty());
    }

    void save() {
        file.ifPresentOrElse(own -> saveTo(own, Optional.of(savedDigest), () -> {}), this::saveAs);
    }

    void saveAs() {
        dialogs.fileToSave(stem(), "hql", "sql").ifPresent(chosen -> saveTo(chosen, Optional.empty(), () -> {}));
    }

    /** As one of the user's saved queries. */
    void saveAmong(SavedQueries queries, String name, Runnable whenSaved) {
        scope.runMinor(
                "Save " + name,
                progress -> queries.fileFor(name, dialogs.consent()),
                target -> saveTo(target, Optional.empty(), whenSaved));
    }

    /** The title without a file's extension. */
    String stem() {
        return title.get().replaceFirst("\\.\\w+$", "");
    }

    /** @param expected the digest of what the file should hold now, if that is known */
    private void saveTo(Path target, Optional<String> expected, Runnable whenSaved) {
        String saved = text.get();
        scope.runMinor("Save " + target.getFileName(), progress -> write(target, saved, expected), digest -> {
            file = Optional.of(target.toAbsolutePath());
            savedDigest = digest;
            title.set(String.valueOf(target.getFileName()));
            reading.offer(text.get());
            store();
            whenSaved.run();
        });
    }

    private String write(Path target, String saved, Optional<String> expected) throws IOException {
        boolean exists = Files.exists(target);
        if (exists && expected.isPresent() && !expected.get().equals(Digests.of(Script.read(target)))) {
            dialogs.consent().require(target + " has been changed by another program since it was opened here.");
        }
        if (exists && saved.contains(Redaction.REMOVED)) {
            dialogs.consent()
                    .require("Secrets were left out of this text when Forager last closed, and " + target
                            + " may still have them.");
        }
        PendingFile.write(target, saved.getBytes(UTF_8));
        return Digests.of(saved);
    }
}
