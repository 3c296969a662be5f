package forager.ui.pipeline;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.flow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.problem;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.runButton;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.secretField;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import forager.app.Settings;
import forager.feature.pipeline.Pipeline;
import forager.feature.pipeline.Schedule;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import forager.ui.common.ViewContext;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** Reads a pipeline's file, and shows it. */
public final class PipelineView extends StackPane {
    private final AsyncState<Pipeline> opened;

    private final Path file;
    private final AppContext app;
    private Scope pageScope;

    public PipelineView(Path file, ViewContext context, BiFunction<Scope, Pipeline, PipelineViewModel> models) {
        this.file = file;
        this.app = context.app();
        this.opened = context.scope().state(JobKind.MINOR);
        this.pageScope = context.scope().child();
        opened.state().subscribe((before, now) -> pageScope = pageScope.renew());
        getChildren().add(new AsyncPane<>(opened, pipeline -> page(models.apply(pageScope, pipeline))));
        opened.start("Reading " + file.getFileName(), progress -> Pipeline.read(file));
    }

    private void repeat(Duration pause, Runnable tick) {
        Timeline timer =
                new Timeline(new KeyFrame(javafx.util.Duration.millis((double) pause.toMillis()), event -> tick.run()));
        timer.setCycleCount(Animation.INDEFINITE);
        timer.play();
        pageScope.onClose(timer::stop);
    }

    private Node page(PipelineViewModel model) {
        repeat(PipelineViewModel.SCHEDULE_PAUSE, model::keepSchedule);
        // Another process may be running slices too.
        repeat(Duration.ofSeconds(1), () -> {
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
        Label title = label(model.pipeline.name(), Styles.TITLE_4);
        Label badge = label(schedules.isEmpty() ? "no schedule" : schedules, "badge");
        ColumnPane page = new ColumnPane("page");
        page.add(
                row(title, badge, muted(String.valueOf(file.getFileName())), spacer(), reload),
                choices(model),
                range(model),
                halt(model),
                message(model.run.text(), Styles.TEXT_BOLD),
                problem(model.run.problem()),
                problem(model.problem),
                growing(new HBox(14, new CalendarView(model), growing(new SliceView(model)))));
        model.pipeline.notes().forEach(note -> page.getChildren().add(1, paragraph(note, "banner")));
        ScrollPane pane = scrolling(page);
        pane.setFitToHeight(true);
        return pane;
    }

    private Node choices(PipelineViewModel model) {
        Settings settings = app.settings().get();
        List<String> connections =
                new ArrayList<>(List.of(app.workbench().local().name()));
        settings.connections().forEach(saved -> connections.add(saved.name()));
        List<String> entries =
                settings.storage().stream().map(StorageEntry::name).toList();
        FlowPane bar = flow();
        List<Node> fields = bar.getChildren();
        PipelineChoices choices = model.choices;
        choices.clusters.forEach(
                (name, value) -> fields.add(labelled(name, choice("service-" + name, connections, value))));
        choices.accounts.forEach(
                (name, value) -> fields.add(labelled(name, choice("service-" + name, entries, value))));
        choices.parameters.forEach((name, value) -> fields.add(labelled(name, parameter(model.pipeline, name, value))));
        if (!model.pipeline.isScheduled()) {
            fields.add(labelled("A slice every", field("every", choices.every, "day, 6 hours")));
        }
        return disabledIf(model.run.running(), bar);
    }

    private static Node parameter(Pipeline pipeline, String name, StringProperty value) {
        String id = "parameter-" + name;
        if (pipeline.isSecure(name)) {
            return secretField(id, value, pipeline.needsValue(name) ? "" : "set in the pipeline's files");
        }
        String preset = requireNonNull(pipeline.parameters().get(name)).orElse("");
        return field(id, value, pipeline.triggered().containsKey(name) ? "set for each slice" : preset);
    }

    private static Node halt(PipelineViewModel model) {
        String advice = " Check what it has written. Then run that slice again, or call it done.";
        Label text = message(
                model.halt.map(
                        halt -> halt.map(found -> found.explanation() + advice).orElse("")),
                "banner");
        Button show = button("show-halt", "Show its day", model::showHalt, Styles.SMALL);
        Button accept = button("accept-halt", "Call it done…", model::acceptHalt, Styles.SMALL);
        Node line = named("halt", row(growing(text), show, disabledIf(model.run.running(), accept)));
        return shownIf(model.halt.map(Optional::isPresent), line);
    }

    private static Node range(PipelineViewModel model) {
        Button run = runButton("backfill", "Run the range", Feather.PLAY, model::backfill, model.run);
        TextField from = field("from", model.from, "");
        TextField to = field("to", model.to, "");
        from.disableProperty().bind(model.scheduled);
        Stream.of(from, to).forEach(field -> field.setPrefColumnCount(11));
        CheckBox keep = checkBox("keep-schedule", "Keep the schedule", model.scheduled);
        keep.setTooltip(
                new Tooltip("While this tab is open, runs each slice from the range's start on when it is due."));
        CheckBox again = checkBox("again", "Also what is done", model.again);
        return flow(labelled("From (UTC)", from), labelled("to before", to), run, again, keep);
    }
}
