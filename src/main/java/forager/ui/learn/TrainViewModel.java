package forager.ui.learn;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.NotWritableException;
import forager.engine.Table;
import forager.feature.learn.Learner;
import forager.feature.learn.ModelFile;
import forager.feature.learn.ModelStore;
import forager.feature.learn.TooManyRowsException;
import forager.feature.learn.TrainRequest;
import forager.feature.learn.Trainer;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.pack.TaskKind;
import forager.feature.sample.Draw;
import forager.feature.sample.Sample;
import forager.feature.sample.SampleDesign;
import forager.feature.sample.SampleStream;
import forager.feature.sample.Sampler;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.DialogService;
import forager.ui.common.JobKind;
import forager.ui.common.Milestone;
import forager.ui.common.Scope;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The form for a new model, and the runs so far. */
public final class TrainViewModel {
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

    private final AsyncState<Table> description;
    private Optional<TrainRequest> last = Optional.empty();
    private final Scope scope;
    private final ConnectionContext connection;
    private final DialogService dialogs;
    private final Supplier<Trainer> trainer;
    private final ModelStore store;

    /** For an analyst who may not write a sample on the cluster. */
    public record OnLocal(SampleStream stream, Supplier<Trainer> trainer, Runnable tablesChanged) {}

    private final OnLocal onLocal;

    public TrainViewModel(
            Scope scope,
            ConnectionContext connection,
            DialogService dialogs,
            Supplier<Trainer> trainer,
            OnLocal onLocal,
            ModelStore store,
            Packs packs) {
        this.scope = scope;
        this.connection = connection;
        this.dialogs = dialogs;
        this.trainer = trainer;
        this.onLocal = onLocal;
        this.store = store;

        this.packs = packs;
        this.training = scope.state(JobKind.LASTING);
        this.runs = scope.state(JobKind.MINOR);
        this.description = scope.state(JobKind.MINOR);
        description.state().subscribe(state -> adopt(description.value()));
        table.subscribe((before, now) -> describe());
        target.subscribe((before, now) -> guessTask());
        training.whenDone(model -> {
            listRuns();
            connection.reach(Milestone.TRAIN);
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
                    connection.inSession(session -> session.catalog().get(TableName.parse(typed))));
        } else {
            description.reset();
        }
    }

    private void adopt(Optional<Table> described) {
        columns.setAll(described.stream()
                .flatMap(each -> each.allColumns().stream())
                .map(Column::name)
                .toList());
        target.set("");
        String withheld =
                described.map(each -> String.join(", ", each.withheld())).orElse("");
        found.set(withheld.isEmpty() ? "" : "Never features: " + withheld + ".");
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
        runs.start("Listing the models", progress -> store.all());
    }

    void openFiles(Consumer<ModelFile> whenRead) {
        for (Path path : dialogs.files("The model to open")) {
            scope.runMinor("Open " + path.getFileName(), progress -> ModelFile.read(path), whenRead);
        }
    }

    /** The sample that a pack's tasks learn from, in the database where the pack was last used. */
    TableName sampleOf(Pack pack) {
        return new Sampler(connection.warehouse())
                .defaultTable(pack, connection.databaseOf(pack).get());
    }

    void startFromForm() {
        try {
            TableName name = TableName.parse(table.get());
            if (target.get() == null || target.get().isEmpty()) {
                throw new BadRequest(
                        description.failure().map(Failure::getMessage).orElse("Choose the column to predict."));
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
        training.start("Train " + request.target(), progress -> trainer.get().train(request, progress));
    }

    /** For a table that is too large: draws a sample that fits, and learns from that. */
    void sampleAndStart(TooManyRowsException refusal) {
        TrainRequest request = last.orElseThrow();
        OptionalLong size = OptionalLong.of(refusal.rowsThatFit());
        var design = new SampleDesign(Draw.parse("1", "1"), size, List.of(), Optional.empty(), /* stratified= */ false);
        Sampler sampler = new Sampler(connection.warehouse());
        TableName sample = sampler.defaultTable(refusal.table());
        training.start("Sample and train " + request.target(), progress -> {
            Sample drawn = Sample.ofTable(refusal.table(), packs.commonFragments(), design);
            try {
                sampler.draw(drawn, sample, dialogs.consent(), progress);
            } catch (NotWritableException e) {
                progress.warn("You may not create " + sample + " on the cluster, so the sample is on Local.");
                onLocal.stream().toLocal(drawn, sample, dialogs.consent(), progress);
                scope.publish(onLocal.tablesChanged());
                return onLocal.trainer().get().train(request.on(sample), progress);
            }
            scope.publish(connection::tablesChanged);
            return trainer.get().train(request.on(sample), progress);
        });
    }

    void delete(List<ModelFile> chosen) {
        Scope.Action deleting = () -> {
            for (ModelFile model : chosen) {
                store.delete(model);
            }
        };
        String titles = Quantities.some(
                chosen.stream().map(model -> model.card().title()).toList());
        dialogs.confirm(
                "Delete " + Quantities.count(chosen.size(), "model") + "?",
                "This deletes " + titles + ". Copies that you have saved stay.",
                "Delete",
                () -> scope.inBackground("Deleting models", deleting, this::listRuns));
    }
}
