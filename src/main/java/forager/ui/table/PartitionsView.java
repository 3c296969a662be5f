package forager.ui.table;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.problem;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;

import atlantafx.base.theme.Styles;
import forager.core.data.Result;
import forager.core.job.Quantities;
import forager.engine.Partition;
import forager.present.chart.ChartSpec;
import forager.present.chart.Charts;
import forager.present.chart.Labels;
import forager.ui.common.ChartPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import java.time.ZoneId;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;

/** A chart of the partitions' sizes, over a grid of them. */
final class PartitionsView extends ColumnPane {
    private static final int MAX_BARS = 60;

    PartitionsView(PartitionsViewModel model, ViewContext context, Consumer<Partition> showRows) {
        setSpacing(6);
        BorderPane chart = named("partition-chart", new BorderPane());
        StackPane grid = new StackPane();
        grid.setPrefHeight(0);
        follow(this, model.sizes, sizes -> {
            chart.setCenter(model.chartRows().map(rows -> chart(rows, context)).orElse(null));
            ResultGrid rows = named("partitions", new ResultGrid(context, model.asResult(ZoneId.systemDefault())));
            rows.onRowOpened(row -> model.partitionOf(row).ifPresent(showRows));
            grid.getChildren().setAll(rows);
        });
        int all = model.partitions.size();
        ObservableValue<Boolean> incomplete = model.measuring
                .state()
                .map(state -> !model.measuring.running().get()
                        && !model.measuring.isIdle()
                        && model.sizes.get().size() < all);
        Label measured = label(
                model.measuring
                        .state()
                        .map(state -> model.measuring.running().get()
                                ? "Measuring…"
                                : (model.sizes.get().size() < all
                                                ? Quantities.exact(model.sizes
                                                                .get()
                                                                .size()) + " of " + Quantities.exact(all)
                                                        + " are measured. "
                                                : "")
                                        + "Double-click a partition, or press Enter, for its first rows."),
                Styles.TEXT_MUTED,
                Styles.TEXT_SMALL);
        add(
                chart,
                growing(grid),
                problem(model.measuring.problem()),
                row(
                        measured,
                        shownIf(
                                incomplete,
                                button("measure-all", "Measure the rest", model::measureTheRest, Styles.SMALL))));
    }

    private static Node chart(Result rows, ViewContext context) {
        String kind = rows.rows().size() > MAX_BARS ? "line" : "bar";
        ChartPane chart = context.chart(Charts.prepare(
                ChartSpec.parse(kind + " x=partition y=" + rows.columns().get(1).name()), rows, Labels.NONE));
        chart.setPrefHeight(160);
        return new VBox(
                caption("Size of each partition, in " + rows.columns().get(1).name()), chart);
    }
}
