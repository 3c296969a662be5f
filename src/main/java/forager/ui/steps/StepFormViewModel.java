package forager.ui.steps;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import forager.feature.steps.Aggregate;
import forager.feature.steps.Comparison;
import forager.feature.steps.JoinKey;
import forager.feature.steps.JoinKind;
import forager.feature.steps.Operation;
import forager.feature.steps.Relation;
import forager.feature.steps.Step;
import forager.ui.common.ColumnPicker.Choice;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The fields of one step, of which each kind uses some. They are checked at every change. */
final class StepFormViewModel {
    enum StepKind {
        FILTER("Filter rows"),
        KEEP("Keep columns"),
        DROP("Drop columns"),
        COMPLETE("Drop incomplete rows"),
        COMPUTE("Add a computed column"),
        JOIN("Join another table"),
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
        Aggregate get() {
            return new Aggregate(measure.get(), measure.get() == Aggregate.Measure.ROWS ? "" : column.get());
        }
    }

    record KeyFields(StringProperty column, StringProperty otherColumn) {
        JoinKey get() {
            return new JoinKey(column.get(), otherColumn.get());
        }
    }

    /**
     * A test that blames one field if it fails.
     *
     * @param blank whether the user has yet to fill that field in
     */
    private record Check(Object field, boolean blank, Runnable test) {}

    private record Fault(Object field, String message) {}

    final ObjectProperty<StepKind> kind = new SimpleObjectProperty<>(StepKind.FILTER);
    final ObservableList<Choice> available = FXCollections.observableArrayList();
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
    final ObservableList<AggregateFields> aggregates = FXCollections.observableArrayList();

    final StringProperty table = new SimpleStringProperty("");
    final ObjectProperty<JoinKind> joinKind = new SimpleObjectProperty<>(JoinKind.LEFT);
    final ObservableList<KeyFields> keys = FXCollections.observableArrayList();
    final ObservableList<Choice> otherAvailable = FXCollections.observableArrayList();
    final ObservableList<String> otherColumns = FXCollections.observableArrayList();

    /** The step, while the fields make one that fits. */
    final ObjectProperty<Optional<Step>> draft = new SimpleObjectProperty<>(Optional.empty());

    private final ObjectProperty<Optional<Fault>> fault = new SimpleObjectProperty<>(Optional.empty());
    private Relation before;

    /** Until then, a blank field is no mistake. */
    private boolean submitted;

    StepFormViewModel(Relation before, Optional<Step> edited) {
        this.before = before;
        aggregates.add(fieldsOf(new Aggregate(Aggregate.Measure.ROWS, "")));
        addKey();
        edited.ifPresent(this::show);
        submitted = edited.isPresent();
        kind.subscribe((earlier, now) -> submitted = false);
        table.subscribe((earlier, now) -> showOtherTable());
        watch(kind, column, test, operation, value, upTo, name, values, descending, table, joinKind);
        Stream.of(columns, aggregates, keys, otherColumns).forEach(list -> list.subscribe(this::validate));
        startFrom(before);
    }

    private void watch(ObservableValue<?>... fields) {
        Stream.of(fields).forEach(field -> field.subscribe((earlier, now) -> validate()));
    }

    /** For when more is known of the rows or of a joined table. */
    void startFrom(Relation rows) {
        before = rows;
        available.setAll(Choice.of(rows.columns()));
        showOtherTable();
        validate();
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
            aggregates.setAll(group.aggregates().stream().map(this::fieldsOf).toList());
        } else if (step instanceof Step.Pivot pivot) {
            column.set(pivot.column());
            values.set(String.join("\n", pivot.values()));
            aggregates.setAll(List.of(fieldsOf(pivot.aggregate())));
        } else if (step instanceof Step.Sort sort) {
            column.set(sort.column());
            descending.set(sort.descending());
        } else if (step instanceof Step.Join join) {
            table.set(join.table().toString());
            joinKind.set(join.kind());
            keys.setAll(join.keys().stream().map(this::fieldsOf).toList());
            otherColumns.setAll(join.columns());
        }
    }

    private AggregateFields fieldsOf(Aggregate aggregate) {
        var fields = new AggregateFields(
                new SimpleObjectProperty<>(aggregate.measure()), new SimpleStringProperty(aggregate.column()));
        watch(fields.measure(), fields.column());
        return fields;
    }

    private KeyFields fieldsOf(JoinKey key) {
        var fields = new KeyFields(new SimpleStringProperty(key.column()), new SimpleStringProperty(key.otherColumn()));
        watch(fields.column(), fields.otherColumn());
        return fields;
    }

    void addAggregate() {
        aggregates.add(fieldsOf(new Aggregate(Aggregate.Measure.SUM, "")));
    }

    void addKey() {
        keys.add(fieldsOf(new JoinKey("", "")));
    }

    /** Empty until what is typed has a database and a table. */
    Optional<TableName> joinedTable() {
        String[] parts = table.get().strip().split("\\.", 2);
        return parts.length == 2 && !parts[0].isEmpty() && !parts[1].isEmpty()
                ? Optional.of(new TableName(parts[0], parts[1]))
                : Optional.empty();
    }

    private TableName requireTable() {
        return joinedTable().orElseThrow(() -> new Failure("Choose a table, as DATABASE.TABLE."));
    }

    /** Also proposes a key, if the tables have just one column of the same name and kind. */
    private void showOtherTable() {
        List<Column> theirs = otherTableColumns();
        otherAvailable.setAll(Choice.of(theirs));
        List<Column> shared = theirs.stream()
                .filter(other -> Column.find(before.columns(), other.name())
                        .filter(own -> own.kind() == other.kind())
                        .isPresent())
                .toList();
        if (shared.size() == 1 && keys.get(0).get().equals(new JoinKey("", ""))) {
            keys.get(0).column().set(shared.get(0).name());
            keys.get(0).otherColumn().set(shared.get(0).name());
        }
    }

    private List<Column> otherTableColumns() {
        try {
            return before.columnsOf(requireTable());
        } catch (Failure shownBesideTheField) {
            return List.of();
        }
    }

    /** What is wrong with one of the fields or lists above; empty if nothing. */
    ObservableValue<String> problem(Object field) {
        return fault.map(now -> now.filter(found -> isSame(found.field(), field))
                .map(Fault::message)
                .orElse(""));
    }

    /** Two lists with the same items are still two fields. */
    @SuppressWarnings("ReferenceEquality")
    private static boolean isSame(Object field, Object other) {
        return field == other;
    }

    /** The step; or none, with the reason beside its field. */
    Optional<Step> check() {
        submitted = true;
        validate();
        return draft.get();
    }

    private void validate() {
        for (Check check : checks()) {
            try {
                check.test().run();
            } catch (Failure e) {
                fault.set(
                        check.blank() && !submitted
                                ? Optional.empty()
                                : Optional.of(new Fault(check.field(), e.getMessage())));
                draft.set(Optional.empty());
                return;
            }
        }
        fault.set(Optional.empty());
        draft.set(Optional.of(step()));
    }

    private Step step() {
        List<String> chosen = List.copyOf(columns);
        return switch (kind.get()) {
            case DROP -> new Step.Drop(chosen);
            case KEEP -> new Step.Keep(chosen);
            case FILTER -> new Step.Filter(column.get(), test.get(), value.get(), upTo.get());
            case COMPLETE -> new Step.Complete(chosen);
            case COMPUTE ->
                new Step.Compute(
                        name.get().strip(),
                        column.get(),
                        operation.get(),
                        value.get(),
                        available.stream().anyMatch(choice -> choice.name().equals(value.get())));
            case JOIN ->
                new Step.Join(
                        requireTable(),
                        joinKind.get(),
                        keys.stream().map(KeyFields::get).toList(),
                        List.copyOf(otherColumns));
            case DISTINCT -> new Step.Distinct(chosen);
            case GROUP ->
                new Step.Group(
                        chosen, aggregates.stream().map(AggregateFields::get).toList());
            case PIVOT ->
                new Step.Pivot(
                        column.get(),
                        values.get()
                                .lines()
                                .filter(line -> !line.isEmpty())
                                .distinct()
                                .toList(),
                        aggregates.get(0).get());
            case SORT -> new Step.Sort(column.get(), descending.get());
        };
    }

    /** From the form's top to its bottom. The last tries the whole step. */
    private List<Check> checks() {
        Runnable whole = () -> step().applyTo(before);
        Check hasColumn = of(column, () -> before.column(column.get()));
        return switch (kind.get()) {
            case DROP, KEEP, COMPLETE, DISTINCT -> List.of(new Check(columns, columns.isEmpty(), whole));
            case SORT -> List.of(of(column, whole));
            case FILTER ->
                List.of(
                        hasColumn,
                        new Check(
                                value,
                                value.get().isEmpty()
                                        || (test.get().operands() > 1
                                                && upTo.get().isEmpty()),
                                whole));
            case COMPUTE ->
                List.of(
                        of(name, () -> before.requireFree(name.get())),
                        hasColumn,
                        new Check(
                                value,
                                operation.get().takesOperand() && value.get().isEmpty(),
                                whole));
            case GROUP ->
                Stream.of(
                                Stream.of(new Check(
                                        columns,
                                        false,
                                        trying(new Step.Group(
                                                List.copyOf(columns),
                                                List.of(new Aggregate(Aggregate.Measure.ROWS, "")))))),
                                aggregates.stream().map(this::of),
                                Stream.of(new Check(columns, false, whole)))
                        .flatMap(Function.identity())
                        .toList();
            case PIVOT -> List.of(hasColumn, of(aggregates.get(0)), of(values, whole));
            case JOIN ->
                Stream.of(
                                Stream.of(new Check(
                                        table, joinedTable().isEmpty(), () -> before.columnsOf(requireTable()))),
                                keys.stream().map(this::of),
                                Stream.of(new Check(otherColumns, false, whole)))
                        .flatMap(Function.identity())
                        .toList();
        };
    }

    private Runnable trying(Step part) {
        return () -> part.applyTo(before);
    }

    private static Check of(StringProperty field, Runnable test) {
        return new Check(field, field.get().isEmpty(), test);
    }

    private Check of(AggregateFields aggregate) {
        return new Check(
                aggregate,
                aggregate.column().get().isEmpty(),
                trying(new Step.Group(List.of(), List.of(aggregate.get()))));
    }

    private Check of(KeyFields key) {
        return new Check(
                key,
                key.column().get().isEmpty() || key.otherColumn().get().isEmpty(),
                () -> new Step.Join(requireTable(), JoinKind.UNMATCHED, List.of(key.get()), List.of()).applyTo(before));
    }
}
