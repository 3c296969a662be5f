package forager.engine;

import forager.core.job.Failure;
import forager.core.sql.PlanStep;
import forager.core.sql.SqlRunner;
import forager.core.sql.TableName;
import java.util.List;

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
    public List<PlanStep> plan(SqlRunner session, String statement) {
        return List.of();
    }

    @Override
    public void requireKnown() {
        throw new Failure("Forager does not know this server's SQL. " + Dialects.UNKNOWN_LIMITS);
    }
}
