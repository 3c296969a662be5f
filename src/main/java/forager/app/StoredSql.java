package forager.app;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;

import forager.core.sql.Redaction;
import forager.engine.duckdb.LocalWarehouse;

/** Redacts the text of a stored run or tab, which names its connection and not its dialect. */
final class StoredSql {
    private StoredSql() {}

    static Redaction redact(String text, String connection) {
        return Redaction.of(text, connection.equalsIgnoreCase(LocalWarehouse.NAME) ? DUCKDB : HIVE);
    }
}
