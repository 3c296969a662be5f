package forager.ui.dashboard;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.flow;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.spoken;
import static java.util.stream.Collectors.joining;

import atlantafx.base.theme.Styles;
import forager.core.filter.Field;
import forager.feature.cube.Measure;
import forager.feature.dashboard.Pivot;
import forager.feature.dashboard.PivotTable;
import forager.ui.common.ColumnPane;
import forager.ui.common.Placeholders;
import forager.ui.common.Scope;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.ComboBox;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

/** The selected rows as a table of figures, with totals. */
final class PivotView extends ColumnPane {
    private final DashboardViewModel model;
    private final ViewContext context;
    private final List<ObjectProperty<Optional<Field>>> fields = Stream.<ObjectProperty<Optional<Field>>>generate(
                    () -> new SimpleObjectProperty<>(Optional.empty()))
            .limit(3)
            .toList();
    private final ObservableList<Optional<Field>> offered = FXCollections.observableArrayList();
    private final MenuButton measures = named("pivot-measures", spoken("The pivot's measures", new MenuButton()));
    private final StackPane body = new StackPane();
    private final ObjectProperty<Optional<PivotTable>> shown = new SimpleObjectProperty<>(Optional.empty());
    private Scope gridScope;
    private boolean filling;

    PivotView(DashboardViewModel model, ViewContext context) {
        this.model = model;
        this.context = context;
        this.gridScope = context.scope().child();
        measures.setMnemonicParsing(false);
        measures.setMaxWidth(220);
        fields.forEach(field -> field.subscribe((before, now) -> {
            if (!filling) {
                change(pivot -> new Pivot(
                        fields.stream()
                                .limit(2)
                                .flatMap(each -> each.get().stream())
                                .distinct()
                                .toList(),
                        fields.get(2).get(),
                        pivot.measures()));
            }
        }));
        Button export = button("export-pivot", "Export to XLSX…", Feather.SHARE, model::savePivot, Styles.FLAT);
        add(
                flow(
                        list("pivot-rows", "Rows", 0),
                        list("pivot-inner-rows", "then", 1),
                        list("pivot-columns", "Columns", 2),
                        measures,
                        disabledIf(shown.map(Optional::isEmpty), export)),
                growing(body));
        setSpacing(8);
        follow(
                this,
                model.answers,
                answers -> answers.filter(any -> model.page.get() == DashboardViewModel.Page.PIVOT)
                        .ifPresent(this::show));
    }

    private Node list(String id, String title, int index) {
        ComboBox<Optional<Field>> box = choice(
                id,
                offered,
                fields.get(index),
                field -> field.map(Field::toString).orElse("–"));
        box.setPrefWidth(150);
        return labelled(title, box);
    }

    private void change(UnaryOperator<Pivot> change) {
        model.change(dashboard -> dashboard.withPivot(change.apply(dashboard.pivot())));
    }

    private void show(DashboardViewModel.Answers answers) {
        Pivot pivot = model.dashboard().pivot();
        filling = true;
        List<Optional<Field>> all = Stream.concat(
                        Stream.of(Optional.<Field>empty()),
                        model.dashboard().fields().stream().map(Optional::of))
                .toList();
        if (!all.equals(offered)) {
            fields.forEach(field -> field.set(null));
            offered.setAll(all);
        }
        IntStream.range(0, 2)
                .forEach(i -> fields.get(i).set(pivot.rows().stream().skip(i).findFirst()));
        fields.get(2).set(pivot.column());
        filling = false;
        measures.setText(pivot.measures().stream().map(Measure::title).collect(joining(", ", "Measure: ", "")));
        measures.getItems()
                .setAll(Stream.concat(model.likelyMeasures().stream(), pivot.measures().stream())
                        .distinct()
                        .map(measure -> tick(pivot, measure))
                        .toList());
        measures.getItems()
                .add(menuItem("Another…", () -> MeasureFields.ask(context.dialogs(), model.dashboard(), this::toggle)));

        Optional<PivotTable> table = answers.pivot().value();
        if (table.isEmpty() || !table.equals(shown.get())) {
            gridScope = gridScope.renew();
            shown.set(table);
            body.getChildren()
                    .setAll(table.<Node>map(
                                    found -> named("pivot", new ResultGrid(context.in(gridScope), found.rows())))
                            .orElseGet(() -> Placeholders.empty(
                                    Feather.GRID,
                                    pivot.isEmpty() ? "Choose the rows or the columns" : "No pivot yet",
                                    pivot.isEmpty()
                                            ? "The fields of the tiles come first in the lists, and need no new scan."
                                            : answers.pivot().problem())));
        }
    }

    private MenuItem tick(Pivot pivot, Measure measure) {
        CheckMenuItem item = new CheckMenuItem(measure.title());
        item.setSelected(pivot.measures().contains(measure));
        item.setDisable(pivot.measures().equals(List.of(measure)));
        item.setOnAction(event -> toggle(measure));
        return item;
    }

    private void toggle(Measure measure) {
        change(pivot -> {
            List<Measure> all = new ArrayList<>(pivot.measures());
            if (!all.remove(measure) || all.isEmpty()) {
                all.add(measure);
            }
            return new Pivot(pivot.rows(), pivot.column(), all);
        });
    }
}
