package forager.ui.common;

import atlantafx.base.theme.Styles;
import forager.chart.Labels;
import forager.job.Quantities;
import forager.warehouse.Column;
import forager.warehouse.Result;
import forager.warehouse.Row;
import java.util.Comparator;
import java.util.function.Predicate;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.collections.FXCollections;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.TableCell;
import javafx.scene.control.TableColumn;
import javafx.scene.control.TableRow;
import javafx.scene.control.TableView;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** A result's rows, under a line that says how many there are and whether there were more. */
public final class ResultGrid extends VBox {
    private static final PseudoClass FLAGGED = PseudoClass.getPseudoClass("flagged");
    private static final PseudoClass NULL = PseudoClass.getPseudoClass("null");
    private static final int MEASURED_ROWS = 100;
    private static final int LONGEST_SHOWN = 500;

    private final Result result;
    private final Labels labels;

    public ResultGrid(Result result) {
        this(result, Labels.NONE, row -> false);
    }

    public ResultGrid(Result result, Labels labels, Predicate<Row> flagged) {
        this.result = result;
        this.labels = labels;
        TableView<Row> table = Controls.styled(
                new TableView<>(FXCollections.observableArrayList(result.rows())), Styles.DENSE, "grid");
        for (int i = 0; i < result.columns().size(); i++) {
            table.getColumns().add(column(i));
        }
        table.setPlaceholder(Controls.label("No rows", Styles.TEXT_MUTED));
        table.setRowFactory(view -> new TableRow<>() {
            @Override
            protected void updateItem(@Nullable Row row, boolean empty) {
                super.updateItem(row, empty);
                pseudoClassStateChanged(FLAGGED, row != null && flagged.test(row));
            }
        });
        table.setPrefHeight(Math.min(330, 36 + 28 * Math.max(2, result.rows().size())));
        String count = Quantities.count(result.rows().size(), "row");
        Label status = result.cutOff()
                ? Controls.label(
                        "Cut off: these are the first " + count + ", and there are more.",
                        Styles.WARNING,
                        Styles.TEXT_SMALL)
                : Controls.label(count, Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        getChildren().addAll(Controls.growing(table), status);
        setSpacing(4);
    }

    private TableColumn<Row, Row> column(int index) {
        Column source = result.columns().get(index);
        TableColumn<Row, Row> column = new TableColumn<>(source.name());
        column.setCellValueFactory(cell -> new ReadOnlyObjectWrapper<>(cell.getValue()));
        column.setComparator(Comparator.<Row, Boolean>comparing(row -> row.get(index) == null)
                .thenComparing(
                        source.kind().isNumber()
                                ? Comparator.comparingDouble(
                                        row -> row.get(index) instanceof Number number ? number.doubleValue() : 0)
                                : Comparator.comparing(row -> row.text(index))));
        if (source.kind().isNumber() && !labels.byColumn().containsKey(source.name())) {
            column.getStyleClass().add("number");
        }
        int widest = result.rows().stream()
                .limit(MEASURED_ROWS)
                .mapToInt(row -> text(row, index).length())
                .max()
                .orElse(0);
        column.setPrefWidth(
                Math.min(420, 30 + 8.4 * Math.max(widest, source.name().length())));
        column.setCellFactory(view -> new TableCell<>() {
            @Override
            protected void updateItem(@Nullable Row row, boolean empty) {
                super.updateItem(row, empty);
                setText(row == null ? null : text(row, index));
                pseudoClassStateChanged(NULL, row != null && row.get(index) == null);
            }
        });
        return column;
    }

    private String text(Row row, int index) {
        String raw = row.get(index) == null ? "NULL" : row.text(index);
        String shown = raw.substring(0, Math.min(raw.length(), LONGEST_SHOWN)).replaceAll("\\R", "↵");
        return labels.find(result, row, index)
                .map(label -> shown + "  (" + label + ")")
                .orElse(shown);
    }
}
