package forager.engine;

import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import forager.app.SavedConnection;
import forager.app.TypedSecrets;
import forager.core.data.Result;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.engine.hs2.ConnectionProfile;
import forager.feature.pack.Exploration;
import forager.sandbox.Sandbox;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.SecureServers;
import forager.testing.Servers;
import forager.testing.TaxiData;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectionOptionsTest {
    @Test
    @Tag("heavy")
    void packsWorkOnAServerInStrictModeThatRefusesEverySetting() throws IOException {
        SecureServers.lockedDown();
        try (FaultProxy proxy = new FaultProxy(SecureServers.LOCKED_DOWN_PORT);
                Rig rig = new Rig("jdbc:hive2://127.0.0.1:" + proxy.port())) {
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            assertThat(rig.run("sql", "-e", "SELECT * FROM " + rig.table("trip"))
                            .failed(1))
                    .contains("partition filter");
            assertThat(rig.run("sql", "-e", "set R=3959; SELECT 1").failed(1))
                    .contains("does not let clients set R", "SET hivevar:");

            for (Exploration exploration : rig.taxi().explorations()) {
                String rows = rig.runPack("explore", exploration.id()).succeeded();
                if (List.of("monthly-counts", "tip-classes").contains(exploration.name())) {
                    assertThat(rows).isEqualTo(TaxiData.EDGE.expected(exploration.name()));
                }
            }
            assertThat(rig.runPack("downsample", "taxi", "--fraction", 1).succeeded())
                    .contains("kept,13");
            Result preview = rig.inSession(
                    session -> session.catalog().get(rig.table("trip")).firstRows(session, Optional.empty(), 100));
            assertThat(preview.rows()).hasSize(23);
        }
    }

    @Test
    void theQueueAndSettingsReachEverySession() {
        try (Rig rig = new Rig("tuned")) {
            ConnectionProfile profile = new ConnectionProfile(
                    Servers.hive(4), "", "", "", "", "analysts", Map.of("hive.exec.reducers.max", "7"), false, "");
            rig.workbench.settingsStore().save("", SavedConnection.of("tuned", profile, ""), TypedSecrets.NONE);
            assertThat(rig.sql("SET tez.queue.name; SET mapreduce.job.queuename; SET hive.exec.reducers.max"))
                    .contains(
                            "tez.queue.name=analysts", "mapreduce.job.queuename=analysts", "hive.exec.reducers.max=7");
        }
    }

    @Test
    void aReadOnlyConnectionSendsNothingThatWrites() throws IOException {
        Servers.hive(4);
        try (FaultProxy proxy = new FaultProxy(Sandbox.port(4));
                Rig rig = new Rig("jdbc:hive2://127.0.0.1:" + proxy.port())) {
            AtomicBoolean seen = new AtomicBoolean();
            proxy.rule = request -> {
                seen.compareAndSet(false, request.contains(rig.database));
                return FaultProxy.Simple.PASS;
            };
            assertThat(rig.run("sql", "--read-only", "-e", "SELECT 'insert' AS word")
                            .succeeded())
                    .isEqualTo("word\ninsert\n");
            assertThat(rig.run("sql", "--read-only", "-e", "CREATE DATABASE " + rig.database)
                            .failed(1))
                    .contains("read-only");
            assertThat(rig.runPack("load", "taxi", TaxiData.EDGE.files(), "--read-only")
                            .failed(1))
                    .contains("read-only");
            assertThat(rig.runPack("downsample", "taxi", "--read-only").failed(1))
                    .contains("read-only");
            assertThat(seen).isFalse();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            (select `update` from t) -- insert                | READ
            SHOW CREATE TABLE t                               | READ
            explain insert into t values (1)                  | READ
            explain analyze insert into t values (1)          | WRITE
            with a as (select 1) insert into t select * from a | WRITE
            FROM t INSERT OVERWRITE DIRECTORY 'x' SELECT *    | WRITE
            from t ${env:ANYTHING}                            | WRITE
            msck repair table t                               | WRITE
            set role admin                                    | SETTING
            use sales                                         | SETTING
            create temporary table t (a int)                  | TEMPORARY
            """)
    void aStatementsWordsShowItsEffect(String statement, StatementKind kind) {
        assertThat(SqlStatement.of(statement, HIVE).kind()).isEqualTo(kind);
    }
}
