package forager.ui.explore;

import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.showOnly;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.explore.ExplorationResult;
import forager.feature.pack.Exploration;
import forager.ui.common.ChartPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** An exploration's result as its chart, its rows or its SQL. */
final class ExplorationResultView extends ColumnPane {
    private static final String CHART = "Chart";
    private static final String ROWS = "Rows";
    private static final String SQL = "SQL";

    private final ViewContext context;
    private final StringProperty mode;
    private final Map<String, Node> built = new HashMap<>();
    private final StackPane body = new StackPane();
    private final Label flag = label("", Styles.WARNING, Styles.TEXT_SMALL, "flag");
    private ExplorationResult shown;

    ExplorationResultView(ExplorationResult first, ExplorationSaver saving) {
        this.context = saving.context();
        this.shown = first;
        Exploration exploration = first.exploration();
        List<String> views = exploration.chart().isPresent() ? List.of(CHART, ROWS, SQL) : List.of(ROWS, SQL);
        this.mode = new SimpleStringProperty(views.get(0));
        body.setPrefHeight(0);
        mode.subscribe((before, now) -> showMode());
        show(first);

        HBox footer = styled(row(segments(views, mode, Function.identity()), flag, spacer()), "tile-footer");
        List<Node> tools = footer.getChildren();
        if (exploration.detail().isPresent()) {
            tools.add(styled(linkButton("Export the rows behind it…", () -> saving.detail(shown)), "save-detail"));
        }
        if (exploration.chart().isPresent()) {
            tools.add(styled(
                    iconButton(Feather.IMAGE, "Save the chart as PNG", () -> saving.chart(shown)), "save-chart"));
        }
        tools.add(styled(iconButton(Feather.SAVE, "Save the rows", () -> saving.rows(shown)), "save-rows"));
        add(growing(body), footer);
        setSpacing(4);
        setId("exploration-" + exploration.name());
    }

    /** Another result of the same exploration. */
    void show(ExplorationResult next) {
        Node chart = next.result().equals(shown.result()) ? built.get(CHART) : null;
        shown = next;
        built.clear();
        if (chart instanceof ChartPane) {
            built.put(CHART, chart);
        }
        flag.setText(next.warning().orElse(""));
        flag.setTooltip(next.warning().map(Tooltip::new).orElse(null));
        showMode();
    }

    private void showMode() {
        showOnly(body, built.computeIfAbsent(mode.get(), name -> switch (name) {
            case CHART -> chart(shown);
            case ROWS ->
                new ResultGrid(context, shown.result(), shown.exploration().labels(), shown::isFlagged);
            default -> code("-- " + context.connection().warehouse().dialect().title() + "\n" + shown.sql());
        }));
    }

    private Node chart(ExplorationResult found) {
        if (found.result().rows().isEmpty()) {
            return Placeholders.empty(
                    Feather.INBOX, "No rows", "Nothing in " + found.arguments().describe() + " answers this.");
        }
        Node chart = new ChartPane(
                context.app().palette(), palette -> found.chart(palette).orElseThrow());
        return spoken(found.exploration().title(), chart);
    }
}
