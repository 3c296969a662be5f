package forager.ui.common;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.hint;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;
import static forager.ui.common.Controls.whileShown;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import forager.core.job.Job;
import forager.core.job.Progress;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.TextArea;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** What a pane shows when it has no content: empty, loading, failed. */
public final class Placeholders {
    private Placeholders() {}

    public static VBox empty(Ikon icon, String heading, String text, Node... actions) {
        ColumnPane box = new ColumnPane("placeholder");
        box.add(styled(new FontIcon(icon), "placeholder-icon"), paragraph(heading, Styles.TEXT_BOLD));
        if (!text.isEmpty()) {
            box.getChildren().add(paragraph(text, Styles.TEXT_MUTED, "placeholder-text"));
        }
        if (actions.length > 0) {
            box.getChildren().add(styled(row(actions), "centred"));
        }
        return box;
    }

    /** The summary of a task that succeeded, and buttons for what to do next. */
    public static ColumnPane done(String summary, Node... actions) {
        Label heading = paragraph(summary, Styles.TEXT_BOLD, "summary");
        heading.setGraphic(styled(new FontIcon(Feather.CHECK_CIRCLE), Styles.SUCCESS));
        ColumnPane box = new ColumnPane("outcome");
        box.add(heading);
        if (actions.length > 0) {
            box.getChildren().add(row(actions));
        }
        return box;
    }

    public static Node running(Job<?> job) {
        ProgressBar bar = styled(new ProgressBar(), Styles.SMALL);
        bar.setPrefWidth(220);
        Label step = paragraph("");
        Label detail = hint("");
        ColumnPane box = new ColumnPane("placeholder");
        box.add(step, bar, detail, linkButton("Cancel", job.progress()::cancel));
        whileShown(box, () -> {
            Progress.Status status = job.progress().status();
            String doing = status.step().equals(Progress.STARTING) ? job.name() : status.step();
            step.setText(job.progress().isCancelRequested() ? "Stopping…" : doing);
            bar.setProgress(status.fraction().orElse(ProgressBar.INDETERMINATE_PROGRESS));
            detail.setText(status.detail());
        });
        return box;
    }

    public static Node failed(Failure failure, Runnable retry) {
        TextArea trace = code(failure.details());
        trace.setPrefRowCount(8);
        ToggleButton details = new ToggleButton("Details");
        List<String> parts = List.of(failure.getMessage().split("\n", 2));
        VBox box =
                empty(Feather.ALERT_TRIANGLE, "That did not work", parts.get(0), button("Try again", retry), details);
        if (parts.size() > 1) {
            // A traceback or a list, whose lines must keep their indents.
            TextArea rest = code(parts.get(1));
            rest.setWrapText(true);
            rest.setPrefRowCount((int) Math.min(14, 2 + parts.get(1).lines().count()));
            rest.setMaxWidth(760);
            box.getChildren().add(box.getChildren().size() - 1, rest);
        }
        box.getChildren().add(shownIf(details.selectedProperty(), trace));
        return styled(box, "failed");
    }
}
