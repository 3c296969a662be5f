package forager.ui.steps;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.hint;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.showEach;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;

import atlantafx.base.theme.Styles;
import forager.feature.steps.Aggregate;
import forager.feature.steps.Comparison;
import forager.feature.steps.JoinKind;
import forager.feature.steps.Operation;
import forager.ui.common.ColumnPane;
import forager.ui.common.ColumnPicker;
import forager.ui.steps.StepFormViewModel.StepKind;
import java.util.List;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.collections.ObservableList;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One step's fields, in the place of its card. Enter applies them, and Esc cancels. */
final class StepEditor extends ColumnPane {
    private final StepFormViewModel fields;
    private final Node kind;

    StepEditor(StepsViewModel model, StepsViewModel.Edit edit) {
        super("step", "step-editor");
        this.fields = edit.fields();
        ComboBox<StepKind> kinds =
                wide("Kind of step", choice("step-kind", List.of(StepKind.values()), fields.kind, each -> each.title));
        kinds.setVisibleRowCount(StepKind.values().length);
        kind = kinds;
        Label number = bold((edit.index() + 1) + ".");
        number.setMinWidth(USE_PREF_SIZE);
        VBox body = new VBox(8);
        fields.kind.subscribe(now -> body.getChildren().setAll(partsOf(now, model)));
        add(
                row(number, kinds),
                body,
                row(
                        button("apply-step", "Apply", model::applyEdit, Styles.ACCENT, Styles.SMALL),
                        button("cancel-step", "Cancel", model::cancelEdit, Styles.SMALL),
                        spacer(),
                        caption("Enter applies, Esc cancels")));
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                model.cancelEdit();
                event.consume();
            } else if (event.getCode() == KeyCode.ENTER && !(event.getTarget() instanceof Button)) {
                model.applyEdit();
                event.consume();
            }
        });
    }

    @Override
    public void requestFocus() {
        kind.requestFocus();
    }

    private static <T> ComboBox<T> wide(String name, ComboBox<T> box) {
        box.setMaxWidth(Double.MAX_VALUE);
        box.setMinWidth(0);
        return growing(spoken(name, box));
    }

    /** Fields under their title, and over what is wrong with them. */
    private Node part(String title, Object blamed, Node... nodes) {
        VBox part = new VBox(3);
        if (!title.isEmpty()) {
            part.getChildren().add(caption(title));
        }
        part.getChildren().addAll(nodes);
        part.getChildren().add(message(fields.problem(blamed), Styles.DANGER, Styles.TEXT_SMALL, "step-problem"));
        return part;
    }

    private Node column(String title) {
        return part(
                title,
                fields.column,
                ColumnPicker.one("step-column", fields.available, fields.column, "Type a column's name"));
    }

    private Node columns(String title, String whenNone) {
        return part(
                title,
                fields.columns,
                ColumnPicker.several("step-columns", fields.available, fields.columns, "Type a column's name"),
                shownIf(Bindings.isEmpty(fields.columns).map(none -> none && !whenNone.isEmpty()), hint(whenNone)));
    }

    private List<Node> partsOf(StepKind now, StepsViewModel model) {
        return switch (now) {
            case DROP, KEEP -> List.of(columns("Columns", ""));
            case COMPLETE, DISTINCT -> List.of(columns("Columns", "With none chosen, all count."));
            case FILTER -> List.of(column("Keep rows where"), comparison());
            case COMPUTE ->
                List.of(
                        part("New column", fields.name, field("step-name", fields.name, "Its name")),
                        column("From"),
                        operation());
            case GROUP -> List.of(columns("Group by", "With none chosen, all rows are one group."), aggregates());
            case PIVOT ->
                List.of(
                        column("Make columns from"),
                        pivotValues(),
                        new VBox(3, caption("Calculate"), aggregate(fields.aggregates.get(0))));
            case SORT -> List.of(column("Sort by"), checkBox("step-descending", "Largest first", fields.descending));
            case JOIN -> join(model);
        };
    }

    private Node comparison() {
        TextField value = field("step-value", fields.value, "Value");
        TextField upTo = field("step-up-to", fields.upTo, "To");
        return part(
                "",
                fields.value,
                wide("Test", choice("step-test", List.of(Comparison.values()), fields.test, Comparison::words)),
                shownIf(
                        fields.test.map(test -> test.operands() > 0),
                        row(growing(value), shownIf(fields.test.map(test -> test.operands() > 1), growing(upTo)))));
    }

    private Node operation() {
        return part(
                "",
                fields.value,
                wide(
                        "Operation",
                        choice("step-operation", List.of(Operation.values()), fields.operation, Operation::words)),
                shownIf(
                        fields.operation.map(Operation::takesOperand),
                        ColumnPicker.orText(
                                "step-operand",
                                fields.available,
                                fields.value,
                                "A column's name, a number or a text")));
    }

    private Node pivotValues() {
        TextArea values = bound(new TextArea(), "step-values", fields.values, "One on each line");
        values.setPrefRowCount(4);
        // With Ctrl, a text area takes Tab to mean the next field.
        values.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.TAB && !event.isControlDown()) {
                event.consume();
                values.fireEvent(new KeyEvent(
                        KeyEvent.KEY_PRESSED, "", "", KeyCode.TAB, event.isShiftDown(), true, false, false));
            }
        });
        return part(
                "Its values",
                fields.values,
                values,
                hint("These are from the first rows. Any that are not listed go into a column named other."));
    }

    private Node aggregates() {
        return lines(
                "Calculate",
                fields.aggregates,
                this::aggregate,
                button("Calculate one more", Feather.PLUS, fields::addAggregate, Styles.FLAT, Styles.SMALL));
    }

    private Node aggregate(StepFormViewModel.AggregateFields aggregate) {
        ComboBox<Aggregate.Measure> measure = wide(
                "What to calculate",
                choice(
                        "step-measure",
                        List.of(Aggregate.Measure.values()),
                        aggregate.measure(),
                        Aggregate.Measure::words));
        measure.setPrefWidth(120);
        Node column = growing(ColumnPicker.one("step-measured", fields.available, aggregate.column(), "of a column"));
        return part(
                "", aggregate, row(measure, shownIf(aggregate.measure().isNotEqualTo(Aggregate.Measure.ROWS), column)));
    }

    /** A line for each item, of which one always stays. A new line takes the keyboard. */
    private <T> Node lines(String title, ObservableList<T> items, Function<T, Node> line, Button more) {
        VBox lines = new VBox(4);
        showEach(
                lines,
                items,
                item -> new HBox(
                        growing(line.apply(item)),
                        shownIf(Bindings.size(items).greaterThan(1), iconButton(Feather.X, "Leave this out", () -> {
                            more.requestFocus();
                            items.remove(item);
                        }))));
        more.addEventHandler(
                ActionEvent.ACTION,
                event -> Platform.runLater(() -> ((Parent)
                                lines.getChildren().get(items.size() - 1).lookup(".row"))
                        .getChildrenUnmodifiable()
                        .get(0)
                        .requestFocus()));
        return new VBox(3, caption(title), lines, more);
    }

    private List<Node> join(StepsViewModel model) {
        Function<StepFormViewModel.KeyFields, Node> key = each -> part(
                "",
                each,
                row(
                        growing(ColumnPicker.one("step-key", fields.available, each.column(), "A column here")),
                        paragraph("="),
                        growing(ColumnPicker.one(
                                "step-other-key", fields.otherAvailable, each.otherColumn(), "A column there"))));
        Node brought = part(
                "Columns to add",
                fields.otherColumns,
                ColumnPicker.several(
                        "step-other-columns", fields.otherAvailable, fields.otherColumns, "Type a column's name"),
                shownIf(Bindings.isEmpty(fields.otherColumns), hint("With none chosen, all but the keys are added.")));
        return List.of(
                part(
                        "Table",
                        fields.table,
                        ColumnPicker.one("step-table", model.joinable, fields.table, "DATABASE.TABLE")),
                lines(
                        "Rows match where",
                        fields.keys,
                        key,
                        button("Match one more column", Feather.PLUS, fields::addKey, Styles.FLAT, Styles.SMALL)),
                wide(
                        "Kind of join",
                        choice("step-join-kind", List.of(JoinKind.values()), fields.joinKind, JoinKind::words)),
                shownIf(fields.joinKind.isNotEqualTo(JoinKind.UNMATCHED), brought));
    }
}
