package forager.ui.profile;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.flow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.muted;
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
import forager.ui.common.AsOf;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import javafx.beans.binding.BooleanBinding;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Rows counted by partition, month or class. */
public final class SummaryView extends ColumnPane {

    private final ViewContext context;

    public SummaryView(ProfileViewModel model, ViewContext context) {

        this.context = context;
        TextField edges = field("summary-edges", model.edges, "0, 5, 10, 20");
        edges.setOnAction(event -> model.runSummary());
        BooleanBinding byColumn = model.count.isNotEqualTo(ProfileViewModel.Count.PARTITIONS);
        Button run = button("run-summary", "Count", Feather.PLAY, model::runSummary, Styles.ACCENT);
        Node kind = choice("summary-kind", model.counts(), model.count, count -> switch (count) {
            case PARTITIONS -> "Rows per partition";
            case MONTHS -> "Rows per month";
            case CLASSES -> "Rows per class";
        });
        Node bar = flow(
                spoken("What to count", kind),
                shownIf(byColumn, labelled("of", choice("summary-column", model.columns, model.column))),
                shownIf(model.count.isEqualTo(ProfileViewModel.Count.CLASSES), labelled("Edges", edges)),
                PartitionChoice.of(model, context.dialogs()),
                disabledIf(model.summary.running().or(byColumn.and(model.column.isEmpty())), run));
        Node idle = Placeholders.empty(Feather.BAR_CHART_2, "Not counted yet", "Each count is one scan.");
        add(bar, growing(new AsyncPane<>(model.summary, idle, this::outcome, model::runSummary)));
        setSpacing(8);
    }

    private Node outcome(ProfileViewModel.Counted counted) {
        RowBreakdown summary = counted.summary();
        ResultGrid rows = new ResultGrid(context, summary.result());
        rows.setMinWidth(300);
        rows.setMaxWidth(300);
        Node sql = linkButton("Open its SQL", () -> context.navigator().query(summary.sql()));
        Node heading =
                row(bold(summary.title()), muted(counted.scope().describe()), spacer(), new AsOf(counted.asOf()), sql);
        Node chart = context.chart(Charts.prepare(summary.chart(), summary.result(), Labels.NONE));
        return styled(new VBox(heading, growing(new HBox(12, growing(named("summary-chart", chart)), rows))), "tile");
    }
}
