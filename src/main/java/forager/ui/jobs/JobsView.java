package forager.ui.jobs;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.caption;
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
import forager.ui.common.DialogService;
import forager.ui.common.Jobs;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

public final class JobsView extends VBox {
    private static final Duration SLOW = Duration.ofSeconds(1);

    private final Jobs jobs;
    private final DialogService dialogs;
    private final VBox list = named("jobs", new VBox());
    private final Map<Jobs.Entry, JobRow> rows = new HashMap<>();
    private final Label count = caption("");
    private final Label none = label("Loads, uploads and queries show their progress here.", Styles.TEXT_MUTED, "job");

    public JobsView(Jobs jobs, DialogService dialogs) {
        this.jobs = jobs;
        this.dialogs = dialogs;
        Node heading = styled(
                row(bold("Jobs"), count, spacer(), linkButton("Clear finished", jobs::clearEnded)), "jobs-heading");
        getChildren().addAll(heading, growing(scrolling(list)));
        setMinHeight(32);
        whileShown(this, this::refresh);
    }

    private void refresh() {
        Instant slowIfBefore = Instant.now().minus(SLOW);
        List<Jobs.Entry> shown = jobs.entries().stream()
                .filter(entry -> !entry.minor() || entry.job().started().isBefore(slowIfBefore))
                .sorted(Comparator.comparing(entry -> entry.job().outcome().isDone()))
                .toList();
        rows.keySet().retainAll(shown);
        List<JobRow> ordered = shown.stream()
                .map(entry -> rows.computeIfAbsent(entry, key -> new JobRow(key.job(), dialogs)))
                .toList();
        List<? extends Node> children = ordered.isEmpty() ? List.of(none) : ordered;
        if (!list.getChildren().equals(children)) {
            list.getChildren().setAll(children);
        }
        ordered.forEach(JobRow::refresh);
        int running = jobs.running().size();
        count.setText(running == 0 ? "" : running + " running");
    }
}
