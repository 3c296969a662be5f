package forager.feature.editor;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Quantities;
import forager.core.sql.PlanStep;
import forager.core.sql.ScriptRun;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How an engine would run one statement.
 *
 * @param text as the engine wrote it
 * @param steps none if Forager cannot read this plan
 * @param fullScans a warning for each partitioned table of which every partition is scanned
 */
public record QueryPlan(String text, List<PlanStep> steps, Map<TableName, String> fullScans) {
    /** Reads no rows. */
    public static QueryPlan of(Session session, String statement) {
        String text = session.query(ScriptRun.EXPLAIN + statement).rows().stream()
                .map(row -> row.text(row.values().size() - 1))
                .collect(joining("\n"));
        List<PlanStep> steps;
        try {
            steps = session.dialect().plan(session, statement);
        } catch (StatementRefusedException onlyAsText) {
            steps = List.of();
        }
        Map<TableName, String> fullScans = new LinkedHashMap<>();
        steps.stream()
                .flatMap(PlanStep::all)
                .flatMap(step -> step.scan().stream())
                .distinct()
                .forEach(scan ->
                        warning(session.catalog(), scan).ifPresent(warning -> fullScans.put(scan.table(), warning)));
        return new QueryPlan(text, steps, fullScans);
    }

    private static Optional<String> warning(Catalog catalog, PlanStep.Scan scan) {
        try {
            Optional<Table> table = catalog.find(scan.table())
                    .filter(found -> !found.partitionColumns().isEmpty());
            int all = table.map(found -> catalog.partitions(found).size()).orElse(0);
            return all < 2 || scan.partitions() < all
                    ? Optional.empty()
                    : Optional.of("The scan of " + scan.table() + " covers all " + Quantities.count(all, "partition")
                            + ". To read fewer, filter on "
                            + Column.listed(table.orElseThrow().partitionColumns()) + ".");
        } catch (StatementRefusedException hiddenBehindAView) {
            return Optional.empty();
        }
    }

    public boolean isFullScan(PlanStep step) {
        return step.scan().isPresent()
                && fullScans.containsKey(step.scan().get().table());
    }
}
