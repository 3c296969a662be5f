package forager.ui.jobs;

import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.hint;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.job.Job;
import forager.core.job.Quantities;
import forager.core.job.Timeline;
import forager.ui.common.DialogService;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.Pane;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;

/** A finished job's steps, with their vertices below them, as bars along its time. */
final class TimelineView {
    private static final int WIDTH = 520;

    private TimelineView() {}

    static void open(Job<?> job, DialogService dialogs) {
        List<Timeline.Span> spans = job.progress().timeline().spans();
        Instant end = spans.stream()
                .map(Timeline.Span::end)
                .max(Comparator.naturalOrder())
                .orElse(job.started());
        double whole = Math.max(1, Duration.between(job.started(), end).toMillis());
        GridPane grid = named("timeline", styled(new GridPane(), "timeline"));
        for (int i = 0; i < spans.size(); i++) {
            Timeline.Span span = spans.get(i);
            long took = Duration.between(span.start(), span.end()).toMillis();
            Rectangle bar =
                    styled(new Rectangle(Math.max(2, WIDTH * took / whole), 12), span.vertex() ? "vertex" : "step-bar");
            bar.relocate(WIDTH * Duration.between(job.started(), span.start()).toMillis() / whole, 2);
            Pane lane = styled(new Pane(bar), "lane");
            lane.setMinWidth(WIDTH + 2);
            Label time = muted(seconds(took));
            time.setMinWidth(Region.USE_PREF_SIZE);
            grid.addRow(i, label(span.name(), span.vertex() ? "vertex-name" : Styles.TEXT_BOLD), lane, time);
        }
        ScrollPane pane = scrolling(grid);
        pane.setPrefViewportHeight(Math.max(200, Math.min(440, 16 + 24 * spans.size())));
        pane.setMinViewportHeight(pane.getPrefViewportHeight());
        Label gaps = hint(
                "The gaps between vertices went to compiling, queuing and fetching. Hive reports about twice a second.");
        String heading = job.name() + ": " + seconds((long) whole);
        Dialog<ButtonType> dialog = dialogs.panel(heading, new VBox(8, growing(pane), gaps));
        dialog.getDialogPane().setPrefWidth(880);
        dialog.show();
    }

    private static String seconds(long millis) {
        return millis < 90_000
                ? String.format(Locale.ROOT, "%.1f s", millis / 1000.0)
                : Quantities.time(Duration.ofMillis(millis));
    }
}
