package forager.ui.dashboard;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static forager.ui.common.Controls.whileShown;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import forager.core.job.Job;
import forager.core.job.Progress;
import forager.feature.dashboard.Dashboard;
import forager.ui.common.AsOf;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.FilterChips;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import org.kordamp.ikonli.feather.Feather;

/** Under the tools: the filters, whether the figures are exact and current, and what a scan would read. */
final class DashboardStatus extends ColumnPane {
    private final DashboardViewModel model;
    private final CountsViewModel counts;
    private final FlowPane chips = named("chips", styled(new FlowPane(), "chips"));
    private final HBox standing = named("standing", row());
    private final HBox banner = named("dashboard-banner", styled(row(), "banner"));
    private List<?> shownStanding = List.of();
    private List<?> shownBanner = List.of();

    DashboardStatus(DashboardViewModel model) {
        this.model = model;
        this.counts = model.counts;
        setSpacing(4);
        standing.setMinWidth(USE_PREF_SIZE);
        chips.setPrefWrapLength(0);
        chips.setMinWidth(0);
        add(row(growing(chips), standing), shownIf(Bindings.isNotEmpty(banner.getChildren()), banner));
        follow(this, counts.dashboard, shown -> shown.ifPresent(this::showChips));
        Stream.<ObservableValue<?>>of(
                        model.answers,
                        counts.freshness,
                        counts.toRead,
                        counts.survey,
                        counts.check.state(),
                        counts.scan.state(),
                        counts.exact.state())
                .forEach(value -> follow(this, value, now -> {
                    showStanding();
                    showBanner();
                }));
    }

    private void showChips(Dashboard shown) {
        List<Node> all = new ArrayList<>();
        if (!shown.subject().where().isEmpty()) {
            all.add(FilterChips.of(
                    "Read only where " + shown.subject().where(),
                    () -> model.change(now -> now.of(now.subject().filtered("")))));
        }
        shown.compared()
                .ifPresent(groups -> IntStream.range(0, 2)
                        .forEach(i -> all.add(FilterChips.of(
                                (i == 0 ? "" : "against ") + groups.names().get(i),
                                () -> model.change(now -> now.comparing(Optional.empty())),
                                i == 0 ? "first-group" : "second-group"))));
        shown.chips()
                .forEach(chip -> all.add(FilterChips.of(
                        chip,
                        () -> model.changeChip(chip, own -> Optional.of(own.turnedRound())),
                        () -> model.changeChip(chip, own -> Optional.empty()))));
        if (shown.chips().size() > 1) {
            all.add(named("clear-filters", linkButton("Clear", () -> model.change(now -> now.withChips(List.of())))));
        }
        chips.getChildren().setAll(all.isEmpty() ? List.of(advice()) : all);
    }

    private Node advice() {
        Label advice = caption(
                "Click a bar or drag over a range, and the other tiles follow. Ctrl adds, and the right button excludes.");
        advice.maxWidthProperty().bind(chips.widthProperty());
        return advice;
    }

    /** Made anew only when it has changed, so that a button keeps the keyboard. */
    private void showStanding() {
        boolean estimated = model.answers
                .get()
                .filter(DashboardViewModel.Answers::estimated)
                .isPresent();
        Optional<Instant> asOf =
                counts.analysis.get().map(shown -> shown.cube().standing().asOf());
        List<?> now = List.of(
                estimated,
                asOf,
                counts.isCheap()
                        ? (Object) waitsForExact()
                        : counts.exact.state().get(),
                counts.isCurrent(),
                counts.toRead.get().isEmpty());
        if (now.equals(shownStanding)) {
            return;
        }
        shownStanding = now;
        standing.getChildren().clear();
        if (asOf.isEmpty()) {
            return;
        }
        if (estimated) {
            Label mark = label("≈ Estimates", Styles.WARNING, Styles.TEXT_SMALL);
            mark.setTooltip(
                    new Tooltip(
                            "Figures marked ≈ come from a sample, or from bins. Point at one for its interval, which holds the true figure 95 times in 100."));
            standing.getChildren()
                    .addAll(
                            mark,
                            !counts.toRead.get().isEmpty()
                                    ? new Region()
                                    : waitsForExact()
                                            ? caption("Exact figures follow")
                                            : counts.exact.state().get() instanceof AsyncState.Running<Boolean> running
                                                    ? progress(running.job())
                                                    : button(
                                                            "make-exact",
                                                            "Make exact",
                                                            counts::makeExact,
                                                            Styles.SMALL));
        } else if (counts.isCurrent()) {
            standing.getChildren().add(label("✓ Exact", Styles.SUCCESS, Styles.TEXT_SMALL));
        }
        standing.getChildren().add(styled(new AsOf(asOf.get()), Styles.TEXT_SMALL));
    }

    private boolean waitsForExact() {
        return counts.isCheap() && counts.isCurrent() && counts.exact.failure().isEmpty();
    }

    private void showBanner() {
        boolean looking = counts.check.running().get();
        String failure = Stream.of(counts.check, counts.scan, counts.exact)
                .flatMap(work -> work.failure().stream())
                .map(Failure::getMessage)
                .collect(joining(" "));
        boolean busy = looking || counts.scan.running().get();
        String text = Stream.of(counts.caveat(), failure, busy ? "" : counts.plan())
                .filter(each -> !each.isEmpty())
                .collect(joining(" "));
        List<?> now = List.of(text, counts.scan.state().get(), looking);
        if (now.equals(shownBanner)) {
            return;
        }
        shownBanner = now;
        banner.getChildren().clear();
        if (counts.dashboard.get().isEmpty() && counts.unseen.get().isEmpty()) {
            return;
        }
        if (!text.isEmpty()) {
            banner.getChildren()
                    .addAll(
                            paragraph(text
                                    + (looking && counts.freshness.get() == CountsViewModel.Freshness.REMEMBERED
                                            ? " Checking…"
                                            : "")),
                            spacer());
        }
        if (counts.scan.state().get() instanceof AsyncState.Running<Boolean> running) {
            banner.getChildren().add(progress(running.job()));
        } else if (!looking && !counts.toRead.get().isEmpty()) {
            banner.getChildren()
                    .add(button(
                            "run-dashboard",
                            "Run",
                            Feather.PLAY,
                            () -> counts.run(/* fresh= */ false),
                            Styles.ACCENT,
                            Styles.SMALL));
        } else if (counts.check.failure().isPresent()) {
            banner.getChildren().add(button("Try again", counts::checkAgain, Styles.SMALL));
        }
    }

    private static Node progress(Job<?> job) {
        ProgressBar bar = styled(new ProgressBar(), Styles.SMALL);
        Label step = caption("");
        step.setMaxWidth(260);
        HBox line = row(step, bar, linkButton("Cancel", job.progress()::cancel));
        line.setMinWidth(USE_PREF_SIZE);
        whileShown(line, () -> {
            Progress.Status status = job.progress().status();
            step.setText(status.step());
            bar.setProgress(status.fraction().orElse(ProgressBar.INDETERMINATE_PROGRESS));
        });
        return line;
    }
}
