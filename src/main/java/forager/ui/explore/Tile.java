package forager.ui.explore;

import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;

import atlantafx.base.theme.Styles;
import forager.core.job.Failure;
import forager.feature.explore.ExplorationResult;
import forager.feature.pack.Exploration;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** One exploration's place in an overview. It keeps the face that the user chose when its answer changes. */
final class Tile extends VBox {
    static final int HEIGHT = 318;

    private final OverviewViewModel model;
    private final Label caption = label("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
    private final StackPane body = new StackPane();
    private ExplorationResult findings;
    private @Nullable ExplorationResultView view;

    Tile(OverviewViewModel model, Navigator navigator, ExplorationResult first) {
        this.model = model;
        this.findings = first;
        Exploration exploration = first.exploration();
        Label title = label(exploration.title(), Styles.TEXT_BOLD);
        title.setMinWidth(USE_PREF_SIZE);
        title.setTooltip(new Tooltip(exploration.question()));
        getChildren()
                .addAll(
                        row(
                                title,
                                caption,
                                spacer(),
                                iconButton(
                                        Feather.MAXIMIZE_2,
                                        "Open in a tab of its own",
                                        () -> navigator.exploration(
                                                model.pack,
                                                exploration,
                                                findings.arguments().values()))),
                        growing(body));
        getStyleClass().add("tile");
        setPrefSize(0, HEIGHT);
        setMinHeight(HEIGHT);
        show(first);
    }

    ExplorationResult findings() {
        return findings;
    }

    void show(ExplorationResult next) {
        findings = next;
        caption.setText(next.arguments().describe());
        try {
            if (view == null) {
                view = new ExplorationResultView(next, new ExplorationSaver(model.site, model.pack));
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
