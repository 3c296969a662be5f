package forager.ui.profile;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.profile.RowBreakdown;
import forager.present.chart.Charts;
import forager.present.chart.Labels;
import forager.ui.common.AppContext;
import forager.ui.common.AsOf;
import forager.ui.common.AsyncPane;
import forager.ui.common.ChartPane;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.grid.ResultGrid;
import java.util.function.Function;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Rows counted by partition, month or class. */
public final class SummaryView extends VBox {
    private final ProfileViewModel model;
    private final Navigator navigator;

    public SummaryView(ProfileViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        TextField edges = field("summary-edges", model.edges, "0, 5, 10, 20");
        edges.setOnAction(event -> model.runSummary());
        Button run = named("run-summary", button("Count", Feather.PLAY, model::runSummary, Styles.ACCENT));
        run.disableProperty()
                .bind(model.summary
                        .running()
                        .or(model.count
                                .isNotEqualTo(ProfileViewModel.Count.PARTITIONS)
                                .and(model.column.isEmpty())));
        getChildren()
                .addAll(
                        styled(
                                new FlowPane(
                                        spoken(
                                                "What to count",
                                                choice(
                                                        "summary-kind",
                                                        FXCollections.observableArrayList(model.counts()),
                                                        model.count,
                                                        count -> switch (count) {
                                                            case PARTITIONS -> "Rows per partition";
                                                            case MONTHS -> "Rows per month";
                                                            case CLASSES -> "Rows per class";
                                                        })),
                                        shownIf(
                                                model.count.isNotEqualTo(ProfileViewModel.Count.PARTITIONS),
                                                labelled(
                                                        "of",
                                                        choice(
                                                                "summary-column",
                                                                model.columns,
                                                                model.column,
                                                                Function.identity()))),
                                        shownIf(
                                                model.count.isEqualTo(ProfileViewModel.Count.CLASSES),
                                                labelled("Edges", edges)),
                                        PartitionChoice.of(model),
                                        run),
                                "parameters"),
                        growing(new AsyncPane<>(
                                model.summary,
                                () -> Placeholders.empty(
                                        Feather.BAR_CHART_2, "Not counted yet", "Each count is one scan."),
                                this::answer,
                                model::runSummary)));
        setSpacing(8);
    }

    private Node answer(ProfileViewModel.Counted counted) {
        RowBreakdown summary = counted.summary();
        AppContext app = model.site.app();
        ResultGrid rows = new ResultGrid(app, summary.result());
        rows.setMinWidth(300);
        rows.setMaxWidth(300);
        return styled(
                new VBox(
                        row(
                                label(summary.title(), Styles.TEXT_BOLD),
                                label(counted.scope().describe(), Styles.TEXT_MUTED),
                                spacer(),
                                new AsOf(counted.asOf()),
                                button(
                                        "Open its SQL",
                                        () -> navigator.query(summary.sql()),
                                        Styles.FLAT,
                                        Styles.SMALL)),
                        growing(new HBox(
                                12,
                                growing(named(
                                        "summary-chart",
                                        new ChartPane(
                                                app.palette(),
                                                Charts.prepare(summary.chart(), summary.result(), Labels.NONE)::draw))),
                                rows))),
                "tile");
    }
}
