package forager.ui.jobs;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.mouseOnly;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNullElse;

import atlantafx.base.theme.Styles;
import forager.core.job.Outcome;
import forager.core.job.Quantities;
import forager.ui.common.Jobs;
import forager.ui.common.TaskView;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/**
 * Says that a form's job, or any long one, has ended. A failure or a warning stays until it is dismissed. Any other notice goes soon after it
 * has been seen, or when the next one comes. While the window is not focused, the last one is in the title too.
 */
public final class Notice extends VBox {
    private static final Duration LONG = Duration.ofSeconds(15);
    private static final int MAX_SHOWN = 4;

    private final Stage stage;
    private final String title;
    private final PauseTransition stay = new PauseTransition(javafx.util.Duration.seconds(20));
    private Node passing = new Region();

    public Notice(Jobs jobs, Stage stage) {
        this.stage = stage;
        this.title = stage.getTitle();
        setId("notice");
        setMaxSize(520, USE_PREF_SIZE);
        StackPane.setAlignment(this, Pos.BOTTOM_RIGHT);
        StackPane.setMargin(this, new Insets(16));
        stay.setOnFinished(event -> dismissPassing());
        stage.focusedProperty().subscribe((before, now) -> fadeIfSeen());
        hoverProperty().subscribe((before, now) -> fadeIfSeen());
        jobs.lastEnded().subscribe((before, now) -> now.ifPresent(this::tellIfLong));
    }

    private void tellIfLong(Jobs.Entry entry) {
        Outcome<?> outcome = entry.job().outcome().join();
        if (entry.time().compareTo(LONG) >= 0 && !(outcome instanceof Outcome.Cancelled)) {
            boolean done = outcome instanceof Outcome.Done;
            passing = show(
                    (done ? "Done" : "Failed") + " after " + Quantities.time(entry.time()) + ": "
                            + entry.job().name(),
                    done ? Styles.SUCCESS : Styles.DANGER,
                    List.of());
        }
    }

    public void showEnding(TaskView.Ending ending, Optional<Runnable> details) {
        boolean warns = ending.notes() > 0;
        Stream<TaskView.NextStep> more = details.stream()
                .map(open -> new TaskView.NextStep(
                        "job-details", warns ? "Read " + Quantities.count(ending.notes(), "note") : "Details", open));
        Node card = show(
                ending.summary(),
                warns ? Styles.WARNING : Styles.SUCCESS,
                Stream.concat(ending.next().stream(), more).toList());
        if (!warns) {
            passing = card;
        }
    }

    public void showFailure(String text, Optional<Runnable> details) {
        show(
                text,
                Styles.DANGER,
                details.stream()
                        .map(open -> new TaskView.NextStep("job-details", "Back to the form", open))
                        .toList());
    }

    /** As the last notice's first button would, for the keyboard. One that has none is dismissed. */
    public void follow() {
        if (!getChildren().isEmpty()) {
            Node last = getChildren().get(getChildren().size() - 1);
            ((Button) requireNonNullElse(last.lookup(".notice-action"), last.lookup(".icon-only"))).fire();
        }
    }

    public void dismissPassing() {
        getChildren().remove(passing);
    }

    private Node show(String text, String style, List<TaskView.NextStep> steps) {
        dismissPassing();
        VBox card = new VBox();
        Runnable dismiss = () -> getChildren().remove(card);
        Node icon = styled(
                new FontIcon(style.equals(Styles.SUCCESS) ? Feather.CHECK_CIRCLE : Feather.ALERT_TRIANGLE), style);
        card.getChildren()
                .add(row(icon, paragraph(text), spacer(), mouseOnly(iconButton(Feather.X, "Dismiss", dismiss))));
        if (!steps.isEmpty()) {
            card.getChildren()
                    .add(row(steps.stream()
                            .map(step -> mouseOnly(button(
                                    step.id(),
                                    step.title(),
                                    () -> {
                                        dismiss.run();
                                        step.action().run();
                                    },
                                    Styles.SMALL,
                                    "notice-action")))
                            .toArray(Node[]::new)));
            styled(card.lookup(".notice-action"), Styles.ACCENT);
        }
        getChildren().add(card);
        getChildren().remove(0, Math.max(0, getChildren().size() - MAX_SHOWN));
        stage.setTitle(text + " – " + title);
        fadeIfSeen();
        return card;
    }

    private void fadeIfSeen() {
        stay.stop();
        if (stage.isFocused()) {
            stage.setTitle(title);
            if (!isHover()) {
                stay.playFromStart();
            }
        }
    }
}
