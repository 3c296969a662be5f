package forager.ui.query;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.flow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.showOnly;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.editor.ResultDifferences;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SplitPane;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** Two results side by side, or the rows in which they differ. */
final class ComparisonView extends ColumnPane {
    private final ComparisonViewModel model;
    private final ViewContext context;

    /** @param context with a scope that closes when these results change */
    ComparisonView(ComparisonViewModel model, List<ResultTab> results, ViewContext context) {
        this.model = model;
        this.context = context;
        SplitPane beside = new SplitPane(side("A", model.a), side("B", model.b));
        Node differences = new AsyncPane<>(model.differences, this::differences, model::compare);
        add(
                styled(
                        flow(
                                picker("A", results, model.a),
                                picker("B", results, model.b),
                                segments(model.showsDifferences, "Side by side", "Differences"),
                                shownIf(model.showsDifferences, labelled("Key", keyMenu()))),
                        "compact-bar"),
                growing(new StackPane(
                        shownIf(model.showsDifferences.not(), beside), shownIf(model.showsDifferences, differences))));
        setSpacing(4);
    }

    private static Node picker(String side, List<ResultTab> results, ObjectProperty<ResultTab> chosen) {
        ComboBox<ResultTab> box = choice("compare-" + side.toLowerCase(Locale.ROOT), results, chosen, ResultTab::title);
        box.setPrefWidth(190);
        return labelled(side, box);
    }

    private Node keyMenu() {
        MenuButton menu = named("compare-key", new MenuButton());
        menu.setMnemonicParsing(false);
        menu.setMaxWidth(240);
        menu.setTooltip(
                new Tooltip("The columns that tell which rows belong together. With a key, changed values are shown."));
        menu.textProperty()
                .bind(Bindings.createStringBinding(
                        () -> model.key.isEmpty() ? "None" : String.join(", ", model.key), model.key));
        Runnable fill = () -> menu.getItems()
                .setAll(model.sharedColumns.stream().map(this::keyItem).toList());
        model.sharedColumns.subscribe(fill);
        fill.run();
        return menu;
    }

    private MenuItem keyItem(String column) {
        CheckMenuItem item = new CheckMenuItem(column);
        item.setMnemonicParsing(false);
        item.selectedProperty().subscribe((before, ticked) -> {
            if (ticked) {
                model.key.add(column);
            } else {
                model.key.remove(column);
            }
        });
        return item;
    }

    private Node side(String side, ObjectProperty<ResultTab> chosen) {
        StackPane pane = new StackPane();
        pane.setMinSize(0, 0);
        Map<ResultTab, Node> grids = new HashMap<>();
        chosen.subscribe(tab -> showOnly(
                pane,
                grids.computeIfAbsent(
                        tab,
                        any -> named(
                                "result-" + side.toLowerCase(Locale.ROOT),
                                new ResultGrid(context, tab.result.store(), tab.result.fetching())))));
        return pane;
    }

    private Node differences(ResultDifferences found) {
        ColumnPane pane = new ColumnPane();
        pane.setSpacing(4);
        Button save = button(
                "save-differences",
                "Save…",
                Feather.SHARE,
                () -> context.rowSaver()
                        .save(
                                "differences",
                                progress -> found.rows().source(found.rows().columns(), progress)),
                Styles.FLAT);
        save.setVisible(found.rows().size() > 0);
        pane.add(styled(row(named("compare-summary", bold(found.summary())), spacer(), save), "compact-bar"));
        found.caveats().forEach(caveat -> pane.add(paragraph(caveat, Styles.WARNING, Styles.TEXT_SMALL)));
        if (found.rows().size() > 0) {
            pane.add(growing(named(
                    "differences",
                    new ResultGrid(context.in(model.shown()), found.rows(), new SimpleBooleanProperty()))));
        }
        return pane;
    }
}
