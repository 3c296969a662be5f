package forager.feature.transform;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.engine.JsonPieces;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import forager.tables.StagingArea;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One run of a script on a cluster. Its rows are held in a temporary table until it is known that no task had a fault. */
record ClusterRun(PythonRunner runner, StagingArea staging, Progress progress) {
    /** @param action is given the query for the rows */
    <T> T run(Session session, TransformInput input, Function<String, T> action) throws IOException {
        try {
            return staging.withUploaded(runner.folder(), staging.entry().root().resolve(runner.id()), address -> {
                progress.step("Running " + runner.transform().scriptName(), 0.8);
                if (input.table().isEmpty()) {
                    session.setIfAllowed("hive.remove.orderby.in.subquery=false");
                }
                runner.files().forEach(file -> session.execute("ADD FILE " + address + "/" + file));
                Function<Table, T> use = held -> action.apply(rowsWithoutFault(session, held));
                return input.over(
                        HIVE,
                        rows -> session.writer().withTemporaryTable(input.database(session), query(input, rows), use));
            });
        } catch (StatementRefusedException e) {
            throw explained(e);
        }
    }

    private String rowsWithoutFault(Session session, Table held) {
        String from = " FROM " + HIVE.quoteIdentifier(held.name());
        List<String> faults = session.query(
                        "SELECT " + Transform.FAULT + from + " WHERE " + Transform.FAULT + " IS NOT NULL LIMIT 1")
                .firstColumn();
        if (!faults.isEmpty()) {
            throw runner.fault(faults.get(0));
        }
        return "SELECT " + HIVE.names(runner.transform().outputs()) + from;
    }

    private String query(TransformInput input, String rows) {
        List<Column> outputs = runner.transform().outputs();
        List<Column> columns = input.columns();
        Optional<JsonPieces> pieces = columns.stream().anyMatch(JsonPieces::areNeededFor)
                ? Optional.of(new JsonPieces(columns))
                : Optional.empty();
        List<String> fields = new ArrayList<>();
        for (int i = 0; i < columns.size(); i++) {
            String value = pieces.isPresent() ? pieces.get().values().get(i) : input.value(columns.get(i), HIVE);
            fields.add(TransformRowEncoder.onHive(value, columns.get(i).kind()));
        }
        pieces.ifPresent(each -> fields.add(each.isLast()));
        return """
                SELECT %1$s, %2$s
                FROM (SELECT TRANSFORM (%3$s) USING %4$s AS (%1$s, %5$s) FROM %6$s) forager_printed""".formatted(
                Transform.FAULT,
                outputs.stream()
                        .map(column -> typed(column) + " AS " + HIVE.quoteIdentifier(column.name()))
                        .collect(joining(", ")),
                String.join(", ", fields),
                HIVE.quoteLiteral(String.join(
                        " ",
                        runner.command(runner.transform().clusterPython(), TransformRowEncoder.layoutOnHive(columns)))),
                HIVE.names(outputs),
                pieces.isPresent() ? pieces.get().from(input.select(HIVE, rows)) : rows);
    }

    private static String typed(Column column) {
        String name = HIVE.quoteIdentifier(column.name());
        return switch (column.kind()) {
            case TEXT -> "decode(unbase64(" + name + "), 'UTF-8')";
            case BOOLEAN -> name + " = 'true'";
            default -> "cast(" + name + " AS " + column.type() + ")";
        };
    }

    private Failure explained(StatementRefusedException refusal) {
        String python = runner.transform().clusterPython();
        String advice = switch (refusal.reason()) {
            case SCRIPTS_FORBIDDEN ->
                "This server does not let its users run scripts: it forbids TRANSFORM or ADD FILE, as secured clusters do."
                        + " Ask its administrator, or keep the table or a sample of it locally and run the script on Local.";
            case SCRIPT_NOT_STARTED ->
                "The cluster's nodes could not start " + python + ". Give the path of Python 3 there.";
            case UNEXPLAINED_TASK_FAILURE ->
                "A task failed before or outside the script, and MapReduce does not say why. Check that the cluster's nodes can start "
                        + python + ".";
            default -> "";
        };
        return advice.isEmpty() ? refusal : new Failure(advice, refusal);
    }
}
