package forager.ui.jobs;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.mouseOnly;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.job.Outcome;
import forager.core.job.Quantities;
import forager.ui.common.Jobs;
import forager.ui.common.TaskView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Says that a form's job, or any long one, has ended. While the window is not focused, the notice stays, and is in the title too. */
public final class Notice extends VBox {
    private static final Duration LONG = Duration.ofSeconds(15);

    private final Stage stage;
    private final String title;
    private final PauseTransition stay = new PauseTransition(javafx.util.Duration.seconds(20));
    /** A failure or a warning stays until it is dismissed. */
    private boolean lasting;

    public Notice(Jobs jobs, Stage stage) {
        this.stage = stage;
        this.title = stage.getTitle();
        setId("notice");
        setVisible(false);
        setMaxSize(520, USE_PREF_SIZE);
        StackPane.setAlignment(this, Pos.BOTTOM_RIGHT);
        StackPane.setMargin(this, new Insets(16));
        stay.setOnFinished(event -> dismiss());
        stage.focusedProperty().subscribe((before, now) -> fadeIfSeen());
        hoverProperty().subscribe((before, now) -> fadeIfSeen());
        jobs.lastEnded().subscribe((before, now) -> now.ifPresent(this::tellIfLong));
    }

    private void tellIfLong(Jobs.Entry entry) {
        Outcome<?> outcome = entry.job().outcome().join();
        if (entry.time().compareTo(LONG) >= 0 && !(outcome instanceof Outcome.Cancelled) && !lasting) {
            boolean done = outcome instanceof Outcome.Done;
            show(
                    (done ? "Done" : "Failed") + " after " + Quantities.time(entry.time()) + ": "
                            + entry.job().name(),
                    done ? Styles.SUCCESS : Styles.DANGER,
                    List.of());
        }
    }

    public void showEnding(TaskView.Ending ending, Optional<Runnable> details) {
        lasting = ending.notes() > 0;
        List<Button> buttons = new ArrayList<>();
        ending.next()
                .ifPresent(next -> buttons.add(styled(action(next.id(), next.title(), next.action()), Styles.ACCENT)));
        details.ifPresent(open -> buttons.add(
                action("job-details", lasting ? "Read " + Quantities.count(ending.notes(), "note") : "Details", open)));
        show(ending.summary(), lasting ? Styles.WARNING : Styles.SUCCESS, buttons);
    }

    public void showFailure(String text, Optional<Runnable> details) {
        lasting = true;
        show(
                text,
                Styles.DANGER,
                details.map(open -> action("job-details", "Back to the form", open)).stream()
                        .toList());
    }

    private Button action(String id, String text, Runnable action) {
        return mouseOnly(button(
                id,
                text,
                () -> {
                    dismiss();
                    action.run();
                },
                Styles.SMALL,
                "notice-action"));
    }

    /** As its first button would, for the keyboard. */
    public void follow() {
        if (lookup(".notice-action") instanceof Button first) {
            first.fire();
        }
    }

    private void show(String text, String style, List<Button> buttons) {
        Node icon = styled(
                new FontIcon(style.equals(Styles.SUCCESS) ? Feather.CHECK_CIRCLE : Feather.ALERT_TRIANGLE), style);
        getChildren()
                .setAll(row(
                        icon,
                        paragraph(text),
                        spacer(),
                        mouseOnly(iconButton("dismiss-notice", Feather.X, "Dismiss", this::dismiss))));
        if (!buttons.isEmpty()) {
            getChildren().add(row(buttons.toArray(Node[]::new)));
        }
        setVisible(true);
        stage.setTitle(text + " – " + title);
        fadeIfSeen();
    }

    public void dismiss() {
        lasting = false;
        stay.stop();
        setVisible(false);
        getChildren().clear();
        stage.setTitle(title);
    }

    private void fadeIfSeen() {
        stay.stop();
        if (stage.isFocused() && isVisible()) {
            stage.setTitle(title);
            if (!lasting && !isHover()) {
                stay.playFromStart();
            }
        }
    }
}
