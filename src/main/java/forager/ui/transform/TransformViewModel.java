package forager.ui.transform;

import static java.util.Objects.requireNonNull;

import forager.core.home.Examples;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.sql.Script;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.feature.pack.Packs;
import forager.feature.transform.Transform;
import forager.feature.transform.Transformer;
import forager.tables.GeneratedData;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Navigator;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import forager.ui.result.ResultFetcher;
import forager.ui.result.StatementResult;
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
public final class TransformViewModel {
    private static final int ROW_LIMIT = 1_000_000;
    private static final String PYTHON_PREFERENCE = "python";

    sealed interface Outcome {}

    record Tried(Transformer.Trial trial) implements Outcome {}

    record Fetched(StatementResult answer) implements Outcome {}

    record Written(TableName table, long rows) implements Outcome {}

    final ConnectionContext site;
    final StringProperty source = new SimpleStringProperty("");
    final StringProperty script = new SimpleStringProperty("");
    final StringProperty inputs = new SimpleStringProperty("");
    final StringProperty outputs = new SimpleStringProperty("");
    final StringProperty python;
    final StringProperty clusterPython;
    /** Empty for a result. */
    final StringProperty table = new SimpleStringProperty("");

    final AsyncState<Outcome> job;
    final ExportViewModel export;

    private final AppContext app;
    private final List<StatementResult> held = new ArrayList<>();
    private boolean lastWasTrial;
    private boolean closed;

    public TransformViewModel(ConnectionContext site, Navigator navigator) {
        this.site = site;
        this.app = site.app();
        this.job = AsyncState.major(app.jobs());
        this.export = new ExportViewModel(app, navigator::localTablesChanged);
        this.python = new SimpleStringProperty(
                app.settings().get().preference(PYTHON_PREFERENCE).orElse(Transform.PYTHON));
        this.clusterPython = new SimpleStringProperty(
                app.settings().get().preference(clusterPreference()).orElse(Transform.CLUSTER_PYTHON));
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
        app.dialogs().files("The Python script").stream().findFirst().ifPresent(this::useScript);
    }

    private void useScript(Path file) {
        app.runMinor("Reading " + file.getFileName(), progress -> Transform.Declared.in(file), declared -> {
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
        Path folder = app.workbench().examplesFolder();
        app.runMinor(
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
            job.show(new AsyncState.Failed<>(Failure.from(e)));
            return;
        }
        app.prefer(PYTHON_PREFERENCE, transform.python());
        app.prefer(clusterPreference(), transform.clusterPython());
        Transformer transformer = app.workbench()
                .transformer(site.connection(), () -> app.workbench().storageOf(site.connection()));
        job.start((trial ? "Try " : "Run ") + transform.scriptName(), progress -> {
            if (trial) {
                return new Tried(transformer.tryOut(transform, Transformer.TRIAL_TIME, progress));
            }
            return target.isPresent()
                    ? new Written(
                            target.get(),
                            transformer.write(
                                    transform, target.get(), app.dialogs().consent(), progress))
                    : new Fetched(transformer.run(transform, progress, this::fetch));
        });
    }

    private StatementResult fetch(Session session, String query) {
        AtomicReference<StatementResult> made = new AtomicReference<>();
        new ResultFetcher(
                        app,
                        ROW_LIMIT,
                        store -> made.updateAndGet(none ->
                                new StatementResult("", query, "", false, store, new SimpleBooleanProperty(true))),
                        held::add)
                .run(session, query);
        return requireNonNull(made.get());
    }

    /** The script is not run a second time for it. */
    Exportable exportable(StatementResult answer) {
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
        List<StatementResult> freed = held.stream()
                .filter(answer -> closed || !job.value().equals(Optional.of(new Fetched(answer))))
                .toList();
        if (!freed.isEmpty() && !job.running().get() && !export.job().running().get()) {
            held.removeAll(freed);
            StatementResult.release(app, freed);
        }
    }
}
