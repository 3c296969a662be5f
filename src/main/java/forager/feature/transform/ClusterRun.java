package forager.feature.transform;

import static forager.core.sql.SqlDialect.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.engine.JsonPieces;
import forager.engine.Session;
import forager.store.BlobPath;
import forager.store.Storage;
import forager.store.Upload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** One run of a script on a cluster. Its rows are held in a temporary table until it is known that no task had a fault. */
record ClusterRun(PythonRunner runner, Storage storage, Progress progress) {
    /** @param action is given the query for the rows */
    <T> T run(Session session, TransformInput input, Function<String, T> action) throws IOException {
        BlobPath folder = storage.entry().root().resolve(runner.id());
        try {
            storage.store().createContainerIfMissing(folder.container(), progress);
            new Upload(storage.store())
                    .run(Upload.select(List.of(runner.folder()), "", folder), Consent.GIVEN, progress);
            progress.step("Running " + runner.transform().scriptName());
            if (input.table().isEmpty()) {
                session.setIfAllowed("hive.remove.orderby.in.subquery=false");
            }
            runner.files()
                    .forEach(file ->
                            session.execute("ADD FILE " + storage.entry().addressOf(folder.resolve(file))));
            return input.over(
                    HIVE,
                    rows -> session.writer().withTemporaryTable(input.database(session), query(input, rows), held -> {
                        String from = " FROM " + HIVE.quoteIdentifier(held.name());
                        session.query("SELECT " + Transform.FAULT + from + " WHERE " + Transform.FAULT
                                        + " IS NOT NULL LIMIT 1")
                                .firstColumn()
                                .forEach(fault -> {
                                    throw runner.fault(fault);
                                });
                        return action.apply(
                                "SELECT " + Column.names(runner.transform().outputs(), HIVE) + from);
                    }));
        } catch (Failure e) {
            throw explained(e);
        } finally {
            progress.cleanUp(folder.toString(), () -> storage.store().deleteFolder(folder, progress));
        }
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
                Column.names(outputs, HIVE),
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

    private Failure explained(Failure failure) {
        String message = failure.getMessage();
        if (!message.startsWith("Hive: ")) {
            return failure;
        }
        if (message.matches(
                "(?is).*(transform clause is disallowed|privileges to execute add|Permission denied.*\\b(ADD|TEMPUDFADMIN)\\b).*")) {
            return new Failure(
                    "This server does not let its users run scripts: it forbids TRANSFORM or ADD FILE, as secured clusters do."
                            + " Ask its administrator, or keep the table or a sample of it locally and run the script on Local.",
                    failure);
        }
        if (failure.details().matches("(?s).*(Unable to initialize custom script|return code 20000).*")) {
            return new Failure(
                    "The cluster's nodes could not start " + runner.transform().clusterPython()
                            + ". Give the path of Python 3 there.",
                    failure);
        }
        return message.contains("MapRedTask")
                ? new Failure(
                        "A task failed before or outside the script, and MapReduce does not say why. Check that the cluster's nodes can start "
                                + runner.transform().clusterPython() + ".",
                        failure)
                : failure;
    }
}
