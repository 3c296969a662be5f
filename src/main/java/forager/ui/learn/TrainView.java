package forager.ui.learn;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.checkList;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.runButton;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.showOnly;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.engine.MissingTableException;
import forager.feature.learn.Learner;
import forager.feature.learn.TooManyRowsException;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.pack.TaskKind;
import forager.ui.common.AsyncPane;
import forager.ui.common.Form;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class TrainView extends StackPane {
    public final TrainViewModel model;
    private final ViewContext context;

    public TrainView(TrainViewModel model, ViewContext context) {
        this.model = model;
        this.context = context;
        Form form = new Form();
        for (Pack pack : model.packs.all()) {
            if (pack.sample().isPresent() && !pack.tasks().isEmpty()) {
                Stream<Node> tasks = pack.tasks().stream().map(task -> {
                    Runnable train =
                            () -> model.start(TrainRequest.of(task, model.sampleOf(pack), model.learner.get()));
                    return button("task-" + task.name(), task.title(), Feather.ZAP, train);
                });
                form.add("The " + pack.name() + " sample", tasks.toArray(Node[]::new));
            }
        }
        form.add("Or any table", field("train-table", model.table, "DATABASE.TABLE"));
        ComboBox<String> target = choice("train-target", model.columns, model.target);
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
        Button start = runButton("start-train", "Train", Feather.CPU, model::startFromForm, model.training);
        Node learners = segments(
                List.of(Learner.values()), model.learner, each -> each == Learner.TREES ? "Boosted trees" : "Linear");
        form.add("Learner", learners, labelled("Seed", seed), Form.submitOnEnter(form, start));
        form.problem(model.problem);
        model.training.whenDone(context.navigator()::model);
        StackPane outcome = new StackPane();
        Node usual = new AsyncPane<>(model.training, trained -> new Region());
        model.training
                .state()
                .subscribe(state -> showOnly(
                        outcome, model.training.failure().flatMap(this::remedy).orElse(usual)));
        String explanation =
                "It learns from three quarters of the rows and is scored on the rest. Categories, missing values and scaling are handled for you.";
        Node below = new VBox(12, outcome, new RunsView(model, context));
        getChildren().add(form.page("Train a model on " + context.connection().title(), explanation, below));
    }

    private Optional<Node> remedy(Failure failure) {
        if (failure instanceof TooManyRowsException large) {
            String offer = "Sample " + Quantities.count(large.rowsThatFit(), "row") + " and train on those";
            Button sample = button("sample-and-train", offer, () -> model.sampleAndStart(large), Styles.ACCENT);

            return Optional.of(
                    Placeholders.empty(Feather.FILTER, "Too many rows for memory", large.getMessage(), sample));
        }
        if (failure instanceof MissingTableException) {
            Button sample = button(
                    "Draw a pack's sample",
                    Feather.FILTER,
                    () -> context.navigator().downsample(model.packs.get(Packs.WALKTHROUGH)));
            return Optional.of(Placeholders.empty(Feather.INBOX, "No such table yet", failure.getMessage(), sample));
        }
        return Optional.empty();
    }
}
