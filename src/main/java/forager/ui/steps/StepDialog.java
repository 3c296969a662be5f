package forager.ui.steps;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.steps.Aggregate;
import forager.feature.steps.Comparison;
import forager.feature.steps.Operation;
import forager.feature.steps.Step;
import forager.ui.common.Form;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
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
    static void show(StepsViewModel model, int index) {
        Optional<Step> edited = model.steps.stream().skip(index).findFirst();
        StepFormViewModel fields =
                new StepFormViewModel(model.plan.get().orElseThrow().at(index), edited);
        Runnable listValues = () -> {
            if (fields.kind.get() == StepFormViewModel.Kind.PIVOT && fields.available.contains(fields.column.get())) {
                model.firstValues(index, fields.column.get(), values -> fields.values.set(String.join("\n", values)));
            }
        };
        fields.column.subscribe((before, now) -> listValues.run());
        fields.kind.subscribe((before, now) -> listValues.run());
        Dialog<ButtonType> dialog = model.site
                .app()
                .dialogs()
                .dialog("Step " + (index + 1), new StepDialog(fields).build(), ButtonType.CANCEL, ButtonType.OK);
        dialog.getDialogPane().setPrefWidth(600);
        dialog.setResizable(true);
        dialog.getDialogPane()
                .lookupButton(ButtonType.OK)
                .addEventFilter(
                        ActionEvent.ACTION,
                        event -> fields.check().ifPresentOrElse(step -> model.put(index, step), event::consume));
        dialog.show();
    }

    private void add(Set<StepFormViewModel.Kind> kinds, String title, Node... nodes) {
        shownIf(fields.kind.map(kinds::contains), form.add(title, nodes));
    }

    private Node build() {
        form.add(
                "Do",
                choice(
                        "step-kind",
                        FXCollections.observableArrayList(StepFormViewModel.Kind.values()),
                        fields.kind,
                        kind -> kind.title));
        Set<StepFormViewModel.Kind> filter = EnumSet.of(StepFormViewModel.Kind.FILTER);
        Set<StepFormViewModel.Kind> compute = EnumSet.of(StepFormViewModel.Kind.COMPUTE);
        Set<StepFormViewModel.Kind> pivot = EnumSet.of(StepFormViewModel.Kind.PIVOT);
        Set<StepFormViewModel.Kind> oneColumn = EnumSet.of(
                StepFormViewModel.Kind.FILTER,
                StepFormViewModel.Kind.COMPUTE,
                StepFormViewModel.Kind.PIVOT,
                StepFormViewModel.Kind.SORT);
        add(compute, "New column", field("step-name", fields.name, "its name"));
        add(oneColumn, "Column", choice("step-column", fields.available, fields.column, Function.identity()));
        add(EnumSet.complementOf(EnumSet.copyOf(oneColumn)), "Columns", growing(columns()));
        add(
                EnumSet.of(StepFormViewModel.Kind.COMPLETE, StepFormViewModel.Kind.DISTINCT),
                "",
                label("With none ticked, all count.", Styles.TEXT_MUTED, Styles.TEXT_SMALL));
        add(
                filter,
                "Keep rows where it",
                choice(
                        "step-test",
                        FXCollections.observableArrayList(Comparison.values()),
                        fields.test,
                        Comparison::words),
                shownIf(fields.test.map(test -> test.operands() > 0), field("step-value", fields.value, "")),
                shownIf(
                        fields.test.map(test -> test.operands() > 1),
                        labelled("to", field("step-up-to", fields.upTo, ""))));
        add(
                compute,
                "Work out",
                choice(
                        "step-operation",
                        FXCollections.observableArrayList(Operation.values()),
                        fields.operation,
                        Operation::words),
                shownIf(
                        fields.operation.map(Operation::takesOperand),
                        growing(field("step-operand", fields.value, "a column's name, a number or a text"))));
        TextArea values = bound(new TextArea(), "step-values", fields.values, "One on each line");
        values.setPrefRowCount(5);
        add(pivot, "Its values", values);
        add(
                pivot,
                "",
                paragraph(
                        "These are from the first rows. Any that are not listed go into a column named other.",
                        Styles.TEXT_MUTED,
                        Styles.TEXT_SMALL));
        add(EnumSet.of(StepFormViewModel.Kind.GROUP, StepFormViewModel.Kind.PIVOT), "Work out", aggregates());
        add(
                EnumSet.of(StepFormViewModel.Kind.SORT),
                "",
                checkBox("step-descending", "Largest first", fields.descending));
        form.message(fields.problem, Styles.DANGER, "problem");
        ScrollPane pane = scrolling(form);
        pane.setPrefHeight(380);
        return pane;
    }

    /** In the order in which they are ticked. */
    private Node columns() {
        CheckListView<String> list =
                named("step-columns", styled(spoken("Columns", new CheckListView<>(fields.available)), Styles.DENSE));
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

    private Node aggregates() {
        VBox lines = new VBox(6);
        ObservableValue<Boolean> several = fields.kind.isEqualTo(StepFormViewModel.Kind.GROUP);
        Runnable fill = () -> lines.getChildren()
                .setAll(fields.aggregates.stream()
                        .map(aggregate -> {
                            boolean first = aggregate.equals(fields.aggregates.get(0));
                            HBox line = row(
                                    spoken(
                                            "What to work out",
                                            choice(
                                                    "step-measure",
                                                    FXCollections.observableArrayList(Aggregate.Measure.values()),
                                                    aggregate.measure(),
                                                    Aggregate.Measure::words)),
                                    shownIf(
                                            aggregate.measure().isNotEqualTo(Aggregate.Measure.ROWS),
                                            labelled(
                                                    "of",
                                                    choice(
                                                            "step-measured",
                                                            fields.available,
                                                            aggregate.column(),
                                                            Function.identity()))),
                                    shownIf(
                                            several,
                                            first
                                                    ? iconButton(
                                                            Feather.PLUS,
                                                            "Work out one more",
                                                            () -> fields.aggregates.add(
                                                                    new StepFormViewModel.AggregateFields(
                                                                            new Aggregate(Aggregate.Measure.SUM, ""))))
                                                    : iconButton(
                                                            Feather.X,
                                                            "Leave this out",
                                                            () -> fields.aggregates.remove(aggregate))));
                            return first ? line : shownIf(several, line);
                        })
                        .toList());
        fields.aggregates.subscribe(fill);
        fill.run();
        return lines;
    }
}
