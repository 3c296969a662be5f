package forager.ui.result;

import forager.ui.common.Controls;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import java.util.function.Supplier;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** A result's grid and its chart, each made when it is first shown. */
public final class ResultViews {
    private final ViewContext context;
    private final StatementResult result;
    private final Supplier<ChartViewModel> chartModel;
    private @Nullable Node rows;
    private @Nullable Node chart;

    /** @param context with a scope of its own, which {@link #close} closes */
    public ResultViews(ViewContext context, StatementResult result, Supplier<ChartViewModel> chartModel) {
        this.context = context;
        this.result = result;
        this.chartModel = chartModel;
    }

    public Node rows(String id) {
        if (rows == null) {
            rows = Controls.named(id, new ResultGrid(context, result.store(), result.fetching()));
        }
        return rows;
    }

    public Node chart() {
        if (chart == null) {
            chart = new ChartView(chartModel.get(), context);
        }
        return chart;
    }

    public void close() {
        context.scope().close();
    }
}
