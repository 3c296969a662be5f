package forager.ui.dashboard;

import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.TimePart;
import forager.feature.cube.Axis;
import forager.feature.dashboard.Dashboard;
import forager.feature.dashboard.DashboardTile;
import forager.feature.profile.RowBreakdown;
import forager.present.chart.Labels;
import forager.present.chart.NumberStyle;
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Adds a tile, or changes one. */
final class TileDialog {
    private static final List<Optional<TimePart>> STEPS = List.of(
            Optional.empty(), Optional.of(TimePart.YEAR), Optional.of(TimePart.MONTH), Optional.of(TimePart.DAY));

    private TileDialog() {}

    static void add(DashboardViewModel model, DialogService dialogs) {
        Dashboard dashboard = model.dashboard();
        List<Column> shown =
                dashboard.tiles().stream().map(DashboardTile::column).toList();
        dashboard.columns().stream()
                .filter(DashboardTile::isShowable)
                .min(Comparator.comparing(shown::contains))
                .ifPresent(column -> ask(
                        dashboard,
                        dialogs,
                        "Add a tile",
                        "Add",
                        DashboardTile.of(Axis.natural(Field.of(column))),
                        /* isNew= */ true,
                        tile -> model.changeTiles(tiles -> tiles.add(0, tile))));
    }

    static void edit(DashboardViewModel model, DialogService dialogs, int index) {
        ask(
                model.dashboard(),
                dialogs,
                "Edit the tile",
                "Change",
                model.dashboard().tiles().get(index),
                /* isNew= */ false,
                tile -> model.changeTiles(tiles -> tiles.set(index, tile)));
    }

    private static void ask(
            Dashboard dashboard,
            DialogService dialogs,
            String heading,
            String action,
            DashboardTile start,
            boolean isNew,
            Consumer<DashboardTile> submit) {
        List<Column> numbers = dashboard.columns().stream()
                .filter(each -> each.kind().isNumber())
                .toList();
        ObjectProperty<Column> column = new SimpleObjectProperty<>(start.column());
        ObjectProperty<Column> second = new SimpleObjectProperty<>(
                start.fields().size() > 1
                        ? start.fields().get(1).column()
                        : numbers.stream().findFirst().orElse(null));
        ObjectProperty<DashboardTile.Kind> kind = new SimpleObjectProperty<>(start.kind());
        ObservableList<DashboardTile.Kind> kinds = FXCollections.observableArrayList();
        column.subscribe(now -> MeasureFields.offer(
                Stream.of(DashboardTile.Kind.values())
                        .filter(each -> each.takes(now) && (each.fields() == 1 || !numbers.isEmpty()))
                        .toList(),
                kinds,
                List.of(kind)));
        column.subscribe((before, now) ->
                kind.set(isNew ? DashboardTile.of(Axis.natural(Field.of(now))).kind() : kind.get()));
        ObjectProperty<Optional<TimePart>> step = new SimpleObjectProperty<>(
                isNew ? Optional.empty() : start.fields().get(0).part());
        StringProperty edges = new SimpleStringProperty(
                start.edges().stream().map(BigDecimal::toPlainString).collect(joining(", ")));
        StringProperty title = new SimpleStringProperty(start.title());
        BooleanProperty ownMeasure = new SimpleBooleanProperty(start.measure().isPresent());
        MeasureFields measure =
                new MeasureFields(dashboard.columns(), start.measure().orElse(dashboard.measure()));
        ObjectProperty<NumberStyle> style = new SimpleObjectProperty<>(start.numbers());

        Form form = new Form();
        form.add(
                "Column",
                choice(
                        "tile-column",
                        dashboard.columns().stream()
                                .filter(DashboardTile::isShowable)
                                .toList(),
                        column,
                        Column::name));
        form.add("Show as", choice("tile-kind", kinds, kind, DashboardTile.Kind::title));
        form.addIf(kind.isEqualTo(DashboardTile.Kind.BOX), "Of", choice("tile-boxed", numbers, second, Column::name));
        form.addIf(
                kind.isEqualTo(DashboardTile.Kind.MAP),
                "Latitude",
                choice("tile-latitude", numbers, second, Column::name),
                caption("The first column is the longitude."));
        form.addIf(
                kind.isEqualTo(DashboardTile.Kind.TIME),
                "Step",
                choice(
                        "tile-step",
                        STEPS,
                        step,
                        part -> part.map(each -> Labels.title(each.word())).orElse("Automatic")));
        form.addIf(
                kind.isEqualTo(DashboardTile.Kind.CLASSES),
                "Edges",
                field("tile-edges", edges, "0, 5, 10, 20"),
                caption("An edge is in the class below it."));
        form.addIf(
                kind.isNotEqualTo(DashboardTile.Kind.BOX),
                "Measure",
                checkBox("tile-own-measure", "Its own, and not the dashboard's", ownMeasure));
        form.addIf(ownMeasure.and(kind.isNotEqualTo(DashboardTile.Kind.BOX)), "", growing(measure.fields()));
        form.add("Numbers", choice("tile-numbers", List.of(NumberStyle.values()), style, NumberStyle::title));
        form.add("Title", field("tile-title", title, "From the column's name"));

        form.askUntilAccepted(dialogs, heading, action, () -> {
            DashboardTile.Kind chosen = kind.get();
            Field first = step.get()
                    .filter(part -> chosen == DashboardTile.Kind.TIME)
                    .map(part -> Field.of(column.get(), part))
                    .orElse(Field.of(column.get()));
            submit.accept(new DashboardTile(
                    chosen,
                    chosen.fields() == 2 ? List.of(first, Field.of(second.get())) : List.of(first),
                    chosen == DashboardTile.Kind.CLASSES && !edges.get().isBlank()
                            ? RowBreakdown.parseEdges(edges.get())
                            : List.of(),
                    ownMeasure.get() ? Optional.of(measure.measure()) : Optional.empty(),
                    style.get(),
                    title.get().strip(),
                    isNew ? 1 : start.width(),
                    isNew && chosen == DashboardTile.Kind.MAP ? 2 : start.height()));
        });
    }
}
