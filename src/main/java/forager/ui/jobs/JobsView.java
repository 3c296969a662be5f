package forager.ui.jobs;

import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static forager.ui.common.Controls.whileShown;

import atlantafx.base.theme.Styles;
import forager.ui.common.Focus;
import forager.ui.common.Jobs;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** The running jobs, and then those that have ended. Instant queries are listed only on request. */
final class JobsView extends VBox {
    private final Jobs jobs;
    private final Function<Jobs.Entry, JobRow> newRow;
    private final VBox list = named("jobs", new VBox());
    private final Map<Jobs.Entry, JobRow> rows = new HashMap<>();
    private final BooleanProperty instantToo = new SimpleBooleanProperty();
    private final Label none =
            label("Loads, uploads and slow queries show their progress here.", Styles.TEXT_MUTED, "job");

    JobsView(Jobs jobs, Function<Jobs.Entry, JobRow> newRow) {
        this.jobs = jobs;
        this.newRow = newRow;
        Node tools = styled(
                row(
                        spacer(),
                        checkBox("instant-jobs", "Instant queries too", instantToo),
                        linkButton("Clear finished", jobs::clearEnded)),
                "jobs-heading");
        getChildren().addAll(Focus.restingPlace(), growing(scrolling(list)), tools);
        getStyleClass().add("job-list");
        // A closed list keeps no row, and so no job that has been cleared.
        sceneProperty().subscribe((before, now) -> {
            rows.clear();
            list.getChildren().clear();
            if (now != null) {
                refresh();
            }
        });
        whileShown(this, this::refresh);
    }

    private void refresh() {
        List<Jobs.Entry> shown = jobs.entries().stream()
                .filter(entry -> !entry.isInstant() || (instantToo.get() && !entry.minor()))
                .sorted(Comparator.comparing(entry -> entry.job().outcome().isDone()))
                .toList();
        rows.keySet().retainAll(shown);
        List<JobRow> ordered =
                shown.stream().map(entry -> rows.computeIfAbsent(entry, newRow)).toList();
        List<? extends Node> children = ordered.isEmpty() ? List.of(none) : ordered;
        if (!list.getChildren().equals(children)) {
            list.getChildren().setAll(children);
        }
        ordered.forEach(JobRow::refresh);
    }
}
