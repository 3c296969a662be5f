package forager.ui.grid;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;
import static forager.ui.common.Controls.whileShown;

import atlantafx.base.theme.Styles;
import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.present.chart.Labels;
import forager.present.results.ResultStore;
import forager.present.results.SortAndFilter;
import forager.ui.common.ViewContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javafx.application.Platform;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.value.ObservableBooleanValue;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableView;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Rows, over a line that says how many there are and whether there were more. */
public final class ResultGrid extends VBox {
    static final int ROW_HEIGHT = 28;
    private static final PseudoClass FLAGGED = PseudoClass.getPseudoClass("flagged");
    private static final PseudoClass NULL = PseudoClass.getPseudoClass("null");
    private static final PseudoClass CHOSEN = PseudoClass.getPseudoClass("chosen");
    private static final int MEASURED_ROWS = 100;
    private static final int LONGEST_SHOWN = 300;
    private static final int FILTERED_FROM = 12;

    private final GridViewModel model;
    private final Labels labels;
    private final Predicate<Row> flagged;
    private final Result shape;
    private final Positions positions = new Positions();
    private final TableView<Integer> table = styled(spoken("Rows", new TableView<>(positions)), Styles.DENSE, "grid");
    private final List<TableColumn<Integer, Integer>> columns = new ArrayList<>();
    private final Set<ValueCell> cells = Collections.newSetFromMap(new WeakHashMap<>());
    private final Selection selection = new Selection();
    private final GridActions actions;
    private boolean measured;

    public ResultGrid(ViewContext context, Result result) {
        this(context, result, Labels.NONE, row -> false);
    }

    public ResultGrid(ViewContext context, Result result, Labels labels, Predicate<Row> flagged) {
        this(
                context,
                GridViewModel.of(context.scope(), context.app().workbench().home(), result),
                labels,
                flagged);
        table.setPrefHeight(
                Math.min(330, 36 + ROW_HEIGHT * Math.max(2, result.rows().size())));
    }

    /** With its rows numbered, and taken in as they arrive. */
    public ResultGrid(ViewContext context, ResultStore store, ObservableBooleanValue fetching) {
        this(context, GridViewModel.of(context.scope(), store, fetching), Labels.NONE, row -> false);
        table.getColumns().add(0, rowNumbers());
        whileShown(this, model::refresh);
    }

    private ResultGrid(ViewContext context, GridViewModel model, Labels labels, Predicate<Row> flagged) {
        this.model = model;
        this.labels = labels;
        this.flagged = flagged;
        this.shape = new Result(model.columns(), List.of(), /* cutOff= */ false);
        IntStream.range(0, model.columns().size()).mapToObj(this::column).forEach(columns::add);
        table.getColumns().setAll(columns);
        table.setSelectionModel(null);
        table.setFocusModel(null);
        table.setFixedCellSize(ROW_HEIGHT);
        table.setPlaceholder(muted("No rows"));
        table.setSortPolicy(view -> {
            model.sort.set(view.getSortOrder().stream()
                    .findFirst()
                    .map(by -> new SortAndFilter.Sort(
                            columns.indexOf(by), by.getSortType() == TableColumn.SortType.DESCENDING)));
            return true;
        });
        actions = new GridActions(context, model, table, selection, columns);
        actions.install();
        model.size.subscribe(size -> {
            positions.resize(size.intValue());
            redraw();
        });
        model.arrivals.subscribe((before, now) -> redraw());
        model.arrangements.subscribe((before, now) -> {
            selection.clear();
            table.scrollTo(0);
            redraw();
        });
        selection.range.subscribe((before, now) -> redraw());
        getChildren().addAll(growing(table), footer());
        setSpacing(4);
    }

    private Node footer() {
        Label status = label(model.status, Styles.TEXT_SMALL, "grid-status");
        model.incomplete.subscribe(cutOff -> status.pseudoClassStateChanged(FLAGGED, cutOff));

        TextField filter = styled(field("grid-filter", model.filter, "Filter: text, or column > 10"), "grid-filter");
        filter.setTooltip(new Tooltip(
                "Text to find in any column, or conditions such as: fare > 10 and vendor = CMT and tip is not null"));
        BooleanBinding inUse = model.filter.isNotEmpty().or(filter.focusedProperty());
        shownIf(inUse.or(model.size.greaterThan(FILTERED_FROM)), filter);
        return row(status, spacer(), label(model.problem, Styles.DANGER, Styles.TEXT_SMALL), filter);
    }

    private void redraw() {
        if (!measured && model.row(0).isPresent()) {
            measured = true;
            List<Row> first = IntStream.range(0, MEASURED_ROWS)
                    .mapToObj(model::row)
                    .takeWhile(Optional::isPresent)
                    .flatMap(Optional::stream)
                    .toList();
            for (int i = 0; i < columns.size(); i++) {
                int longest = 0;
                for (Row row : first) {
                    longest = Math.max(longest, text(row, i).length());
                }
                widen(i, longest);
            }
        }
        List.copyOf(cells).forEach(ValueCell::draw);
    }

    private void widen(int column, int characters) {
        double width = Math.min(420, 30 + 8.4 * characters);
        TableColumn<?, ?> widened = columns.get(column);
        if (width > widened.getPrefWidth()) {
            Platform.runLater(() -> widened.setPrefWidth(Math.max(width, widened.getPrefWidth())));
        }
    }

    private TableColumn<Integer, Integer> rowNumbers() {
        TableColumn<Integer, Integer> numbers = new TableColumn<>();
        numbers.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue() + 1));
        numbers.getStyleClass().addAll("number", "row-number");
        numbers.setSortable(false);
        numbers.setReorderable(false);
        model.size.subscribe(
                size -> numbers.setPrefWidth(24 + 8.0 * size.toString().length()));
        return numbers;
    }

    private TableColumn<Integer, Integer> column(int index) {
        Column source = model.columns().get(index);
        TableColumn<Integer, Integer> column = new TableColumn<>(source.name());
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setCellFactory(view -> new ValueCell(index));
        column.setReorderable(false);
        column.setPrefWidth(Math.min(420, 40 + 8.4 * source.name().length()));
        if (source.kind().isNumber() && !labels.byColumn().containsKey(source.name())) {
            column.getStyleClass().add("number");
        }
        return column;
    }

    private String text(Row row, int index) {
        String raw = row.get(index) == null ? "NULL" : row.text(index);
        String shown =
                (raw.length() > LONGEST_SHOWN ? raw.substring(0, LONGEST_SHOWN) + "…" : raw).replaceAll("\\R", "↵");
        return labels.find(shape, row, index)
                .map(label -> shown + "  (" + label + ")")
                .orElse(shown);
    }

    private final class ValueCell extends TableCell<Integer, Integer> {
        private final int column;

        ValueCell(int column) {
            this.column = column;
            cells.add(this);
            setOnMousePressed(event -> {
                table.requestFocus();
                if (!isEmpty() && (event.isPrimaryButtonDown() || !selection.contains(getIndex(), column))) {
                    selection.moveTo(getIndex(), column, event.isShiftDown());
                }
                if (!isEmpty() && event.isPrimaryButtonDown() && event.getClickCount() == 2) {
                    actions.open();
                }
            });
            setOnDragDetected(event -> startFullDrag());
            setOnMouseDragEntered(event -> {
                if (!isEmpty()) {
                    selection.moveTo(getIndex(), column, /* extend= */ true);
                }
            });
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
                    && getTableRow() != null
                    && getTableRow().isVisible();
            Optional<Row> row = inUse ? model.row(getIndex()) : Optional.empty();
            setText(row.map(values -> text(values, column)).orElse(null));
            // A number that is cut short would be misread.
            if (getText() != null && getStyleClass().contains("number")) {
                widen(column, getText().length());
            }
            pseudoClassStateChanged(
                    NULL, row.filter(values -> values.get(column) == null).isPresent());
            pseudoClassStateChanged(FLAGGED, row.filter(flagged).isPresent());
            pseudoClassStateChanged(CHOSEN, inUse && selection.contains(getIndex(), column));
        }
    }
}
