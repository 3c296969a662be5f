package forager.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A warehouse quotes a statement in its log and its errors. */
class QuotedSecretsTest {
    private static final String LONG = "SEKRETabcdefghijklm".repeat(12);

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3})
    void noLogErrorOrStackTraceHasOne(Target target) {
        try (Rig rig = new Rig(target)) {
            for (String script : List.of(
                    "SELECT aes_decrypt(x,\n 'SEKRET') FROM (SELECT 1) t",
                    "SELECT aes_decrypt(x, '" + LONG + "') oops oops",
                    "SELECT oops oops oops, aes_decrypt(x, '" + LONG + "')",
                    "CREATE USER bob IDENTIFIED BY 'SEKRET'",
                    "SET hivevar:db_pw=SEKRET; SELECT '${db_pw}'; SELECT t.${db_pw} FROM (SELECT 1 AS a) t",
                    "SELECT 1 FROM (SELECT 1 AS a) t WHERE '${api_key}' = missing")) {
                assertThat(rig.run("sql", "-v", "-e", script, "--hivevar", "api_key=it's SEKRET")
                                .failed(1))
                        .as(script)
                        .contains("line ")
                        .doesNotContainIgnoringCase("SEKRET")
                        .doesNotContain("defg");
            }
        }
    }

    @Test
    void hivesLogKeepsTheRestOfTheStatement() {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            Rig.Outcome outcome =
                    rig.run("sql", "-v", "-e", "SELECT base64(aes_encrypt('ABC', '1234567890123456')) AS a");
            assertThat(outcome.succeeded()).isEqualTo("a\ny6Ss+zCYObpCbgfWfyNWTw==\n");
            assertThat(outcome.err())
                    .contains("aes_encrypt('ABC', '(secret not saved)')")
                    .doesNotContain("1234567890123456");
        }
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3})
    void aSettingsSecretIsStillKnownInTheSessionsNextJob(Target target) {
        boolean local = target == Target.LOCAL;
        try (Rig rig = new Rig(target);
                UserSession userSession = rig.warehouse().userSession()) {
            try (Session session = userSession.open(new Progress())) {
                session.execute(local ? "SET VARIABLE db_pw = 'SEKRET'" : "SET hivevar:db_pw=SEKRET");
            }
            Job<Boolean> job = Job.start("", Runnable::run, progress -> {
                try (Session session = userSession.open(progress)) {
                    session.execute(local ? "SELECT getvariable('db_pw')::INT" : "SELECT ${db_pw}");
                }
                return true;
            });
            assertThat(((Outcome.Failed<Boolean>) job.outcome().join())
                            .failure()
                            .details())
                    .contains(Redaction.REMOVED)
                    .doesNotContainIgnoringCase("SEKRET");
        }
    }
}
