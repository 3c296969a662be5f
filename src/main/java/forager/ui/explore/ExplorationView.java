package forager.ui.explore;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.problem;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.explore.ExplorationResult;
import forager.ui.common.AsOf;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.ParameterFields;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import java.util.List;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class ExplorationView extends ColumnPane {
    public final ExplorationViewModel model;
    private final ViewContext context;

    public ExplorationView(ExplorationViewModel model, ViewContext context) {
        super("page");
        this.model = model;
        this.context = context;
        FlowPane bar = ParameterFields.bar(model.values, context.connection(), model::run);
        bar.getChildren().add(button("run-exploration", "Run", Feather.PLAY, model::run, Styles.ACCENT));
        Label title = label(model.exploration.title(), Styles.TITLE_4);
        add(new VBox(2, title, paragraph(model.exploration.question(), Styles.TEXT_MUTED)), bar);
        String waiting = "Nothing is read on " + context.connection().title() + " until you press Run.";
        Node idle = Placeholders.empty(Feather.BAR_CHART_2, "Not run yet", waiting);
        add(problem(model.values.problem), growing(new AsyncPane<>(model.result, idle, this::outcome, model::run)));
    }

    private Node outcome(ExplorationResult result) {
        HBox heading = row(muted(result.caption()), spacer());
        result.headlines()
                .forEach(figure -> heading.getChildren().add(label(figure.label() + ": " + figure.exact(), "badge")));
        heading.getChildren().add(new AsOf(result.asOf()));
        Node stale = message(new SimpleStringProperty(ExplorationResult.staleness(List.of(result))), "banner", "stale");
        Node body = new ExplorationResultView(result, new ExplorationSaver(context, model.pack));
        return styled(new VBox(heading, stale, growing(body)), "tile");
    }
}
