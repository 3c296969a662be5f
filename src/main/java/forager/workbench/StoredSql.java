package forager.workbench;

import forager.script.Dialect;
import forager.script.Redaction;
import forager.warehouse.local.LocalWarehouse;

/** Redacts the text of a stored run or tab, which names its connection and not its dialect. */
final class StoredSql {
    private StoredSql() {}

    static Redaction redact(String text, String connection) {
        return Redaction.of(text, connection.equalsIgnoreCase(LocalWarehouse.NAME) ? Dialect.LOCAL : Dialect.HIVE);
    }
}
