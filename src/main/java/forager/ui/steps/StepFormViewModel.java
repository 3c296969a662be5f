package forager.ui.steps;

import static java.util.Objects.requireNonNullElse;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.feature.steps.Aggregate;
import forager.feature.steps.Comparison;
import forager.feature.steps.Operation;
import forager.feature.steps.Relation;
import forager.feature.steps.Step;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The fields of one step, of which each kind uses some. */
final class StepFormViewModel {
    enum StepKind {
        DROP("Drop columns"),
        KEEP("Keep columns"),
        FILTER("Filter rows"),
        COMPLETE("Drop incomplete rows"),
        COMPUTE("Add a computed column"),
        DISTINCT("Distinct values"),
        GROUP("Group and aggregate"),
        PIVOT("Pivot"),
        SORT("Sort");

        final String title;

        StepKind(String title) {
            this.title = title;
        }
    }

    record AggregateFields(ObjectProperty<Aggregate.Measure> measure, StringProperty column) {
        AggregateFields(Aggregate aggregate) {
            this(new SimpleObjectProperty<>(aggregate.measure()), new SimpleStringProperty(aggregate.column()));
        }

        Aggregate get() {
            return new Aggregate(
                    measure.get(), measure.get() == Aggregate.Measure.ROWS ? "" : requireNonNullElse(column.get(), ""));
        }
    }

    final ObjectProperty<StepKind> kind = new SimpleObjectProperty<>(StepKind.FILTER);
    final ObservableList<String> available;
    final ObservableList<String> columns = FXCollections.observableArrayList();
    final StringProperty column = new SimpleStringProperty("");
    final ObjectProperty<Comparison> test = new SimpleObjectProperty<>(Comparison.EQUAL);
    final ObjectProperty<Operation> operation = new SimpleObjectProperty<>(Operation.ADD);
    final StringProperty value = new SimpleStringProperty("");
    final StringProperty upTo = new SimpleStringProperty("");
    final StringProperty name = new SimpleStringProperty("");
    /** One on each line. */
    final StringProperty values = new SimpleStringProperty("");

    final BooleanProperty descending = new SimpleBooleanProperty();
    final ObservableList<AggregateFields> aggregates =
            FXCollections.observableArrayList(List.of(new AggregateFields(new Aggregate(Aggregate.Measure.ROWS, ""))));
    final StringProperty problem = new SimpleStringProperty("");

    private final Relation before;

    StepFormViewModel(Relation before, Optional<Step> edited) {
        this.before = before;
        this.available = FXCollections.observableArrayList(
                before.columns().stream().map(Column::name).toList());
        edited.ifPresent(this::show);
    }

    private void show(Step step) {
        kind.set(StepKind.valueOf(step.getClass().getSimpleName().toUpperCase(Locale.ROOT)));
        if (step instanceof Step.Drop drop) {
            columns.setAll(drop.columns());
        } else if (step instanceof Step.Keep keep) {
            columns.setAll(keep.columns());
        } else if (step instanceof Step.Complete complete) {
            columns.setAll(complete.columns());
        } else if (step instanceof Step.Distinct distinct) {
            columns.setAll(distinct.columns());
        } else if (step instanceof Step.Filter filter) {
            column.set(filter.column());
            test.set(filter.test());
            value.set(filter.value());
            upTo.set(filter.upTo());
        } else if (step instanceof Step.Compute compute) {
            name.set(compute.name());
            column.set(compute.column());
            operation.set(compute.operation());
            value.set(compute.operand());
        } else if (step instanceof Step.Group group) {
            columns.setAll(group.keys());
            aggregates.setAll(
                    group.aggregates().stream().map(AggregateFields::new).toList());
        } else if (step instanceof Step.Pivot pivot) {
            column.set(pivot.column());
            values.set(String.join("\n", pivot.values()));
            aggregates.setAll(List.of(new AggregateFields(pivot.aggregate())));
        } else if (step instanceof Step.Sort sort) {
            column.set(sort.column());
            descending.set(sort.descending());
        }
        columns.retainAll(available);
    }

    void addAggregate() {
        aggregates.add(new AggregateFields(new Aggregate(Aggregate.Measure.SUM, "")));
    }

    /** The step; or none, with the reason in {@link #problem}. */
    Optional<Step> check() {
        List<String> chosen = List.copyOf(columns);
        String one = requireNonNullElse(column.get(), "");
        List<String> lines =
                values.get().lines().filter(line -> !line.isEmpty()).distinct().toList();
        Step step = switch (kind.get()) {
            case DROP -> new Step.Drop(chosen);
            case KEEP -> new Step.Keep(chosen);
            case FILTER -> new Step.Filter(one, test.get(), value.get(), upTo.get());
            case COMPLETE -> new Step.Complete(chosen);
            case COMPUTE ->
                new Step.Compute(
                        name.get().strip(), one, operation.get(), value.get(), available.contains(value.get()));
            case DISTINCT -> new Step.Distinct(chosen);
            case GROUP ->
                new Step.Group(
                        chosen, aggregates.stream().map(AggregateFields::get).toList());
            case PIVOT -> new Step.Pivot(one, lines, aggregates.get(0).get());
            case SORT -> new Step.Sort(one, descending.get());
        };
        try {
            step.applyTo(before);
            return Optional.of(step);
        } catch (Failure e) {
            problem.set(e.getMessage());
            return Optional.empty();
        }
    }
}
