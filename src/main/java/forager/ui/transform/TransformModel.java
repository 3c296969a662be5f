package forager.ui.transform;

import static java.util.Objects.requireNonNull;

import forager.job.BadRequest;
import forager.job.Failure;
import forager.pack.Packs;
import forager.script.Script;
import forager.script.TableName;
import forager.transform.Transform;
import forager.transform.Transformer;
import forager.ui.answer.Answer;
import forager.ui.answer.Fetching;
import forager.ui.common.Desk;
import forager.ui.common.Request;
import forager.ui.common.Screens;
import forager.ui.common.Site;
import forager.ui.export.ExportModel;
import forager.ui.export.Exportable;
import forager.warehouse.GeneratedData;
import forager.warehouse.Session;
import forager.workspace.Examples;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Choosing a script reads its comments, and runs nothing. */
public final class TransformModel {
    private static final int ROW_LIMIT = 1_000_000;
    private static final String PYTHON_PREFERENCE = "python";

    sealed interface Outcome {}

    record Tried(Transformer.Trial trial) implements Outcome {}

    record Fetched(Answer answer) implements Outcome {}

    record Written(TableName table, long rows) implements Outcome {}

    final Site site;
    final StringProperty source = new SimpleStringProperty("");
    final StringProperty script = new SimpleStringProperty("");
    final StringProperty inputs = new SimpleStringProperty("");
    final StringProperty outputs = new SimpleStringProperty("");
    final StringProperty python;
    final StringProperty clusterPython;
    /** Empty for a result. */
    final StringProperty table = new SimpleStringProperty("");

    final Request<Outcome> job;
    final ExportModel export;

    private final Desk desk;
    private final List<Answer> held = new ArrayList<>();
    private boolean lastWasTrial;
    private boolean closed;

    public TransformModel(Site site, Screens screens) {
        this.site = site;
        this.desk = site.desk();
        this.job = Request.major(desk.jobs());
        this.export = new ExportModel(desk, screens::localTablesChanged);
        this.python = new SimpleStringProperty(
                desk.settings().get().preference(PYTHON_PREFERENCE).orElse(Transform.PYTHON));
        this.clusterPython = new SimpleStringProperty(
                desk.settings().get().preference(clusterPreference()).orElse(Transform.CLUSTER_PYTHON));
        job.whenDone(outcome -> {
            if (outcome instanceof Written) {
                site.tablesChanged();
            }
        });
        job.state().subscribe((before, now) -> release());
        export.job().running().subscribe((before, now) -> release());
    }

    private String clusterPreference() {
        return PYTHON_PREFERENCE + "/" + site.warehouse().name();
    }

    public void useTable(TableName name) {
        source.set(name.toString());
    }

    void chooseScript() {
        desk.questions().files("The Python script").stream().findFirst().ifPresent(this::useScript);
    }

    private void useScript(Path file) {
        desk.runMinor("Reading " + file.getFileName(), progress -> Transform.Declared.in(file), declared -> {
            script.set(file.toString());
            if (!declared.inputs().isEmpty() || !declared.outputs().isEmpty()) {
                inputs.set(declared.inputs());
            }
            if (!declared.outputs().isEmpty()) {
                outputs.set(declared.outputs());
            }
        });
    }

    void useExample(String name) {
        Path folder = desk.workbench().examplesFolder();
        desk.runMinor(
                "Copying the examples",
                progress -> {
                    Examples.copyTo(folder);
                    return name.equals(Examples.GREAT_CIRCLE)
                            ? ""
                            : Script.read(folder.resolve(site.isLocal() ? "visits.sql" : "visits.hql"));
                },
                query -> {
                    source.set(
                            query.isEmpty()
                                    ? site.databaseOf(Packs.WALKTHROUGH).orElse(GeneratedData.DATABASE) + ".trip"
                                    : query.strip());
                    useScript(folder.resolve(name));
                });
    }

    void again() {
        start(lastWasTrial);
    }

    void start(boolean trial) {
        lastWasTrial = trial;
        Transform transform;
        Optional<TableName> target;
        try {
            if (script.get().isBlank()) {
                throw new BadRequest("Choose a Python script.");
            }
            transform = Transform.of(
                    source.get(),
                    inputs.get(),
                    Path.of(script.get().strip()),
                    outputs.get(),
                    python.get(),
                    clusterPython.get());
            target = Optional.of(table.get())
                    .filter(name -> !trial && !name.isBlank())
                    .map(TableName::parse);
        } catch (BadRequest | InvalidPathException e) {
            job.show(new Request.Failed<>(Failure.from(e)));
            return;
        }
        desk.prefer(PYTHON_PREFERENCE, transform.python());
        desk.prefer(clusterPreference(), transform.clusterPython());
        Transformer transformer = desk.workbench()
                .transformer(site.connection(), () -> desk.workbench().storageOf(site.connection()));
        job.start((trial ? "Try " : "Run ") + transform.scriptName(), progress -> {
            if (trial) {
                return new Tried(transformer.tryOut(transform, Transformer.TRIAL_TIME, progress));
            }
            return target.isPresent()
                    ? new Written(
                            target.get(),
                            transformer.write(
                                    transform, target.get(), desk.questions().consent(), progress))
                    : new Fetched(transformer.run(transform, progress, this::fetch));
        });
    }

    private Answer fetch(Session session, String query) {
        AtomicReference<Answer> made = new AtomicReference<>();
        new Fetching(
                        desk,
                        ROW_LIMIT,
                        store -> made.updateAndGet(
                                none -> new Answer("", query, "", false, store, new SimpleBooleanProperty(true))),
                        held::add)
                .run(session, query);
        return requireNonNull(made.get());
    }

    /** The script is not run a second time for it. */
    Exportable exportable(Answer answer) {
        String typed = source.get().strip();
        Optional<TableName> table = typed.matches("[A-Za-z]\\w{0,127}\\.[A-Za-z]\\w{0,127}")
                ? Optional.of(TableName.parse(typed))
                : Optional.empty();
        return Exportable.rows(
                site,
                new TableName(table.map(TableName::database).orElse("transformed"), "transformed"),
                table,
                progress -> answer.store().source(answer.store().columns(), progress));
    }

    void close() {
        closed = true;
        job.cancel();
        release();
    }

    /** Frees the rows that are no longer shown, unless something may be reading them. */
    private void release() {
        List<Answer> freed = held.stream()
                .filter(answer -> closed || !job.value().equals(Optional.of(new Fetched(answer))))
                .toList();
        if (!freed.isEmpty() && !job.running().get() && !export.job().running().get()) {
            held.removeAll(freed);
            Answer.release(desk, freed);
        }
    }
}
