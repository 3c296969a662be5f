package forager.ui.result;

import forager.ui.common.ConnectionContext;
import forager.ui.common.Controls;
import forager.ui.common.Navigator;
import forager.ui.grid.GridViewModel;
import forager.ui.grid.ResultGrid;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** An answer's grid and its chart, each made when it is first shown. */
public final class ResultViews {
    private final ConnectionContext site;
    private final StatementResult answer;
    private final List<Runnable> closers = new ArrayList<>();
    private @Nullable Node rows;
    private @Nullable Node chart;

    public ResultViews(ConnectionContext site, StatementResult answer) {
        this.site = site;
        this.answer = answer;
    }

    public Node rows(String id) {
        if (rows == null) {
            GridViewModel model = GridViewModel.of(site.app(), answer.store(), answer.fetching());
            closers.add(model::close);
            rows = Controls.named(id, new ResultGrid(model));
        }
        return rows;
    }

    public Node chart(Navigator navigator) {
        if (chart == null) {
            ChartViewModel model = new ChartViewModel(site, answer);
            closers.add(model::close);
            chart = new ChartView(model, navigator);
        }
        return chart;
    }

    public void close() {
        closers.forEach(Runnable::run);
    }
}
