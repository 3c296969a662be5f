package forager.feature.load;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.Warehouse;
import forager.feature.pack.RawTable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** On Local, the table in which a load gathers rows until it takes the real one's name, or its rows are copied there. */
record WorkingTable(Warehouse warehouse, TableName name, RawTable table, Progress progress) {
    /** One partition's rows, to go after FROM. */
    String rowsOf(Batch batch) {
        return "(FROM " + DUCKDB.quoteIdentifier(name) + " WHERE "
                + batch.partition().condition(DUCKDB) + ")";
    }

    boolean has(Batch batch, long rows) {
        try (Session session = warehouse.open(progress)) {
            return session.catalog().find(name).isPresent() && session.count(rowsOf(batch)) == rows;
        }
    }

    /** Removes what an earlier attempt read of other files. */
    void keepOnly(List<Batch> batches) {
        try (Session session = warehouse.open(progress)) {
            if (batches.isEmpty()) {
                session.writer().dropWorkingTable(name);
                return;
            }
            Stream<String> kept =
                    batches.stream().map(batch -> batch.partition().condition(DUCKDB));
            session.execute("DELETE FROM " + DUCKDB.quoteIdentifier(name) + " WHERE NOT ("
                    + kept.collect(joining(" OR ")) + ")");
        }
    }

    /** Adds a query's rows, unless the check that follows fails. */
    <T> T insert(String query, Function<Session, T> check) {
        try (Session session = warehouse.open(progress)) {
            session.execute("BEGIN");
            session.execute("CREATE SCHEMA IF NOT EXISTS " + DUCKDB.quoteIdentifier(name.database()));
            session.execute("CREATE TABLE IF NOT EXISTS " + DUCKDB.quoteIdentifier(name) + " "
                    + DUCKDB.declarations(Stream.concat(table.columns().stream(), table.files().columns().stream())
                            .toList()));
            session.execute("INSERT INTO " + DUCKDB.quoteIdentifier(name) + " BY NAME " + query);
            T outcome = check.apply(session);
            session.execute("COMMIT");
            return outcome;
        }
    }
}
