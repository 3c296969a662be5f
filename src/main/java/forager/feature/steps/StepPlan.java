package forager.feature.steps;

import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.core.sql.SqlRunner;
import forager.core.sql.TableName;
import forager.feature.pack.Fragments;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Steps compiled into one query. A step that does not fit the rows before it is skipped, and the rest still count.
 *
 * @param before the rows that each step starts from
 * @param problems for each step, why it does not fit; empty if it does
 * @param summarises whether some of the rows cannot stand for all
 */
public record StepPlan(
        List<Step> steps, List<Relation> before, List<String> problems, Relation outcome, boolean summarises) {
    public static final int MAX_STEPS = 100;

    /** @param tables gives a table to join, or fails in words for the user */
    static StepPlan of(
            List<Step> steps,
            Relation.Source source,
            Function<TableName, Relation.Source> tables,
            SqlDialect dialect,
            Fragments fragments) {
        Relation stage = new Relation(dialect, fragments, tables, List.of(), source.rows(), source.columns(), List.of())
                .keeping(source.columns());
        List<Relation> before = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        boolean summarises = false;
        for (Step step : steps) {
            before.add(stage);
            try {
                if (problems.size() >= MAX_STEPS) {
                    throw new Failure("There may be at most " + MAX_STEPS + " steps.");
                }
                stage = step.applyTo(stage);
                summarises |= step.needsAllRows();
                problems.add("");
            } catch (Failure e) {
                problems.add(e.getMessage());
            }
        }
        return new StepPlan(steps, before, problems, stage, summarises);
    }

    /** The outcome of all the steps, which is refused if one was skipped. */
    public Relation whole() {
        IntStream.range(0, problems.size())
                .filter(i -> !problems.get(i).isEmpty())
                .findFirst()
                .ifPresent(i -> {
                    throw new Failure(
                            "Step " + (i + 1) + " does not fit. " + problems.get(i) + " Fix it, move it or delete it.");
                });
        return outcome;
    }

    /** The joins that fit, by their place among the steps. */
    Map<Integer, JoinSql> joins() {
        Map<Integer, JoinSql> joins = new LinkedHashMap<>();
        for (int i = 0; i < steps.size(); i++) {
            if (steps.get(i) instanceof Step.Join join && problems.get(i).isEmpty()) {
                joins.put(i, new JoinSql(join, before.get(i)));
            }
        }
        return joins;
    }

    /** A warning for each join that multiplies rows. It takes a query for each join. */
    public List<String> multiplied(SqlRunner session) {
        return joins().entrySet().stream()
                .flatMap(join -> join
                        .getValue()
                        .multiplied(session)
                        .map(how -> "Step " + (join.getKey() + 1) + " multiplied rows: " + how)
                        .stream())
                .toList();
    }

    /** What a step at this place would start from. */
    public Relation at(int index) {
        return index < before.size() ? before.get(index) : outcome;
    }
}
