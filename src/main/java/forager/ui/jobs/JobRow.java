package forager.ui.jobs;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.Timeline;
import forager.core.job.Vertex;
import forager.ui.common.AsyncState;
import forager.ui.common.Controls;
import forager.ui.common.DialogService;
import forager.ui.common.Jobs;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

final class JobRow extends VBox {
    private final Jobs.Entry entry;
    private final Job<?> job;
    private final Function<Job<?>, Optional<Runnable>> details;
    private final BooleanProperty hasDetails = new SimpleBooleanProperty();
    private final FontIcon icon = new FontIcon(Feather.LOADER);
    private final Label status = label("", Styles.TEXT_MUTED, "job-status");
    private final ProgressBar bar = styled(new ProgressBar(), Styles.SMALL, "job-bar");
    private final Label figures = label("", "job-figures");
    private final FlowPane vertices = styled(new FlowPane(), "vertices");
    private final BooleanProperty running = new SimpleBooleanProperty(true);
    private final BooleanProperty pausable = new SimpleBooleanProperty();
    private final BooleanProperty hasTimeline = new SimpleBooleanProperty();
    private final Button pause;
    private List<Vertex> shownVertices = List.of();

    JobRow(Jobs.Entry entry, DialogService dialogs, Function<Job<?>, Optional<Runnable>> details) {
        this.entry = entry;
        this.job = entry.job();
        this.details = details;
        Progress progress = job.progress();
        pause = linkButton("Pause", () -> progress.setPaused(!progress.isPaused()));
        status.setMaxWidth(Double.MAX_VALUE);
        status.setPrefWidth(0);
        figures.setMinWidth(USE_PREF_SIZE);
        HBox line = row(
                icon,
                label(job.name(), "job-name"),
                growing(status),
                shownIf(running, bar),
                figures,
                shownIf(pausable, pause),
                shownIf(running, button("Cancel", progress::cancel, Styles.FLAT, Styles.SMALL, "job-cancel")),
                shownIf(
                        hasDetails,
                        styled(linkButton("Show", () -> details.apply(job).ifPresent(Runnable::run)), "job-show")),
                shownIf(hasTimeline, linkButton("Timeline", () -> TimelineView.open(job, dialogs))),
                linkButton("Log", () -> LogView.open(job, dialogs)));
        getChildren().addAll(line, shownIf(Bindings.isNotEmpty(vertices.getChildren()), vertices));
        getStyleClass().add("job");
    }

    /** For the status line, where nothing takes the keyboard and the vertices have no room. */
    JobRow inOneLine() {
        getChildren().remove(vertices);
        lookupAll(".button").forEach(Controls::mouseOnly);
        return this;
    }

    void refresh() {
        hasDetails.set(details.apply(job).isPresent());
        if (!running.get()) {
            return;
        }
        if (job.outcome().isDone()) {
            showEnding(job.outcome().join());
            return;
        }
        Progress progress = job.progress();
        Progress.Status now = progress.status();
        String doing = progress.isCancelRequested() ? "Stopping…" : progress.isPaused() ? "Paused" : now.step();
        status.setText(doing + (now.detail().isEmpty() ? "" : " · " + now.detail()));
        bar.setProgress(now.fraction().orElse(ProgressBar.INDETERMINATE_PROGRESS));
        figures.setText((now.fraction().isPresent() ? (int) (now.fraction().getAsDouble() * 100) + "%" : "")
                + now.timeLeft()
                        .filter(left -> !progress.isPaused())
                        .map(left -> "  about " + Quantities.time(left) + " left")
                        .orElse(""));
        pausable.set(progress.isPausable());
        pause.setText(progress.isPaused() ? "Resume" : "Pause");
        if (!now.vertices().equals(shownVertices)) {
            shownVertices = now.vertices();
            vertices.getChildren()
                    .setAll(shownVertices.stream().map(JobRow::vertex).toList());
        }
    }

    private static Node vertex(Vertex vertex) {
        String tasks = vertex.completed() + " of " + (vertex.total() < 0 ? "?" : vertex.total())
                + (vertex.running() > 0 ? ", " + vertex.running() + " running" : "")
                + (vertex.failed() > 0 ? ", " + vertex.failed() + " failed" : "");
        return row(
                label(vertex.name(), Styles.TEXT_SMALL),
                styled(new ProgressBar(vertex.fraction()), Styles.SMALL, "vertex-bar"),
                label(tasks, Styles.TEXT_SMALL, Styles.TEXT_MUTED));
    }

    private void showEnding(Outcome<?> outcome) {
        running.set(false);
        pausable.set(false);
        hasTimeline.set(job.progress().timeline().spans().stream().anyMatch(Timeline.Span::vertex));
        vertices.getChildren().clear();
        figures.setText(Quantities.time(entry.time()));
        figures.getStyleClass().add(Styles.TEXT_MUTED);
        if (outcome instanceof Outcome.Failed<?> failed) {
            String why = failed.failure().getMessage().replaceAll("\\s+", " ");
            mark(Feather.ALERT_TRIANGLE, Styles.DANGER, why);
            return;
        }
        String warnings =
                AsyncState.warningsOf(job).findFirst().map(text -> ". " + text).orElse("");
        if (outcome instanceof Outcome.Cancelled) {
            mark(Feather.SLASH, Styles.WARNING, "Cancelled" + warnings);
        } else {
            mark(Feather.CHECK_CIRCLE, warnings.isEmpty() ? Styles.SUCCESS : Styles.WARNING, "Done" + warnings);
        }
    }

    private void mark(Ikon sign, String style, String text) {
        icon.setIconCode(sign);
        icon.getStyleClass().add(style);
        status.setText(text);
        status.setTooltip(new Tooltip(text));
    }
}
