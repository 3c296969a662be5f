package forager.ui.explore;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;

import forager.core.job.Failure;
import forager.feature.explore.ExplorationResult;
import forager.feature.pack.Exploration;
import forager.ui.common.ColumnPane;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One exploration's place in an overview. It stays on the chart, the rows or the SQL when its result changes. */
final class Tile extends ColumnPane {
    static final int HEIGHT = 318;

    private final OverviewViewModel model;
    private final ViewContext context;
    private final Label caption = caption("");
    private final StackPane body = new StackPane();
    private ExplorationResult shown;
    private @Nullable ExplorationResultView view;

    Tile(OverviewViewModel model, ViewContext context, ExplorationResult first) {
        super("tile");
        this.model = model;
        this.context = context;
        this.shown = first;
        Exploration exploration = first.exploration();
        Label title = bold(exploration.title());
        title.setMinWidth(USE_PREF_SIZE);
        title.setTooltip(new Tooltip(exploration.question()));
        Runnable open = () -> context.navigator()
                .exploration(model.pack, exploration, shown.arguments().values());
        add(
                row(title, caption, spacer(), iconButton(Feather.MAXIMIZE_2, "Open in a tab of its own", open)),
                growing(body));
        setPrefSize(0, HEIGHT);
        setMinHeight(HEIGHT);
        show(first);
    }

    ExplorationResult shown() {
        return shown;
    }

    void show(ExplorationResult next) {
        shown = next;
        caption.setText(next.arguments().describe());
        try {
            if (view == null) {
                view = new ExplorationResultView(next, new ExplorationSaver(context, model.pack));
                body.getChildren().setAll(view);
            } else {
                view.show(next);
            }
        } catch (Failure e) {
            view = null;
            body.getChildren().setAll(Placeholders.failed(e, model::run));
        }
    }
}
