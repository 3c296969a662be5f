package forager.ui.pipeline;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.secretField;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import forager.feature.pipeline.Pipeline;
import forager.feature.pipeline.Schedule;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Disposable;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Reads a pipeline's file, and shows it. */
public final class PipelineView extends StackPane implements Disposable {
    private final AsyncState<Pipeline> opened;

    private final Path file;
    private final Timeline schedule = new Timeline();
    private final Timeline refreshing = new Timeline();

    public PipelineView(ConnectionContext site, Path file) {

        this.file = file;
        this.opened = AsyncState.minor(site.app().jobs());
        opened.state().subscribe((before, now) -> dispose());
        getChildren()
                .add(new AsyncPane<>(opened, Region::new, pipeline -> page(new PipelineViewModel(site, pipeline))));
        opened.start("Reading " + file.getFileName(), progress -> Pipeline.read(file));
    }

    @Override
    public void dispose() {
        schedule.stop();
        refreshing.stop();
    }

    private static void repeat(Timeline timer, Duration pause, Runnable tick) {
        timer.getKeyFrames()
                .setAll(new KeyFrame(javafx.util.Duration.millis((double) pause.toMillis()), event -> tick.run()));
        timer.setCycleCount(Animation.INDEFINITE);
        timer.play();
    }

    private Node page(PipelineViewModel model) {
        repeat(schedule, PipelineViewModel.SCHEDULE_PAUSE, model::keepSchedule);
        // Another process may be running slices too.
        repeat(refreshing, Duration.ofSeconds(1), () -> {
            if (getScene() != null && getParent().isVisible()) {
                model.refresh();
            }
        });
        Button reload = iconButton(Feather.REFRESH_CW, "Read the files again", opened::retry);
        reload.disableProperty().bind(model.run.running().or(model.scheduled));
        String schedules = model.pipeline.activities().stream()
                .flatMap(activity -> activity.schedule().stream())
                .map(Schedule::toString)
                .distinct()
                .collect(joining(", "));
        VBox page = styled(
                new VBox(
                        row(
                                label(model.pipeline.name(), Styles.TITLE_4),
                                label(schedules.isEmpty() ? "no schedule" : schedules, "badge"),
                                label(String.valueOf(file.getFileName()), Styles.TEXT_MUTED),
                                spacer(),
                                reload),
                        choices(model),
                        range(model),
                        halt(model),
                        message(model.run.state().map(state -> model.run.value().orElse("")), Styles.TEXT_BOLD),
                        message(model.run.problem(), Styles.DANGER, "problem"),
                        message(model.problem, Styles.DANGER, "problem"),
                        growing(new HBox(14, new CalendarView(model), growing(new SliceView(model))))),
                "page");
        model.pipeline.notes().forEach(note -> page.getChildren().add(1, paragraph(note, "banner")));
        ScrollPane pane = scrolling(page);
        pane.setFitToHeight(true);
        return pane;
    }

    private static Node choices(PipelineViewModel model) {
        Choices choices = model.choices;
        List<Node> fields = new ArrayList<>();
        choices.clusters.forEach((name, value) -> fields.add(labelled(
                name,
                choice(
                        "service-" + name,
                        FXCollections.observableArrayList(choices.connectionNames()),
                        value,
                        each -> each))));
        choices.accounts.forEach((name, value) -> fields.add(labelled(
                name,
                choice(
                        "service-" + name,
                        FXCollections.observableArrayList(choices.storageNames()),
                        value,
                        each -> each))));
        choices.parameters.forEach((name, value) -> fields.add(labelled(name, parameter(model.pipeline, name, value))));
        if (!model.pipeline.isScheduled()) {
            fields.add(labelled("A slice every", field("every", choices.every, "day, 6 hours")));
        }
        FlowPane bar = styled(new FlowPane(fields.toArray(Node[]::new)), "parameters");
        bar.disableProperty().bind(model.run.running());
        return bar;
    }

    private static Node parameter(Pipeline pipeline, String name, StringProperty value) {
        String id = "parameter-" + name;
        if (pipeline.isSecure(name)) {
            return secretField(id, value, pipeline.needsValue(name) ? "" : "set in the pipeline's files");
        }
        return field(
                id,
                value,
                pipeline.triggered().containsKey(name)
                        ? "set for each slice"
                        : requireNonNull(pipeline.parameters().get(name)).orElse(""));
    }

    private static Node halt(PipelineViewModel model) {
        ObservableValue<String> text = model.halt.map(halt -> halt.map(found ->
                        found.explanation() + " Check what it has written. Then run that slice again, or call it done.")
                .orElse(""));
        Button accept = named("accept-halt", button("Call it done…", model::acceptHalt, Styles.SMALL));
        accept.disableProperty().bind(model.run.running());
        return shownIf(
                model.halt.map(Optional::isPresent),
                named(
                        "halt",
                        row(
                                growing(message(text, "banner")),
                                named("show-halt", button("Show its day", model::showHalt, Styles.SMALL)),
                                accept)));
    }

    private static Node range(PipelineViewModel model) {
        Button run = named("backfill", button("Run the range", Feather.PLAY, model::backfill, Styles.ACCENT));
        run.disableProperty().bind(model.run.running());
        TextField from = field("from", model.from, "");
        TextField to = field("to", model.to, "");
        from.disableProperty().bind(model.scheduled);
        Stream.of(from, to).forEach(field -> field.setPrefColumnCount(11));
        CheckBox keep = checkBox("keep-schedule", "Keep the schedule", model.scheduled);
        keep.setTooltip(
                new Tooltip("While this tab is open, runs each slice from the range's start on when it is due."));
        return styled(
                new FlowPane(
                        labelled("From (UTC)", from),
                        labelled("to before", to),
                        run,
                        checkBox("again", "Also what is done", model.again),
                        keep),
                "parameters");
    }
}
