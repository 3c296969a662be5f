package forager.engine;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import forager.core.job.Quantities;
import forager.core.sql.PlanStep;
import forager.core.sql.SqlRunner;
import forager.core.sql.TableName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads Hive's plan, for Tez or MapReduce: its stages, their vertices, and the operators in the order in which rows pass them. */
final class HivePlan {
    private static final Pattern ROWS = Pattern.compile("Num rows: (\\d+)");
    private static final Pattern TYPE = Pattern.compile(" \\(type: (?:[^()]|\\([^()]*+\\))*+\\)");
    private static final List<String> FACTS = List.of(
            "condition map",
            "predicate",
            "filterExpr",
            "aggregations",
            "keys",
            "key expressions",
            "expressions",
            "Number of rows",
            "top n",
            "function name");

    private final Map<String, Integer> partitionsRead = new HashMap<>();
    /** The aliases of the tables whose partitions a join chooses while the query runs. */
    private final List<String> prunedLater;

    private HivePlan(JsonNode stages, JsonNode inputs) {
        prunedLater = stages.findValuesAsText("Target Input:");
        for (JsonNode partition : inputs.path("input_partitions")) {
            String[] parts = partition.path("partitionName").asText().split("@", 3);
            if (parts.length == 3) {
                partitionsRead.merge(parts[0] + "." + parts[1], 1, Integer::sum);
            }
        }
    }

    static List<PlanStep> of(SqlRunner session, String statement) {
        JsonNode plan = PlanJson.ask(session, "EXPLAIN FORMATTED " + statement);
        JsonNode stages = plan.path("STAGE PLANS");
        HivePlan reader = new HivePlan(
                stages,
                stages.findValue("TableScan") == null
                        ? MissingNode.getInstance()
                        : PlanJson.ask(session, "EXPLAIN DEPENDENCY " + statement));
        return stages.properties().stream()
                .map(stage -> reader.stage(
                        stage.getKey(),
                        stage.getValue(),
                        plan.path("STAGE DEPENDENCIES").path(stage.getKey())))
                .toList();
    }

    private PlanStep stage(String name, JsonNode stage, JsonNode dependencies) {
        String after = dependencies.path("DEPENDENT STAGES").asText();
        List<String> kinds = new ArrayList<>();
        List<PlanStep> parts = new ArrayList<>();
        for (Map.Entry<String, JsonNode> work : stage.properties()) {
            kinds.add(work.getKey());
            parts.addAll(parts(work.getValue()));
        }
        if (!after.isEmpty()) {
            kinds.add("after " + after);
        }
        return PlanStep.group(name, String.join(", ", kinds), parts);
    }

    private List<PlanStep> parts(JsonNode work) {
        if (work.has("Vertices:")) {
            return work.path("Vertices:").properties().stream()
                    .map(vertex -> vertex(
                            vertex.getKey(), edges(work.path("Edges:").path(vertex.getKey())), vertex.getValue()))
                    .toList();
        }
        if (!work.has("Map Operator Tree:")) {
            return operatorsIn(work);
        }
        List<PlanStep> parts = new ArrayList<>();
        PlanJson.items(work.path("Map Operator Tree:")).forEach(map -> parts.add(vertex("Map", "", map)));
        PlanJson.items(work.path("Reduce Operator Tree:")).forEach(reduce -> parts.add(vertex("Reduce", "", reduce)));
        return parts;
    }

    private static String edges(JsonNode edges) {
        return PlanJson.items(edges).stream()
                .map(edge -> {
                    String other = edge.path("parent").asText();
                    String type = edge.path("type").asText();
                    return type.equals("CONTAINS")
                            ? "into " + other
                            : "from " + other + (type.equals("BROADCAST_EDGE") ? " (broadcast)" : "");
                })
                .collect(joining(", "));
    }

    private PlanStep vertex(String name, String detail, JsonNode vertex) {
        List<PlanStep> operators = operatorsIn(vertex);
        OptionalLong rows = operators.isEmpty()
                ? OptionalLong.empty()
                : operators.get(operators.size() - 1).rows();
        return new PlanStep(name, detail, rows, Optional.empty(), operators);
    }

    private List<PlanStep> operatorsIn(JsonNode node) {
        List<PlanStep> operators = new ArrayList<>();
        if (node.isArray()) {
            node.forEach(item -> operators.addAll(operatorsIn(item)));
        }
        for (Map.Entry<String, JsonNode> field : node.properties()) {
            operators.addAll(
                    field.getValue().has("OperatorId:")
                            ? chain(field.getKey(), field.getValue())
                            : operatorsIn(field.getValue()));
        }
        return operators;
    }

    /** An operator and those that its rows go on to. Where they go several ways, each way is a branch. */
    private List<PlanStep> chain(String name, JsonNode operator) {
        Matcher rows = ROWS.matcher(operator.path("Statistics:").asText());
        List<PlanStep> chain = new ArrayList<>();
        chain.add(new PlanStep(
                name.replaceFirst(" Operator$", ""),
                detail(operator),
                PlanJson.rows(rows.find() ? rows.group(1) : ""),
                scan(operator),
                List.of()));
        List<JsonNode> ways = PlanJson.items(operator.path("children"));
        for (int i = 0; i < ways.size(); i++) {
            List<PlanStep> next = operatorsIn(ways.get(i));
            chain.addAll(ways.size() == 1 ? next : List.of(PlanStep.group("Branch " + (i + 1), "", next)));
        }
        return chain;
    }

    private static Optional<TableName> table(JsonNode operator) {
        return operator.has("database:") && operator.path("table:").isTextual()
                ? Optional.of(new TableName(
                        operator.path("database:").asText(),
                        operator.path("table:").asText()))
                : Optional.empty();
    }

    private Optional<PlanStep.Scan> scan(JsonNode operator) {
        return table(operator)
                .filter(table -> partitionsRead.containsKey(table.toString())
                        && !prunedLater.contains(operator.path("alias:").asText()))
                .map(table -> new PlanStep.Scan(table, partitionsRead.getOrDefault(table.toString(), 0)));
    }

    private String detail(JsonNode operator) {
        List<String> facts = new ArrayList<>();
        table(operator).ifPresent(table -> facts.add(table.toString()));
        scan(operator).ifPresent(scan -> facts.add(Quantities.count(scan.partitions(), "partition")));
        for (String fact : FACTS) {
            String value =
                    TYPE.matcher(PlanJson.text(operator.path(fact + ":"))).replaceAll("");
            if (!value.isEmpty()) {
                facts.add(fact + ": " + value);
            }
        }
        return String.join(" · ", facts);
    }
}
