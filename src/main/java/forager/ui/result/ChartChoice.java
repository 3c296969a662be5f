package forager.ui.result;

import forager.core.data.Column;
import forager.present.chart.ChartSpec;
import java.util.List;
import java.util.Optional;

/** The chart that the user last chose in one tab. Its next result is drawn the same way, if it has those columns. */
public final class ChartChoice {
    private Optional<ChartSpec> chosen = Optional.empty();

    void remember(ChartSpec spec) {
        chosen = Optional.of(spec);
    }

    Optional<ChartSpec> forResult(List<Column> columns) {
        return chosen.filter(spec -> spec.canDraw(columns));
    }
}
