package forager.ui.learn;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.checkList;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.segments;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.engine.MissingTableException;
import forager.feature.learn.Learner;
import forager.feature.learn.TooManyRowsException;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.TaskKind;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.Form;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class TrainView extends StackPane {
    private final TrainViewModel model;
    private final Navigator navigator;

    public TrainView(TrainViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        Form form = new Form();
        model.packs.all().stream()
                .filter(pack -> pack.sample().isPresent() && !pack.tasks().isEmpty())
                .forEach(pack -> form.add(
                        "The " + pack.name() + " sample",
                        pack.tasks().stream()
                                .map(task -> named(
                                        "task-" + task.name(),
                                        button(
                                                task.title(),
                                                Feather.ZAP,
                                                () -> model.start(TrainRequest.of(
                                                        task, model.sampleOf(pack), model.learner.get())))))
                                .toArray(Node[]::new)));
        form.add("Or any table", field("train-table", model.table, "DATABASE.TABLE"));
        ComboBox<String> target = choice("train-target", model.columns, model.target, Function.identity());
        target.setPrefWidth(200);
        form.add("Predict", target, segments(List.of(TaskKind.values()), model.task, kind -> switch (kind) {
            case BINARY -> "Two classes";
            case MULTICLASS -> "Several classes";
            case REGRESSION -> "A number";
        }));
        form.add(
                "Leave out",
                checkList("train-exclude", model.columns, model.excluded),
                labelled("Only rows with", field("train-only", model.only, "column=value")));
        form.message(model.found, Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        TextField seed = field("train-seed", model.seed, "");
        seed.setMaxWidth(70);
        Button start = named("start-train", button("Train", Feather.CPU, model::startFromForm, Styles.ACCENT));
        start.disableProperty().bind(model.training.running());
        form.add(
                "Learner",
                segments(
                        List.of(Learner.values()),
                        model.learner,
                        learner -> learner == Learner.TREES ? "Boosted trees" : "Linear"),
                labelled("Seed", seed),
                start);
        form.message(model.problem, Styles.DANGER, "problem");
        model.training.whenDone(navigator::model);
        StackPane outcome = new StackPane();
        Node usual = new AsyncPane<>(model.training, Region::new, trained -> new Region());
        model.training
                .state()
                .subscribe(state -> outcome.getChildren()
                        .setAll(
                                state instanceof AsyncState.Failed<?> failed
                                        ? offer(failed.failure()).orElse(usual)
                                        : usual));
        getChildren()
                .add(form.page(
                        "Train a model on " + model.site.title(),
                        "It learns from three quarters of the rows and is judged on the rest. Categories, missing values and scaling are seen to.",
                        new VBox(12, outcome, new RunsView(model, navigator))));
    }

    public TrainViewModel model() {
        return model;
    }

    private Optional<Node> offer(Failure failure) {
        if (failure instanceof TooManyRowsException large) {
            return Optional.of(Placeholders.empty(
                    Feather.FILTER,
                    "Too many rows for memory",
                    failure.getMessage().replaceFirst(" Sample it first.*", ""),
                    named(
                            "sample-and-train",
                            button(
                                    "Sample " + Quantities.count(large.rowsThatFit(), "row") + " and train on those",
                                    () -> model.sampleAndStart(large),
                                    Styles.ACCENT))));
        }
        return Optional.of(failure)
                .filter(MissingTableException.class::isInstance)
                .map(missing -> Placeholders.empty(
                        Feather.INBOX,
                        "No such table yet",
                        missing.getMessage(),
                        button("Draw a pack's sample", Feather.FILTER, () -> navigator.downsample(Optional.empty()))));
    }
}
