package forager.feature.steps;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import forager.files.RawColumn;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One thing that is done to a table's rows. Columns go by name, so a step can be moved, and may then not find them. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "step")
@JsonSubTypes({
    @JsonSubTypes.Type(name = "drop", value = Step.Drop.class),
    @JsonSubTypes.Type(name = "keep", value = Step.Keep.class),
    @JsonSubTypes.Type(name = "filter", value = Step.Filter.class),
    @JsonSubTypes.Type(name = "complete", value = Step.Complete.class),
    @JsonSubTypes.Type(name = "compute", value = Step.Compute.class),
    @JsonSubTypes.Type(name = "distinct", value = Step.Distinct.class),
    @JsonSubTypes.Type(name = "group", value = Step.Group.class),
    @JsonSubTypes.Type(name = "pivot", value = Step.Pivot.class),
    @JsonSubTypes.Type(name = "sort", value = Step.Sort.class),
    @JsonSubTypes.Type(name = "join", value = Step.Join.class)
})
public sealed interface Step {
    String describe();

    /** Fails, in words for the user, if the step does not fit these rows. */
    Relation applyTo(Relation rows);

    /** Whether its outcome for some of the rows says little of its outcome for all. */
    default boolean needsAllRows() {
        return false;
    }

    static List<TableName> joinedTables(List<Step> steps) {
        return steps.stream()
                .filter(Join.class::isInstance)
                .map(step -> ((Join) step).table())
                .distinct()
                .toList();
    }

    private static String list(List<String> names) {
        return String.join(", ", names);
    }

    record Drop(List<String> columns) implements Step {
        @Override
        public String describe() {
            return "Drop " + list(columns);
        }

        @Override
        public Relation applyTo(Relation rows) {
            List<Column> dropped = rows.some(columns);
            return rows.keeping(rows.columns().stream()
                    .filter(column -> !dropped.contains(column))
                    .toList());
        }
    }

    record Keep(List<String> columns) implements Step {
        @Override
        public String describe() {
            return "Keep only " + list(columns);
        }

        @Override
        public Relation applyTo(Relation rows) {
            return rows.keeping(rows.some(columns));
        }
    }

    /** @param upTo the other end, for a test that takes two values */
    record Filter(String column, Comparison test, String value, String upTo) implements Step {
        @Override
        public String describe() {
            return "Keep rows where " + column + " " + test.describe(value, upTo);
        }

        @Override
        public Relation applyTo(Relation rows) {
            return rows.where(test.toSql(rows.column(column), value, upTo, rows.dialect()));
        }
    }

    /** @param columns empty for all that there are at this step */
    record Complete(List<String> columns) implements Step {
        @Override
        public String describe() {
            return "Drop rows that lack " + (columns.isEmpty() ? "any value" : list(columns));
        }

        @Override
        public Relation applyTo(Relation rows) {
            return rows.where((columns.isEmpty() ? rows.columns() : rows.some(columns))
                    .stream()
                            .map(column -> Comparison.PRESENT.toSql(column, "", "", rows.dialect()))
                            .collect(joining("\n    AND ")));
        }
    }

    /** @param operand a column's name, or else a number or a text */
    record Compute(String name, String column, Operation operation, String operand, boolean operandIsColumn)
            implements Step {
        @Override
        public String describe() {
            return "Add " + name + " = " + operation.describe(column, operand);
        }

        @Override
        public Relation applyTo(Relation rows) {
            return rows.adding(
                    Relation.newName(name), operation.apply(rows, rows.column(column), operand, operandIsColumn));
        }
    }

    record Distinct(List<String> columns) implements Step {
        @Override
        public String describe() {
            return columns.isEmpty() ? "Drop repeated rows" : "Distinct values of " + list(columns);
        }

        @Override
        public Relation applyTo(Relation rows) {
            return rows.grouped(columns.isEmpty() ? rows.columns() : rows.some(columns), Map.of());
        }

        @Override
        public boolean needsAllRows() {
            return true;
        }
    }

    /** @param keys empty for one row in all */
    record Group(List<String> keys, List<Aggregate> aggregates) implements Step {
        @Override
        public String describe() {
            return (keys.isEmpty() ? "For all rows" : "By " + list(keys)) + ": "
                    + list(aggregates.stream().map(Aggregate::describe).toList());
        }

        @Override
        public Relation applyTo(Relation rows) {
            if (aggregates.isEmpty()) {
                throw new Failure("Choose what to calculate for each group.");
            }
            List<Column> by = keys.stream().map(rows::column).distinct().toList();
            Relation numbered = Median.numbered(rows, by, aggregates, List.of(), "0");
            Map<String, Relation.Value> values = new LinkedHashMap<>();
            List<Column> names = Column.withDistinctNames(aggregates.stream()
                    .map(aggregate -> new Column(aggregate.name(), ""))
                    .toList());
            for (int i = 0; i < aggregates.size(); i++) {
                values.put(names.get(i).name(), aggregates.get(i).over(numbered, "", 0));
            }
            return numbered.grouped(by, values);
        }

        @Override
        public boolean needsAllRows() {
            return true;
        }
    }

    /** A column for each of the values, and one for all the others. The rows are grouped by the remaining columns. */
    record Pivot(String column, List<String> values, Aggregate aggregate) implements Step {
        private static final int MAX_VALUES = 200;

        @Override
        public String describe() {
            return "Pivot " + column + ", with the " + aggregate.describe();
        }

        @Override
        public Relation applyTo(Relation rows) {
            if (values.isEmpty() || values.size() > MAX_VALUES) {
                throw new Failure("List from 1 to " + MAX_VALUES + " values of " + column + ", which become columns.");
            }
            Column spread = rows.column(column);
            List<Column> keys = rows.columns().stream()
                    .filter(each -> !each.equals(spread) && !aggregate.reads(each))
                    .toList();
            List<String> tests = values.stream()
                    .map(value -> Comparison.EQUAL.toSql(spread, value, "", rows.dialect()))
                    .toList();
            List<Column> names = Column.withDistinctNames(Stream.concat(
                            keys.stream(),
                            Stream.concat(values.stream(), Stream.of("other"))
                                    .map(value -> new Column(nameFor(value), "")))
                    .toList());
            String cell = IntStream.range(0, tests.size())
                    .mapToObj(i -> " WHEN " + tests.get(i) + " THEN " + i)
                    .collect(joining("", "CASE", " ELSE " + tests.size() + " END"));
            Relation numbered = Median.numbered(rows, keys, List.of(aggregate), List.of(spread), cell);
            Map<String, Relation.Value> cells = new LinkedHashMap<>();
            for (int i = 0; i <= values.size(); i++) {
                String test = i < values.size()
                        ? tests.get(i)
                        : tests.stream().collect(joining(" THEN 0 WHEN ", "CASE WHEN ", " THEN 0 ELSE 1 END = 1"));
                cells.put(names.get(keys.size() + i).name(), aggregate.over(numbered, test, i));
            }
            return numbered.grouped(keys, cells);
        }

        private String nameFor(String value) {
            String name = RawColumn.nameOf(value);
            return name.matches("\\p{L}.*") ? name : RawColumn.nameOf(column + " " + value);
        }

        @Override
        public boolean needsAllRows() {
            return true;
        }
    }

    /**
     * Adds another table's columns. One whose name is taken gets that table's name in front.
     *
     * @param columns of the other table; empty for all but its keys
     */
    record Join(TableName table, JoinKind kind, List<JoinKey> keys, List<String> columns) implements Step {
        @Override
        public String describe() {
            return kind.heading() + " " + table + " on "
                    + list(keys.stream().map(JoinKey::describe).toList())
                    + (columns.isEmpty() || kind == JoinKind.UNMATCHED ? "" : ", adding " + list(columns));
        }

        @Override
        public Relation applyTo(Relation rows) {
            return new JoinSql(this, rows).outcome();
        }
    }

    /** Rows that tie keep the order of an earlier sort. NULL comes last. */
    record Sort(String column, boolean descending) implements Step {
        @Override
        public String describe() {
            return "Sort by " + column + (descending ? ", largest first" : "");
        }

        @Override
        public Relation applyTo(Relation rows) {
            return rows.sorted(rows.column(column), descending);
        }

        @Override
        public boolean needsAllRows() {
            return true;
        }
    }
}
