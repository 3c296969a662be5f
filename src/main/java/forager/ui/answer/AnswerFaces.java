package forager.ui.answer;

import forager.ui.common.Controls;
import forager.ui.common.Screens;
import forager.ui.common.Site;
import forager.ui.grid.GridModel;
import forager.ui.grid.ResultGrid;
import java.util.ArrayList;
import java.util.List;
import javafx.scene.Node;
import org.jspecify.annotations.Nullable;

/** An answer's grid and its chart, each made when it is first shown. */
public final class AnswerFaces {
    private final Site site;
    private final Answer answer;
    private final List<Runnable> closers = new ArrayList<>();
    private @Nullable Node rows;
    private @Nullable Node chart;

    public AnswerFaces(Site site, Answer answer) {
        this.site = site;
        this.answer = answer;
    }

    public Node rows(String id) {
        if (rows == null) {
            GridModel model = GridModel.of(site.desk(), answer.store(), answer.fetching());
            closers.add(model::close);
            rows = Controls.named(id, new ResultGrid(model));
        }
        return rows;
    }

    public Node chart(Screens screens) {
        if (chart == null) {
            ChartModel model = new ChartModel(site, answer);
            closers.add(model::close);
            chart = new ChartView(model, screens);
        }
        return chart;
    }

    public void close() {
        closers.forEach(Runnable::run);
    }
}
