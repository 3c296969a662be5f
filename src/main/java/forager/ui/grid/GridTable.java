package forager.ui.grid;

import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.data.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.css.PseudoClass;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.ScrollBar;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.Tooltip;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Rectangle;
import org.jspecify.annotations.Nullable;

/** A grid's headers and cells. The table has a column only for each place in the {@link Viewport}. */
final class GridTable extends VBox {
    static final int ROW_HEIGHT = 24;
    static final int HEADER_HEIGHT = 40;

    private static final PseudoClass FLAGGED = PseudoClass.getPseudoClass("flagged");
    private static final PseudoClass NULL = PseudoClass.getPseudoClass("null");
    private static final PseudoClass NUMBER = PseudoClass.getPseudoClass("number");
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
    private static final PseudoClass CURSOR = PseudoClass.getPseudoClass("cursor");
    private static final PseudoClass LAST_FROZEN = PseudoClass.getPseudoClass("last-frozen");
    private static final KeyCombination MENU = KeyCombination.valueOf("Shift+F10");
    private static final double SCROLL_BAR = 12;
    private static final double WHEEL_PER_COLUMN = 40;

    private final Positions positions = new Positions();
    final TableView<Integer> table = styled(spoken("Rows", new TableView<>(positions)), Styles.DENSE, "grid");

    private final GridViewModel model;
    private final Selection selection;
    private final GridActions actions;
    private final GridMenus menus;
    private final Predicate<Row> flagged;
    private final ColumnWidths widths;
    private final ScrollBar sideways = styled(spoken("Columns", new ScrollBar()), "grid-sideways");
    private final TableColumn<Integer, Integer> rowNumbers = new TableColumn<>();
    private final List<Place> places = new ArrayList<>();
    private final Set<ValueCell> cells = Collections.newSetFromMap(new WeakHashMap<>());
    private final Tooltip exactValue = new Tooltip();
    private int fixed;
    private boolean placing;
    private boolean placingSoon;

    GridTable(GridViewModel model, GridActions actions, GridMenus menus, Predicate<Row> flagged) {
        this.model = model;
        this.selection = model.selection;
        this.actions = actions;
        this.menus = menus;
        this.flagged = flagged;
        this.widths = new ColumnWidths(model);
        table.setSelectionModel(null);
        table.setFocusModel(null);
        table.setFixedCellSize(ROW_HEIGHT);
        table.setPlaceholder(label(model.whyEmpty, Styles.TEXT_MUTED));
        rowNumbers.setPrefWidth(0);
        rowNumbers.setMinWidth(0);
        sideways.setUnitIncrement(1);
        getChildren().addAll(growing(table), shownIf(sideways.maxProperty().greaterThan(0), sideways));
        followModel();
        takeKeys();
        takeMouse();
    }

    private void followModel() {
        model.size.subscribe(size -> {
            positions.resize(size.intValue());
            place();
        });
        model.arrivals.subscribe((before, now) -> place());
        model.sort.subscribe((before, now) -> place());
        model.arrangements.subscribe((before, now) -> {
            table.scrollTo(0);
            place();
        });
        model.layout.shown.subscribe(() -> {
            place();
            if (selection.range.get().isPresent()) {
                revealColumn();
            }
        });
        model.texts.revision.subscribe((before, now) -> {
            widths.measureAgain();
            placeSoon();
        });
        model.moves.subscribe((before, now) -> reveal());
        selection.range.subscribe(this::redraw);
        table.widthProperty().subscribe((before, now) -> place());
        sideways.valueProperty().subscribe((before, now) -> place());
    }

    private void takeKeys() {
        table.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.CONTEXT_MENU || MENU.match(event)) {
                showMenuAtCursor();
                event.consume();
            } else if (actions.press(event, Math.max(1, (int) (table.getHeight() - HEADER_HEIGHT) / ROW_HEIGHT - 1))) {
                event.consume();
            }
        });
        table.focusVisibleProperty().subscribe(byKeyboard -> {
            if (byKeyboard && selection.range.get().isEmpty()) {
                model.moveBy(0, 0, /* extend= */ false);
            }
        });
    }

    private void takeMouse() {
        table.addEventFilter(ScrollEvent.SCROLL, event -> {
            if (Math.abs(event.getDeltaX()) > Math.abs(event.getDeltaY())) {
                sideways.setValue(Math.max(
                        0, Math.min(sideways.getMax(), sideways.getValue() - event.getDeltaX() / WHEEL_PER_COLUMN)));
                event.consume();
            }
        });
        table.addEventFilter(ContextMenuEvent.CONTEXT_MENU_REQUESTED, event -> {
            event.consume();
            if (!event.isKeyboardTrigger()) {
                Optional<ColumnHeader> header = Stream.iterate(
                                (Node) event.getTarget(), Objects::nonNull, Node::getParent)
                        .filter(ColumnHeader.class::isInstance)
                        .map(ColumnHeader.class::cast)
                        .findFirst();
                header.ifPresent(pointed -> model.pointAt(pointed.column()));
                menus.show(
                        header.isPresent() ? menus.ofHeader() : menus.ofCell(),
                        table,
                        event.getScreenX(),
                        event.getScreenY());
            }
        });
        // Not while an edge is being dragged: a column that came or went would end the drag.
        table.addEventFilter(MouseEvent.MOUSE_RELEASED, event -> {
            if (event.getTarget() instanceof Rectangle) {
                placeSoon();
            }
        });
        table.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
            table.requestFocus();
            // The table's own answer to a double click on a column's edge would measure every row.
            if (event.getClickCount() == 2
                    && event.getTarget() instanceof Rectangle edge
                    && edge.getProperties().get("TableColumn") instanceof Place resized) {
                widths.fit(resized.header.column());
                place();
                event.consume();
            }
        });
    }

    /** Adds a first column of row numbers, which never scrolls away. */
    void numberRows() {
        rowNumbers.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue() + 1));
        rowNumbers.setCellFactory(view -> new RowNumberCell());
        rowNumbers.getStyleClass().add("row-number");
        rowNumbers.setSortable(false);
        rowNumbers.setReorderable(false);
        rowNumbers.setResizable(false);
        table.getColumns().add(0, rowNumbers);
        model.size.subscribe(size -> {
            rowNumbers.setPrefWidth(21 + 7.0 * size.toString().length());
            place();
        });
    }

    private Viewport viewport() {
        return new Viewport(
                model.layout.size(),
                model.layout.frozenCount(),
                position -> widths.of(model.layout.at(position)),
                table.getWidth() - rowNumbers.getWidth() - SCROLL_BAR);
    }

    private int scroll() {
        return (int) Math.round(sideways.getValue());
    }

    /** For a cell, which must not change the table while that is laid out. */
    private void placeSoon() {
        if (!placingSoon) {
            placingSoon = true;
            Platform.runLater(() -> {
                placingSoon = false;
                place();
            });
        }
    }

    /** Puts the columns that are in sight into their places. */
    private void place() {
        if (placing) {
            return;
        }
        placing = true;
        Viewport viewport = viewport();
        int max = table.getWidth() == 0 ? 0 : viewport.maxScroll();
        sideways.setMax(max);
        sideways.setValue(Math.min(max, sideways.getValue()));
        List<Integer> inSight = viewport.inSight(scroll());
        fixed = viewport.fixed();
        sideways.setVisibleAmount(max * (1 - (double) max / Math.max(1, viewport.columns() - fixed)));
        sideways.setBlockIncrement(Math.max(1, inSight.size() - fixed - 1));
        List<Place> added = Stream.generate(Place::new)
                .limit(Math.max(0, inSight.size() - places.size()))
                .toList();
        places.addAll(added);
        for (int i = 0; i < places.size(); i++) {
            places.get(i).show(i < inSight.size() ? inSight.get(i) : -1);
        }
        table.getColumns().addAll(added);
        placing = false;
        redraw();
    }

    private void redraw() {
        List.copyOf(cells).forEach(ValueCell::draw);
    }

    private void revealColumn() {
        sideways.setValue(viewport().revealing(selection.column(), scroll()));
    }

    private void reveal() {
        if (table.lookup(".virtual-flow") instanceof VirtualFlow<?> flow && model.size.get() > 0) {
            flow.scrollTo(selection.row());
        }
        revealColumn();
    }

    private void showMenuAtCursor() {
        if (selection.range.get().isEmpty()) {
            model.moveBy(0, 0, /* extend= */ false);
        }
        Point2D corner = cells.stream()
                .filter(cell -> cell.getPseudoClassStates().contains(CURSOR) && cell.getScene() != null)
                .findFirst()
                .map(cell -> cell.localToScreen(0, ROW_HEIGHT))
                .orElseGet(() -> table.localToScreen(0, HEADER_HEIGHT));
        menus.show(menus.ofCell(), table, corner.getX(), corner.getY());
    }

    /** One of the table's columns, which shows whichever of the result's has scrolled there. */
    private final class Place extends TableColumn<Integer, Integer> {
        private final ColumnHeader header = new ColumnHeader(model);

        /** Among the shown columns; -1 while it is not needed. */
        private int position = -1;

        Place() {
            setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
            setCellFactory(view -> new ValueCell(this));
            setSortable(false);
            setReorderable(false);
            setMinWidth(30);
            setGraphic(header);
            header.prefWidthProperty().bind(widthProperty().subtract(2));
            header.maxWidthProperty().bind(header.prefWidthProperty());
            widthProperty().subscribe((before, now) -> {
                if (!placing && position >= 0) {
                    widths.drag(header.column(), now.doubleValue());
                }
            });
        }

        void show(int shown) {
            position = shown;
            setVisible(shown >= 0);
            if (shown >= 0) {
                int column = model.layout.at(shown);
                header.show(column);
                setText(model.columns().get(column).name());
                if (getWidth() != widths.of(column) || getPrefWidth() != getWidth()) {
                    setPrefWidth(getWidth());
                    // At exactly the default width, the table would measure the column for itself.
                    setPrefWidth(widths.of(column) == 80 ? 81 : widths.of(column));
                }
            }
        }
    }

    private final class RowNumberCell extends TableCell<Integer, Integer> {
        RowNumberCell() {
            setOnMousePressed(event -> {
                if (!isEmpty()) {
                    selection.moveTo(getIndex(), selection.column(), event.isShiftDown());
                    model.select(/* allRows= */ false, /* allColumns= */ true);
                }
            });
        }

        @Override
        protected void updateItem(@Nullable Integer number, boolean empty) {
            super.updateItem(number, empty);
            setText(number == null ? null : number.toString());
        }
    }

    private final class ValueCell extends TableCell<Integer, Integer> {
        private final Place place;

        ValueCell(Place place) {
            this.place = place;
            cells.add(this);
            setOnMousePressed(this::pressed);
            setOnDragDetected(event -> startFullDrag());
            setOnMouseDragEntered(event -> {
                if (!isEmpty() && event.getGestureSource() instanceof ValueCell source && cells.contains(source)) {
                    selection.moveTo(getIndex(), place.position, /* extend= */ true);
                }
            });
            setOnMouseDragged(this::dragged);
            hoverProperty().subscribe((before, now) -> draw());
        }

        private void pressed(MouseEvent event) {
            if (!isEmpty() && (event.isPrimaryButtonDown() || !selection.contains(getIndex(), place.position))) {
                selection.moveTo(getIndex(), place.position, event.isShiftDown());
            } else if (!isEmpty()) {
                selection.pointAt(getIndex(), place.position);
            }
            if (!isEmpty() && event.isPrimaryButtonDown() && event.getClickCount() == 2) {
                actions.run(GridCommand.OPEN);
            }
        }

        /** Past the table's edge, the selection grows and the table scrolls. */
        private void dragged(MouseEvent event) {
            Point2D at = table.sceneToLocal(event.getSceneX(), event.getSceneY());
            int down = at.getY() > table.getHeight() ? 1 : at.getY() < HEADER_HEIGHT ? -1 : 0;
            int right = at.getX() > table.getWidth() ? 1 : at.getX() < 0 ? -1 : 0;
            if (event.isPrimaryButtonDown() && (down != 0 || right != 0)) {
                model.moveBy(down, right, /* extend= */ true);
            }
        }

        @Override
        protected void updateItem(@Nullable Integer position, boolean empty) {
            super.updateItem(position, empty);
            draw();
        }

        void draw() {
            // Cells that have left the table must not ask for their old pages.
            boolean inUse = !isEmpty()
                    && getIndex() >= 0
                    && place.position >= 0
                    && getTableRow() != null
                    && getTableRow().isVisible();
            int column = place.header.column();
            Optional<Row> row = inUse ? model.row(getIndex()) : Optional.empty();
            String text = row.map(values -> model.texts.text(values, column)).orElse(null);
            setText(text);
            // A number that is cut short would be misread.
            if (text != null && model.texts.isNumber(column) && widths.makeRoom(column, text)) {
                placeSoon();
            }
            Optional<String> exact = isHover() ? row.map(values -> CellTexts.exact(values, column)) : Optional.empty();
            boolean tells = exact.isPresent()
                    && (!exact.get().equals(text)
                            || ColumnWidths.ofText(exact.get().length()) > getWidth()
                            || exact.get().length() > 48);
            if (tells) {
                exactValue.setText(exact.get());
            }
            setTooltip(tells ? exactValue : null);
            boolean chosen = inUse && selection.contains(getIndex(), place.position);
            pseudoClassStateChanged(NUMBER, model.texts.isNumber(column));
            pseudoClassStateChanged(
                    NULL, row.filter(values -> values.get(column) == null).isPresent());
            pseudoClassStateChanged(FLAGGED, row.filter(flagged).isPresent());
            pseudoClassStateChanged(CHOSEN, chosen);
            pseudoClassStateChanged(
                    CURSOR, chosen && getIndex() == selection.row() && place.position == selection.column());
            pseudoClassStateChanged(LAST_FROZEN, inUse && place.position == fixed - 1);
        }
    }
}
