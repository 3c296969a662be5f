package forager.ui.steps;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.hint;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.showEach;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spoken;

import forager.feature.steps.Aggregate;
import forager.feature.steps.Comparison;
import forager.feature.steps.Operation;
import forager.feature.steps.Step;
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import forager.ui.steps.StepFormViewModel.StepKind;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javafx.beans.value.ObservableValue;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.layout.VBox;
import org.controlsfx.control.CheckListView;
import org.kordamp.ikonli.feather.Feather;

/** Adds a step, or edits one. */
final class StepDialog {
    private final StepFormViewModel fields;
    private final Form form = new Form();

    private StepDialog(StepFormViewModel fields) {
        this.fields = fields;
    }

    /** @param index of the step to edit, or the number of steps to add one */
    static void show(StepsViewModel model, DialogService dialogs, int index) {
        Optional<Step> edited = model.steps.stream().skip(index).findFirst();
        StepFormViewModel fields =
                new StepFormViewModel(model.plan.get().orElseThrow().at(index), edited);
        Runnable listValues = () -> {
            if (fields.kind.get() == StepKind.PIVOT && fields.available.contains(fields.column.get())) {
                model.firstValues(index, fields.column.get(), values -> fields.values.set(String.join("\n", values)));
            }
        };
        fields.column.subscribe((before, now) -> listValues.run());
        fields.kind.subscribe((before, now) -> listValues.run());
        Node content = new StepDialog(fields).build();
        Dialog<ButtonType> dialog = dialogs.dialog("Step " + (index + 1), content, ButtonType.CANCEL, ButtonType.OK);
        dialog.getDialogPane().setPrefWidth(600);
        dialog.setResizable(true);
        Node ok = dialog.getDialogPane().lookupButton(ButtonType.OK);
        ok.addEventFilter(
                ActionEvent.ACTION,
                event -> fields.check().ifPresentOrElse(step -> model.put(index, step), event::consume));
        dialog.show();
    }

    private void add(Set<StepKind> kinds, String title, Node... nodes) {
        form.addIf(fields.kind.map(kinds::contains), title, nodes);
    }

    private Node build() {
        form.add("Do", choice("step-kind", List.of(StepKind.values()), fields.kind, kind -> kind.title));

        Set<StepKind> compute = EnumSet.of(StepKind.COMPUTE);
        Set<StepKind> pivot = EnumSet.of(StepKind.PIVOT);
        Set<StepKind> oneColumn = EnumSet.of(StepKind.FILTER, StepKind.COMPUTE, StepKind.PIVOT, StepKind.SORT);
        add(compute, "New column", field("step-name", fields.name, "its name"));
        add(oneColumn, "Column", choice("step-column", fields.available, fields.column));
        add(EnumSet.complementOf(EnumSet.copyOf(oneColumn)), "Columns", growing(columns()));
        add(EnumSet.of(StepKind.COMPLETE, StepKind.DISTINCT), "", caption("With none ticked, all count."));
        add(
                EnumSet.of(StepKind.FILTER),
                "Keep rows where it",
                choice("step-test", List.of(Comparison.values()), fields.test, Comparison::words),
                shownIf(fields.test.map(test -> test.operands() > 0), field("step-value", fields.value, "")),
                shownIf(
                        fields.test.map(test -> test.operands() > 1),
                        labelled("to", field("step-up-to", fields.upTo, ""))));
        Node operation = choice("step-operation", List.of(Operation.values()), fields.operation, Operation::words);
        Node operand = growing(field("step-operand", fields.value, "a column's name, a number or a text"));
        add(compute, "Calculate", operation, shownIf(fields.operation.map(Operation::takesOperand), operand));
        TextArea values = bound(new TextArea(), "step-values", fields.values, "One on each line");
        values.setPrefRowCount(5);
        add(pivot, "Its values", values);
        add(pivot, "", hint("These are from the first rows. Any that are not listed go into a column named other."));
        VBox aggregates = new VBox(6);
        showEach(aggregates, fields.aggregates, this::aggregate);
        add(EnumSet.of(StepKind.GROUP, StepKind.PIVOT), "Calculate", aggregates);
        add(EnumSet.of(StepKind.SORT), "", checkBox("step-descending", "Largest first", fields.descending));
        form.problem(fields.problem);
        ScrollPane pane = scrolling(form);
        pane.setPrefHeight(380);
        return pane;
    }

    /** In the order in which they are ticked. */
    private Node columns() {
        CheckListView<String> list = dense("step-columns", "Columns", new CheckListView<>(fields.available));
        list.setPrefHeight(200);
        fields.columns.forEach(list.getCheckModel()::check);
        fields.available.forEach(name -> list.getItemBooleanProperty(name).subscribe((before, ticked) -> {
            fields.columns.remove(name);
            if (ticked) {
                fields.columns.add(name);
            }
        }));
        return list;
    }

    private Node aggregate(StepFormViewModel.AggregateFields aggregate) {
        ObservableValue<Boolean> several = fields.kind.isEqualTo(StepKind.GROUP);
        boolean first = aggregate.equals(fields.aggregates.get(0));
        List<Aggregate.Measure> measures = List.of(Aggregate.Measure.values());
        Node measure = choice("step-measure", measures, aggregate.measure(), Aggregate.Measure::words);
        Node column = labelled("of", choice("step-measured", fields.available, aggregate.column()));
        shownIf(aggregate.measure().isNotEqualTo(Aggregate.Measure.ROWS), column);
        Node change = first
                ? iconButton(Feather.PLUS, "Calculate one more", fields::addAggregate)
                : iconButton(Feather.X, "Leave this out", () -> fields.aggregates.remove(aggregate));
        Node line = row(spoken("What to calculate", measure), column, shownIf(several, change));
        return first ? line : shownIf(several, line);
    }
}
