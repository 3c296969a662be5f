package forager.ui.learn;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Table;
import forager.feature.learn.Learner;
import forager.feature.learn.ModelFile;
import forager.feature.learn.TooManyRowsException;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.pack.TaskKind;
import forager.feature.sample.Draw;
import forager.feature.sample.SampleDesign;
import forager.feature.sample.Sampler;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Milestone;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The form for a new model, and the runs so far. */
public final class TrainViewModel {
    final ConnectionContext site;
    final Packs packs;
    final StringProperty table = new SimpleStringProperty("");
    final ObservableList<String> columns = FXCollections.observableArrayList();
    final StringProperty target = new SimpleStringProperty("");
    final ObjectProperty<TaskKind> task = new SimpleObjectProperty<>(TaskKind.BINARY);
    final ObjectProperty<Learner> learner = new SimpleObjectProperty<>(Learner.TREES);
    final ObservableList<String> excluded = FXCollections.observableArrayList();
    final StringProperty only = new SimpleStringProperty("");
    final StringProperty seed = new SimpleStringProperty("1");
    final StringProperty problem = new SimpleStringProperty("");
    /** What the form knows of the table that is typed. */
    final StringProperty found = new SimpleStringProperty("");

    final AsyncState<ModelFile> training;
    final AsyncState<List<ModelFile>> runs;

    private final AppContext app;
    private final AsyncState<Table> description;
    private Optional<TrainRequest> last = Optional.empty();

    public TrainViewModel(ConnectionContext site, Packs packs) {
        this.site = site;
        this.app = site.app();
        this.packs = packs;
        this.training = AsyncState.major(app.jobs());
        this.runs = AsyncState.minor(app.jobs());
        this.description = AsyncState.minor(app.jobs());
        description.state().subscribe(state -> adopt(description.value()));
        table.subscribe((before, now) -> describe());
        target.subscribe((before, now) -> guessTask());
        training.whenDone(model -> {
            listRuns();
            Milestone.TRAIN.reach(site.app());
        });
        listRuns();
    }

    public void useTable(TableName name) {
        table.set(name.toString());
    }

    /** A half-typed name is no error. Pressing Train explains what is wrong with one. */
    private void describe() {
        String typed = table.get().strip();
        if (typed.matches("\\w+\\.\\w+")) {
            description.start(
                    "Describing " + typed,
                    site.inSession(session -> session.catalog().get(TableName.parse(typed))));
        } else {
            description.show(new AsyncState.Idle<>());
        }
    }

    private void adopt(Optional<Table> described) {
        columns.setAll(described.stream()
                .flatMap(each -> each.allColumns().stream())
                .map(Column::name)
                .toList());
        target.set("");
        found.set(described
                .map(Table::withheld)
                .filter(names -> !names.isEmpty())
                .map(names -> "Never features: " + String.join(", ", names) + ".")
                .orElse(""));
    }

    private void guessTask() {
        description.value().stream()
                .flatMap(each -> each.allColumns().stream())
                .filter(column -> column.name().equals(target.get()))
                .map(Column::kind)
                .forEach(kind -> task.set(
                        switch (kind) {
                            case FLOAT, DOUBLE, DECIMAL -> TaskKind.REGRESSION;
                            case BOOLEAN -> TaskKind.BINARY;
                            case TEXT -> task.get() == TaskKind.REGRESSION ? TaskKind.MULTICLASS : task.get();
                            default -> task.get();
                        }));
    }

    void listRuns() {
        runs.start("Listing the models", progress -> app.workbench().runs().all());
    }

    /** The sample that a pack's tasks learn from, in the database where the pack was last used. */
    TableName sampleOf(Pack pack) {
        return new TableName(site.databaseOf(pack).get(), pack.sampleRecipe().table());
    }

    void startFromForm() {
        try {
            TableName name = TableName.parse(table.get());
            if (target.get() == null || target.get().isEmpty()) {
                throw new BadRequest(
                        description.state().get() instanceof AsyncState.Failed<?> failed
                                ? failed.failure().getMessage()
                                : "Choose the column to predict.");
            }
            start(new TrainRequest(
                    name.toString(),
                    target.get(),
                    task.get(),
                    learner.get(),
                    List.copyOf(excluded),
                    only.get().strip(),
                    Draw.parse("1", seed.get()).seed()));
        } catch (BadRequest e) {
            problem.set(e.getMessage());
        }
    }

    public void start(TrainRequest request) {
        if (training.running().get()) {
            problem.set("One model is being trained. Wait for it, or cancel it.");
            return;
        }
        problem.set("");
        last = Optional.of(request);
        training.start(
                "Train " + request.target(),
                progress -> app.workbench().trainer(site.connection()).train(request, progress));
    }

    /** Takes up the offer for a table that is too large: draws a sample that fits, and learns from that. */
    void sampleAndStart(TooManyRowsException refusal) {
        TrainRequest request = last.orElseThrow();
        SampleDesign design = new SampleDesign(
                Draw.parse("1", "1"), OptionalLong.of(refusal.rowsThatFit()), List.of(), Optional.empty(), false);
        training.start("Sample and train " + request.target(), progress -> {
            TableName sample = new Sampler(site.warehouse())
                    .sampleTable(
                            refusal.table(),
                            packs.commonFragments(),
                            design,
                            Sampler.defaultTable(refusal.table()),
                            app.dialogs().consent(),
                            progress)
                    .table();
            app.jobs().publish(site::tablesChanged);
            return app.workbench().trainer(site.connection()).train(request.on(sample), progress);
        });
    }

    void delete(List<ModelFile> chosen) {
        app.dialogs()
                .confirm(
                        "Delete " + Quantities.count(chosen.size(), "model") + "?",
                        "This deletes "
                                + Quantities.some(chosen.stream()
                                        .map(model -> model.card().title())
                                        .toList()) + ". Copies that you have saved stay.",
                        "Delete",
                        () -> app.runMinor(
                                "Deleting models",
                                progress -> {
                                    for (ModelFile model : chosen) {
                                        app.workbench().runs().delete(model);
                                    }
                                    return true;
                                },
                                done -> listRuns()));
    }
}
