package forager.ui.dashboard;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.onKey;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.showOnly;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import forager.core.data.Column;
import forager.core.filter.Filter;
import forager.feature.dashboard.Chip;
import forager.feature.dashboard.Dashboard;
import forager.feature.dashboard.DashboardTile;
import forager.feature.dashboard.TileAnswer;
import forager.present.tile.BarList;
import forager.present.tile.Mark;
import forager.present.tile.Picture;
import forager.ui.common.ColumnPane;
import forager.ui.common.Scope;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.DataFormat;
import javafx.scene.input.KeyCode;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The tile at one place of a dashboard. It stays, with the keyboard, while its answer changes. */
final class TileView extends ColumnPane {
    private static final DataFormat DRAGGED = new DataFormat("application/x-forager-tile");

    private final DashboardViewModel model;
    private final SelectionViewModel selection;
    private final ViewContext context;
    private final int index;
    private final Label title = bold("");
    private final Label caption = caption("");
    private final StringProperty usualCaption = new SimpleStringProperty("");
    private final StringProperty searched = new SimpleStringProperty("");
    private final BooleanProperty searchable = new SimpleBooleanProperty();
    private final BooleanProperty searching = new SimpleBooleanProperty();
    private final ObjectProperty<Optional<Chip>> chip = new SimpleObjectProperty<>(Optional.empty());
    private final StackPane body = new StackPane();
    private final PictureCanvas canvas;
    private DashboardTile tile;
    private Optional<TileAnswer> answer = Optional.empty();

    TileView(
            DashboardViewModel model,
            SelectionViewModel selection,
            ViewContext context,
            int index,
            DashboardTile first) {
        super("tile", "dashboard-tile");
        this.model = model;
        this.selection = selection;
        this.context = context;
        this.index = index;
        this.tile = first;
        this.canvas = new PictureCanvas(
                context.app().palette(),
                (from, to, picking) -> answer.ifPresent(shown -> model.pick(shown, from, to, picking)));
        caption.textProperty()
                .bind(Bindings.when(canvas.pointedAt.isEmpty())
                        .then(usualCaption)
                        .otherwise(canvas.pointedAt));
        caption.setTooltip(new Tooltip());
        caption.getTooltip().textProperty().bind(usualCaption);
        canvas.accessibleTextProperty().bind(title.textProperty().concat(". ").concat(caption.textProperty()));

        TextField search =
                styled(spoken("Search the values", field("tile-search-" + index, searched, "Search")), "tile-search");
        searched.subscribe((before, now) -> model.search(tile, now));
        search.setOnKeyPressed(onKey(KeyCode.ESCAPE, this::stopSearching));
        Button find = styled(
                iconButton(Feather.SEARCH, "Search the values", () -> {
                    if (searching.get()) {
                        stopSearching();
                    } else {
                        searching.set(true);
                        search.requestFocus();
                    }
                }),
                "search-tile");
        Button zoomIn = styled(
                iconButton(
                        Feather.ZOOM_IN, "Zoom to the selection", () -> changeChip(own -> Optional.of(own.zoomedIn()))),
                "zoom-in");
        Button zoomOut =
                styled(iconButton(Feather.ZOOM_OUT, "Zoom out", () -> changeChip(Chip::zoomedOut)), "zoom-out");
        HBox heading = styled(
                row(
                        title,
                        spacer(),
                        shownIf(searching, search),
                        shownIf(searchable, find),
                        shownIf(
                                chip.map(own -> own.filter(each -> tile.canZoom()
                                                && !each.excluded()
                                                && !each.zoom().equals(each.filter()))
                                        .isPresent()),
                                zoomIn),
                        shownIf(
                                chip.map(own -> own.filter(each -> !each.zoom().equals(Filter.all()))
                                        .isPresent()),
                                zoomOut),
                        menu()),
                "tile-heading");
        add(heading, caption, growing(body));
        body.setMinSize(0, 0);
        body.setPrefSize(0, 0);
        allowDragging(heading);
    }

    private void stopSearching() {
        canvas.requestFocus();
        searching.set(false);
        searched.set("");
    }

    private void changeChip(Function<Chip, Optional<Chip>> change) {
        canvas.requestFocus();
        chip.get().ifPresent(own -> model.changeChip(own, change));
    }

    DashboardTile tile() {
        return tile;
    }

    void show(Dashboard dashboard, DashboardViewModel.Attempt<TileAnswer> attempt) {
        DashboardTile next = dashboard.tiles().get(index);
        if (!next.key().equals(tile.key())) {
            searching.set(false);
            searched.set("");
        }
        tile = next;
        answer = attempt.value();
        setId("tile-" + tile.key().replaceAll("\\W+", "-"));
        title.setText(tile.heading());
        chip.set(dashboard.chipOf(tile));
        boolean hasMore = answer.filter(shown -> shown.picture() instanceof BarList
                        && shown.picture().marks().stream().anyMatch(Mark::apart))
                .isPresent();
        searchable.set(searching.get() || (hasMore && tile.column().kind() == Column.Kind.TEXT));
        usualCaption.set(answer.map(TileAnswer::caption).orElse(tile.kind().title()));
        Optional<Picture> picture =
                answer.map(TileAnswer::picture).filter(drawn -> !drawn.marks().isEmpty());
        picture.ifPresent(canvas::show);
        showOnly(
                body,
                picture.isPresent()
                        ? canvas
                        : paragraph(answer.isPresent() ? "No rows" : attempt.problem(), Styles.TEXT_MUTED));
    }

    private Node menu() {
        MenuButton menu = styled(
                spoken("The tile's menu", new MenuButton("", new FontIcon(Feather.MORE_HORIZONTAL))),
                Styles.FLAT,
                "tile-menu",
                Tweaks.NO_ARROW);
        menu.getItems()
                .addAll(
                        menuItem("Edit…", () -> TileDialog.edit(model, context.dialogs(), index)),
                        menuItem("Show its figures", () -> answer.ifPresent(this::showFigures)),
                        menuItem(
                                "Open its SQL",
                                () -> answer.ifPresent(
                                        shown -> selection.withSqlOf(shown, context.navigator()::query))),
                        new SeparatorMenuItem(),
                        menuItem("Wider", () -> resize(1, 0)),
                        menuItem("Narrower", () -> resize(-1, 0)),
                        menuItem("Taller", () -> resize(0, 1)),
                        menuItem("Shorter", () -> resize(0, -1)),
                        menuItem("Move earlier", () -> model.moveTile(index, index - 1)),
                        menuItem("Move later", () -> model.moveTile(index, index + 1)),
                        new SeparatorMenuItem(),
                        menuItem("Remove", () -> model.changeTiles(tiles -> tiles.remove(index))));
        return menu;
    }

    private void resize(int columns, int rows) {
        model.changeTiles(tiles -> tiles.set(index, tile.sized(tile.width() + columns, tile.height() + rows)));
    }

    private void showFigures(TileAnswer shown) {
        Scope scope = context.scope().child();
        ResultGrid grid = new ResultGrid(context.in(scope), shown.rows());
        grid.setPrefHeight(380);
        Dialog<ButtonType> dialog =
                context.dialogs().dialog(shown.tile().heading() + ": " + shown.caption(), grid, ButtonType.CLOSE);
        dialog.getDialogPane().setPrefWidth(620);
        dialog.setResizable(true);
        dialog.setOnHidden(event -> scope.close());
        dialog.show();
    }

    /** A tile that is dragged by its heading takes the place of the one that it is dropped on. */
    private void allowDragging(Node heading) {
        heading.setOnDragDetected(event ->
                heading.startDragAndDrop(TransferMode.MOVE).setContent(Map.of(DRAGGED, String.valueOf(index))));
        setOnDragOver(event -> {
            if (event.getDragboard().hasContent(DRAGGED) && event.getGestureSource() != null) {
                event.acceptTransferModes(TransferMode.MOVE);
            }
        });
        setOnDragDropped(event -> {
            model.moveTile(Integer.parseInt(String.valueOf(event.getDragboard().getContent(DRAGGED))), index);
            event.setDropCompleted(true);
        });
    }
}
