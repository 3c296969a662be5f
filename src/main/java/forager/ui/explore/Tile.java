package forager.ui.explore;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import forager.core.data.Result;
import forager.core.job.Failure;
import forager.feature.dashboard.Picking;
import forager.feature.explore.ExplorationResult;
import forager.feature.pack.Exploration;
import forager.ui.common.ColumnPane;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** One exploration's place in an overview. It stays on the chart, the rows or the SQL when its result changes. */
final class Tile extends ColumnPane {
    static final int HEIGHT = 318;
    private static final int LISTED_VALUES = 24;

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
                row(
                        title,
                        caption,
                        spacer(),
                        filterMenu(),
                        iconButton(Feather.MAXIMIZE_2, "Open in a tab of its own", open)),
                growing(body));
        setPrefSize(0, HEIGHT);
        setMinHeight(HEIGHT);
        show(first);
    }

    /** The values of the chart's column, by their labels. None if it cannot be clicked. */
    private Map<String, Optional<String>> values() {
        Map<String, Optional<String>> values = new LinkedHashMap<>();
        Result result = shown.result();
        model.clickable(shown)
                .map(result.columns()::indexOf)
                .ifPresent(column -> result.rows()
                        .forEach(row -> values.putIfAbsent(
                                shown.exploration().labels().of(result, row, column),
                                Optional.ofNullable(row.textOrNull(column)))));
        return values;
    }

    private Set<String> picked() {
        return model.filters.chips.isEmpty()
                ? Set.of()
                : values().entrySet().stream()
                        .filter(value -> model.filters.isPicked(
                                model.clickable(shown).orElseThrow(),
                                value.getValue().orElse(null)))
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet());
    }

    private void pick(String label, Picking picking) {
        Optional.ofNullable(values().get(label))
                .filter(any -> model.canFilter())
                .ifPresent(
                        value -> model.filters.pick(model.clickable(shown).orElseThrow(), value.orElse(null), picking));
    }

    /** Does by keyboard what a click on a bar does. */
    private Node filterMenu() {
        MenuButton menu = styled(
                spoken("Filter the other tiles", new MenuButton("", new FontIcon(Feather.FILTER), new MenuItem())),
                Styles.FLAT,
                Tweaks.NO_ARROW,
                "filter-menu");
        menu.setTooltip(new Tooltip("Filter the other tiles. A click on a bar does the same"));
        menu.setOnShowing(event -> {
            Set<String> picked = picked();
            menu.getItems()
                    .setAll(values().keySet().stream()
                            .limit(LISTED_VALUES)
                            .map(label -> {
                                CheckMenuItem item = new CheckMenuItem(label);
                                item.setMnemonicParsing(false);
                                item.setSelected(picked.contains(label));
                                item.setOnAction(chosen -> pick(label, Picking.TOGGLE));
                                return item;
                            })
                            .toList());
        });
        return shownIf(new SimpleBooleanProperty(model.clickable(shown).isPresent()), menu);
    }

    ExplorationResult shown() {
        return shown;
    }

    void show(ExplorationResult next) {
        shown = next;
        caption.setText(
                next.filtering().caveat().isEmpty()
                        ? next.arguments().describe()
                        : next.filtering().caveat());
        caption.getStyleClass().remove(Styles.WARNING);
        if (!next.filtering().caveat().isEmpty()) {
            caption.getStyleClass().add(Styles.WARNING);
        }
        try {
            if (view == null) {
                view = new ExplorationResultView(
                        next,
                        new ExplorationSaver(context, model.pack),
                        new ExplorationResultView.Clicks(this::picked, this::pick));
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
