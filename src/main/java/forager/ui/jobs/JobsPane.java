package forager.ui.jobs;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.mouseOnly;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.onKey;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.whileShown;

import atlantafx.base.theme.Styles;
import forager.core.job.Job;
import forager.core.job.Quantities;
import forager.ui.common.DialogService;
import forager.ui.common.Jobs;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The status line, which tells of the newest running job, and above it the list of jobs when that is asked for. */
public final class JobsPane extends VBox {
    private final Jobs jobs;
    private final BooleanProperty open = new SimpleBooleanProperty();
    private final JobsView list;
    private final StackPane line = new StackPane();
    private final Label others = caption("");
    private final Function<Jobs.Entry, JobRow> rows;
    private Optional<Jobs.Entry> shown = Optional.empty();

    /**
     * @param details brings back a job's form, if it has one
     * @param health goes at the end of the line
     */
    public JobsPane(Jobs jobs, DialogService dialogs, Function<Job<?>, Optional<Runnable>> details, Node health) {
        this.jobs = jobs;
        this.rows = entry -> new JobRow(entry, dialogs, details);
        this.list = new JobsView(jobs, rows);
        list.addEventHandler(KeyEvent.KEY_PRESSED, onKey(KeyCode.ESCAPE, () -> open.set(false)));
        Button toggle = mouseOnly(button("toggle-jobs", "Jobs", this::toggle, Styles.FLAT, Styles.SMALL));
        toggle.graphicProperty().bind(open.map(now -> new FontIcon(now ? Feather.CHEVRON_DOWN : Feather.CHEVRON_UP)));
        others.setMinWidth(USE_PREF_SIZE);
        line.setMinWidth(0);
        line.setPrefWidth(0);
        getChildren().add(named("status-line", row(toggle, growing(line), others, health)));
        // The list does no work while it is closed.
        open.subscribe((before, now) -> {
            if (now) {
                getChildren().add(0, list);
            } else {
                getChildren().remove(list);
            }
            refresh();
        });
        setMinHeight(USE_PREF_SIZE);
        whileShown(this, this::refresh);
    }

    public void toggle() {
        open.set(!open.get());
    }

    /** Returns false if the list is closed. */
    public boolean focusList() {
        if (open.get()) {
            list.lookup(".resting-place").requestFocus();
        }
        return open.get();
    }

    private void refresh() {
        List<Jobs.Entry> running = jobs.entries().stream()
                .filter(entry -> !entry.ended().isDone() && !entry.isInstant())
                .sorted(Comparator.comparing(Jobs.Entry::minor))
                .toList();
        Optional<Jobs.Entry> wanted = running.stream()
                .findFirst()
                .or(() -> jobs.entries().stream()
                        .filter(entry -> !entry.isInstant() && entry.ended().isDone())
                        .max(Comparator.comparing(entry -> entry.ended().join())))
                .filter(entry -> !open.get());
        if (!wanted.equals(shown)) {
            shown = wanted;
            line.getChildren()
                    .setAll(wanted.map(rows).map(JobRow::inOneLine).stream().toList());
        }
        line.getChildren().forEach(row -> ((JobRow) row).refresh());
        others.setText(open.get() || running.size() < 2 ? "" : Quantities.count(running.size() - 1, "more job"));
    }
}
