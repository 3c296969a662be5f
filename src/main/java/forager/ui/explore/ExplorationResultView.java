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
import forager.feature.dashboard.Picking;
import forager.feature.explore.ExplorationResult;
import forager.feature.pack.Exploration;
import forager.present.chart.ClickedCategories;
import forager.ui.common.ChartPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.input.MouseButton;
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
    private final Clicks clicks;
    private Set<String> picked = Set.of();
    private ExplorationResult shown;

    /** What clicks on the chart's bars do. Bars go by their labels. */
    record Clicks(Supplier<Set<String>> picked, BiConsumer<String, Picking> pick) {
        static final Clicks NONE = new Clicks(Set::of, (label, picking) -> {});
    }

    ExplorationResultView(ExplorationResult first, ExplorationSaver saving) {
        this(first, saving, Clicks.NONE);
    }

    ExplorationResultView(ExplorationResult first, ExplorationSaver saving, Clicks clicks) {
        this.clicks = clicks;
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
        Node chart =
                next.result().equals(shown.result()) && picked.equals(clicks.picked.get()) ? built.get(CHART) : null;
        picked = clicks.picked.get();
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
        Set<String> marked = picked;
        ChartPane chart = new ChartPane(
                context.app().palette(),
                palette -> ClickedCategories.mark(found.chart(palette).orElseThrow(), marked, palette));
        chart.onBarClicked((label, event) -> clicks.pick.accept(
                label,
                Picking.of(
                        event.isAltDown() || event.getButton() == MouseButton.SECONDARY,
                        event.isShortcutDown() || event.isShiftDown())));
        return spoken(found.exploration().title(), chart);
    }
}
