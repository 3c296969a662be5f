package forager.ui.jobs;

import atlantafx.base.theme.Styles;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Quantities;
import forager.ui.common.Controls;
import forager.ui.common.Jobs;
import java.time.Duration;
import java.time.Instant;
import javafx.animation.PauseTransition;
import javafx.geometry.Insets;
import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.StackPane;
import javafx.stage.Stage;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** Says that a long job has ended. While the window is not focused, the notice stays, and is in the title too. */
public final class Notice extends Label {
    private static final Duration LONG = Duration.ofSeconds(15);

    private final Stage stage;
    private final String title;
    private final PauseTransition stay = new PauseTransition(javafx.util.Duration.seconds(8));

    public Notice(Jobs jobs, Stage stage) {
        this.stage = stage;
        this.title = stage.getTitle();
        setId("notice");
        setMouseTransparent(true);
        setVisible(false);
        StackPane.setAlignment(this, Pos.BOTTOM_RIGHT);
        StackPane.setMargin(this, new Insets(16));
        stay.setOnFinished(event -> setVisible(false));
        stage.focusedProperty().subscribe((before, now) -> fadeIfSeen());
        jobs.lastEnded()
                .subscribe((before, now) ->
                        now.ifPresent(job -> tell(job, Duration.between(job.started(), Instant.now()))));
    }

    private void tell(Job<?> job, Duration took) {
        Outcome<?> outcome = job.outcome().join();
        if (took.compareTo(LONG) >= 0 && !(outcome instanceof Outcome.Cancelled)) {
            boolean done = outcome instanceof Outcome.Done;
            setText((done ? "Done" : "Failed") + " after " + Quantities.time(took) + ": " + job.name());
            setGraphic(Controls.styled(
                    new FontIcon(done ? Feather.CHECK_CIRCLE : Feather.ALERT_TRIANGLE),
                    done ? Styles.SUCCESS : Styles.DANGER));
            setVisible(true);
            stage.setTitle(getText() + " – " + title);
            stay.stop();
            fadeIfSeen();
        }
    }

    private void fadeIfSeen() {
        if (stage.isFocused() && isVisible()) {
            stage.setTitle(title);
            stay.playFromStart();
        }
    }
}
