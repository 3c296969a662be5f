package forager.feature.steps;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNull;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.home.Home;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.SqlRunner;
import forager.core.sql.TableName;
import forager.engine.duckdb.Appender;
import forager.engine.duckdb.ScratchDb;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs steps on a table's first rows. A cluster is asked nothing. */
final class StepPreviewer {
    private StepPreviewer() {}

    /** @param joinedRows the first rows of each table that the runner knows and the steps join */
    static StepRunner.Preview fromRows(
            StepRunner runner,
            List<Step> steps,
            Result firstRows,
            Map<TableName, Result> joinedRows,
            Home home,
            Progress progress)
            throws IOException {
        try (ScratchDb db = ScratchDb.open(home, progress)) {
            Map<TableName, String> joined = new HashMap<>();
            List<String> notes = new ArrayList<>();
            for (TableName name : Step.joinedTables(steps)) {
                Result rows = joinedRows.get(name);
                if (rows != null) {
                    joined.put(name, copy(rows, "joined" + joined.size(), db));
                    if (rows.cutOff()) {
                        notes.add("The preview matches only the first "
                                + Quantities.count(rows.rows().size(), "row") + " of " + name
                                + ", so it may miss matches. Run on all rows for the true ones.");
                    }
                }
            }
            Function<TableName, Relation.Source> tables = name -> {
                List<Column> columns = runner.others().apply(name).allColumns();
                return new Relation.Source(requireNonNull(joined.get(name)), columns);
            };
            Relation.Source first = new Relation.Source(
                    copy(firstRows, "first_rows", db), runner.table().allColumns());
            return run(db, StepPlan.of(steps, first, tables, DUCKDB, runner.fragments()), firstRows.cutOff(), notes);
        }
    }

    /** Returns what goes after FROM. */
    private static String copy(Result rows, String table, ScratchDb db) throws IOException {
        try (Appender appender = db.append(table)) {
            rows.sendTo(appender);
            appender.flush();
            return "(" + appender.query() + ")";
        }
    }

    /** @param more whether the table has more rows than the plan reads */
    static StepRunner.Preview run(SqlRunner session, StepPlan plan, boolean more, List<String> notes) {
        Result rows = session.query(plan.outcome().query(), StepRunner.PREVIEWED_ROWS);
        return new StepRunner.Preview(
                rows,
                plan.summarises() && more,
                Stream.concat(plan.multiplied(session).stream(), notes.stream()).toList());
    }
}
