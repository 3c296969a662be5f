package forager.ui.explore;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.explore.ExplorationResult;
import forager.feature.pack.Exploration;
import forager.ui.common.AsOf;
import forager.ui.common.AsyncPane;
import forager.ui.common.Disposable;
import forager.ui.common.ParameterFields;
import forager.ui.common.Placeholders;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class ExplorationView extends VBox implements Disposable {
    private final ExplorationViewModel model;

    public ExplorationView(ExplorationViewModel model) {
        this.model = model;
        Exploration exploration = model.exploration();
        FlowPane bar = ParameterFields.bar(model.values(), model.site(), model::run);
        bar.getChildren().add(named("run-exploration", button("Run", Feather.PLAY, model::run, Styles.ACCENT)));
        getChildren()
                .addAll(
                        new VBox(
                                2,
                                label(exploration.title(), Styles.TITLE_4),
                                paragraph(exploration.question(), Styles.TEXT_MUTED)),
                        bar,
                        message(model.values().problem(), Styles.DANGER, "problem"),
                        growing(new AsyncPane<>(model.findings(), this::notRun, this::answer, model::run)));
        getStyleClass().add("page");
    }

    public ExplorationViewModel model() {
        return model;
    }

    @Override
    public void dispose() {
        model.findings().cancel();
    }

    private Node notRun() {
        return Placeholders.empty(
                Feather.BAR_CHART_2,
                "Not run yet",
                "Nothing is read on " + model.site().title() + " until you press Run.");
    }

    private Node answer(ExplorationResult findings) {
        HBox heading = row(label(findings.caption(), Styles.TEXT_MUTED), spacer());
        findings.headlines()
                .forEach(figure -> heading.getChildren().add(label(figure.label() + ": " + figure.exact(), "badge")));
        heading.getChildren().add(new AsOf(findings.asOf()));
        return styled(
                new VBox(
                        heading,
                        message(
                                new SimpleStringProperty(ExplorationResult.staleness(List.of(findings))),
                                "banner",
                                "stale"),
                        growing(new ExplorationResultView(findings, new ExplorationSaver(model.site(), model.pack())))),
                "tile");
    }
}
