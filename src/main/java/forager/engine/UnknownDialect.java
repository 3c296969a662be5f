package forager.engine;

import forager.core.job.Failure;
import forager.core.sql.TableName;

/** A server whose SQL Forager does not know. Those that speak HiveServer2's protocol quote as Hive does. */
final class UnknownDialect extends HiveDialect {
    @Override
    public String packName() {
        return "";
    }

    @Override
    public String title() {
        return "SQL";
    }

    @Override
    public boolean has(Trait trait) {
        return trait == Trait.BEELINE_SCRIPTS || trait == Trait.BACKSLASH_STRINGS;
    }

    @Override
    public String nestedScan(TableName table) {
        return quoteIdentifier(table);
    }

    @Override
    public void requireKnown() {
        throw new Failure("Forager does not know this server's SQL. " + Dialects.UNKNOWN_LIMITS);
    }
}
