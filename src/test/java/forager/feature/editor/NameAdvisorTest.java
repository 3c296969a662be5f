package forager.feature.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import forager.core.job.Progress;
import forager.core.sql.ScriptFailure;
import forager.core.sql.ScriptRun;
import forager.core.sql.Variables;
import forager.engine.Session;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class NameAdvisorTest {
    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void aMisspeltNameIsPutRightOnlyWhereItIsThatName(Target target) {
        try (Rig rig = new Rig(target)) {
            String db = rig.database;
            rig.sql(
                    "CREATE SCHEMA DB; CREATE TABLE DB.orders (amount INT, ordrs INT); CREATE TABLE DB.refunds (amout INT)");
            rig.inSession(session -> {
                session.execute("USE " + db);
                assertThat(corrected(
                                session, "SELECT 'amont', amont /* amont */ FROM orders WHERE amont > 0; SELECT amont"))
                        .contains("SELECT 'amont', amount /* amont */ FROM orders WHERE amount > 0; SELECT amont");
                assertThat(corrected(
                                session, "SELECT r.amout, o.amout FROM orders o JOIN refunds r ON r.amout = o.amount"))
                        .contains("SELECT r.amout, o.amount FROM orders o JOIN refunds r ON r.amout = o.amount");
                assertThat(corrected(session, "SELECT ordrs, ordrs.amount FROM ordrs"))
                        .contains("SELECT ordrs, orders.amount FROM orders");
                assertThat(corrected(session, "SELECT 1 FROM " + db + ".refnds"))
                        .contains("SELECT 1 FROM " + db + ".refunds");
                assertThat(corrected(session, "SELECT 1 FROM " + db + "x.orders"))
                        .contains("SELECT 1 FROM " + db + ".orders");
                assertThat(corrected(session, "USE " + db + "x")).contains("USE " + db);
                assertThat(corrected(session, "SELECT nothing_like_it FROM orders"))
                        .isEmpty();
                return true;
            });
        }
    }

    @Test
    void aTableOfAnotherDatabaseGetsThatDatabase() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("CREATE SCHEMA shop; CREATE TABLE shop.orders (\"unit price\" INT)");
            rig.inSession(session -> {
                assertThat(corrected(session, "SELECT orders.* FROM orders"))
                        .contains("SELECT orders.* FROM shop.orders");
                assertThat(corrected(session, "SELECT unit_price FROM shop.orders"))
                        .contains("SELECT \"unit price\" FROM shop.orders");
                return true;
            });
        }
    }

    private static Optional<String> corrected(Session session, String script) {
        ScriptRun run = ScriptRun.prepare(
                new ScriptRun.Source(script, Optional.empty()), session.dialect(), new Variables(Map.of(), name -> ""));
        ScriptFailure failure = assertThrows(
                ScriptFailure.class, () -> run.run(session, new Progress(), (sql, number) -> session.execute(sql)));
        assertThat(NameAdvisor.canAdvise(failure)).as(failure.getMessage()).isTrue();
        return NameAdvisor.advise(session, script, failure, session.catalog().currentDatabase())
                .map(Correction::corrected);
    }
}
