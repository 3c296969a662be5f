package forager.engine;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import forager.core.sql.PlanStep;
import forager.core.sql.SqlRunner;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads DuckDB's plan. Each operator has its inputs below it. */
final class DuckDbPlan {
    private static final String ROWS = "Estimated Cardinality";

    private DuckDbPlan() {}

    static List<PlanStep> of(SqlRunner session, String statement) {
        return steps(PlanJson.ask(session, "EXPLAIN (FORMAT json) " + statement));
    }

    private static List<PlanStep> steps(JsonNode operators) {
        return PlanJson.items(operators).stream()
                .filter(operator -> operator.has("name"))
                .flatMap(DuckDbPlan::step)
                .toList();
    }

    private static Stream<PlanStep> step(JsonNode operator) {
        String name = operator.path("name").asText().strip();
        JsonNode facts = operator.path("extra_info");
        List<PlanStep> inputs = steps(operator.path("children"));
        // DuckDB packs and unpacks values around joins and sorts, which tells the user nothing.
        if (name.equals("PROJECTION") && PlanJson.text(facts).matches(".*__internal_(de)?compress_.*")) {
            return inputs.stream();
        }
        String detail = facts.properties().stream()
                .filter(fact -> !fact.getKey().equals(ROWS)
                        && !PlanJson.text(fact.getValue()).isEmpty())
                .map(fact ->
                        fact.getKey() + ": " + PlanJson.text(fact.getValue()).replace("\"forager-local\".", ""))
                .collect(joining(" · "));
        return Stream.of(
                new PlanStep(name, detail, PlanJson.rows(facts.path(ROWS).asText()), Optional.empty(), inputs));
    }
}
