package forager.engine;

import static forager.testing.FaultProxy.Simple.DROP;
import static forager.testing.FaultProxy.Simple.DROP_ANSWER;
import static forager.testing.FaultProxy.Simple.HANG;
import static forager.testing.FaultProxy.Simple.PASS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.sandbox.Sandbox;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Connections that drop, hang or expire, by way of a proxy in front of Hive 4. */
class RecoveryTest {
    private FaultProxy proxy;
    private Rig rig;

    private void connect(boolean http) throws IOException {
        Servers.hive(4);
        proxy = new FaultProxy(http ? Sandbox.HIVE_4_HTTP_PORT : Sandbox.port(4));
        rig = new Rig(
                "jdbc:hive2://127.0.0.1:" + proxy.port() + "/" + (http ? ";transportMode=http;httpPath=hive2" : ""));
        rig.sql("CREATE DATABASE DB; CREATE TABLE DB.t (a int)");
    }

    @BeforeAll
    static void needsAServer() {
        Servers.azurite();
    }

    @AfterEach
    void close() throws IOException {
        rig.close();
        proxy.close();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aDropWhileIdleRestoresTheSessionAndADropAfterAnInsertNeverRepeatsIt(boolean http) throws IOException {
        connect(http);
        try (UserSession userSession = rig.warehouse().userSession();
                Session session = userSession.open(new Progress())) {
            session.execute("USE " + rig.database);
            session.execute("SET hivevar:answer=42");
            proxy.dropAll();
            assertThat(session.query("SELECT current_database(), ${answer}").rows())
                    .containsExactly(Row.of(rig.database, 42L));

            proxy.dropAll();
            session.execute("INSERT INTO t VALUES (1)");

            AtomicInteger sent = new AtomicInteger();
            proxy.rule = request -> request.contains("VALUES (2)") && sent.incrementAndGet() == 1 ? DROP_ANSWER : PASS;
            assertThatThrownBy(() -> session.execute("INSERT INTO t VALUES (2)"))
                    .hasMessageContaining("may or may not have taken effect");
            assertThat(rig.warehouse().health()).isEqualTo(Warehouse.Health.UNREACHABLE);
            assertThat(session.query("SELECT a FROM t").firstColumn())
                    .containsOnlyOnce("1")
                    .doesNotHaveDuplicates();
            assertThat(sent).hasValue(1);
        }
    }

    @Test
    void overHttpAStatementOutlivesAGatewayErrorWhileItIsPolled() throws IOException {
        connect(true);
        for (String statement : List.of(
                "INSERT INTO " + rig.table("t") + " VALUES (1)", "SELECT max(a), count(*) FROM " + rig.table("t"))) {
            AtomicInteger sent = new AtomicInteger();
            AtomicInteger polls = new AtomicInteger();
            proxy.rule = request -> {
                sent.addAndGet(request.contains(statement) ? 1 : 0);
                return sent.get() > 0 && request.contains("GetOperationStatus") && polls.incrementAndGet() == 2
                        ? DROP
                        : PASS;
            };
            Rig.Outcome outcome = rig.run("sql", "-e", statement);
            assertThat(outcome.succeeded()).isIn("", "_c0,_c1\n1,1\n");
            assertThat(outcome.err()).contains("Asking again");
            assertThat(sent).hasValue(1);
        }
    }

    @Test
    void aServerThatCompilesInTheBackgroundStillGivesItsRows() throws IOException {
        connect(true);
        assertThat(
                        rig.sql(
                                "SET hive.server2.async.exec.async.compile=true; SELECT reflect('java.lang.Math', 'abs', -1) AS n FROM (SELECT count(*) FROM DB.t) c"))
                .isEqualTo("n\n1\n");
    }

    @Test
    void aWriteWhoseCancelIsNeverConfirmedIsNotCalledCancelled() throws IOException {
        connect(false);
        AtomicBoolean swallowed = new AtomicBoolean();
        proxy.rule = request -> request.contains("VALUES (1)") && !swallowed.getAndSet(true) ? HANG : PASS;
        Job<Boolean> job = Waiting.start(progress -> {
            rig.warehouse().userSession().open(progress).execute("INSERT INTO " + rig.table("t") + " VALUES (1)");
            return true;
        });
        Waiting.until("the statement is swallowed", swallowed::get);
        job.progress().cancel();
        assertThat(Waiting.ending(job))
                .isInstanceOfSatisfying(
                        Outcome.Failed.class,
                        failed -> assertThat(failed.failure()).hasMessageContaining("may or may not"));
    }

    @Test
    void anExpiredSessionIsReplaced() throws IOException {
        connect(true);
        try (UserSession userSession = rig.warehouse().userSession();
                Session session = userSession.open(new Progress())) {
            session.execute("USE " + rig.database);
            // The server forgets the session once it is closed, so the proxy closes it in the client's name.
            AtomicReference<String> captured = new AtomicReference<>();
            proxy.rule = request -> {
                if (request.contains("GetInfo")) {
                    captured.set(request);
                }
                return PASS;
            };
            userSession.open(new Progress());
            closeSessionOf(captured.get());
            assertThat(session.query("SELECT current_database()").firstColumn()).containsExactly(rig.database);
        }
    }

    /** Both requests start with the session's handle, and Thrift skips the field that CloseSession does not know. */
    private static void closeSessionOf(String getInfo) throws IOException {
        String body = getInfo.substring(getInfo.indexOf("\u0080\u0001")).replace("\u0007GetInfo", "\u000cCloseSession");
        HttpURLConnection post =
                (HttpURLConnection) URI.create("http://127.0.0.1:" + Sandbox.HIVE_4_HTTP_PORT + "/hive2")
                        .toURL()
                        .openConnection();
        post.setRequestProperty(
                "Authorization", "Basic " + Base64.getEncoder().encodeToString("analyst:sandbox".getBytes(UTF_8)));
        post.setRequestProperty("Content-Type", "application/x-thrift");
        post.setDoOutput(true);
        post.getOutputStream().write(body.getBytes(StandardCharsets.ISO_8859_1));
        assertThat(new String(post.getInputStream().readAllBytes(), StandardCharsets.ISO_8859_1))
                .contains("CloseSession")
                .doesNotContain("Exception");
    }

    @Test
    void aReadIsSentAgainUnlessItsRowsHadBegun() throws IOException {
        connect(false);
        proxy.once("SELECT 7", DROP_ANSWER);
        assertThat(rig.sql("SELECT 7 AS seven")).isEqualTo("seven\n7\n");

        String query = "SELECT id FROM " + Servers.million();
        try (Session session = rig.warehouse().open(new Progress())) {
            assertThatThrownBy(() -> session.run(query, row -> {
                        proxy.dropAll();
                        return true;
                    }))
                    .hasMessageContaining("in the middle of the rows");
        }
    }

    @Test
    void aLostTemporaryTableNeverGivesWayToThePermanentOneOfItsName() throws IOException {
        connect(false);
        try (UserSession userSession = rig.warehouse().userSession();
                Session session = userSession.open(new Progress())) {
            session.execute("CREATE TEMPORARY TABLE " + rig.table("t") + " (a int)");
            proxy.dropAll();
            assertThatThrownBy(() -> session.execute("DROP TABLE " + rig.table("t")))
                    .hasMessageContaining("temporary tables");
        }
        assertThat(rig.tables()).containsExactly("t");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aServerThatNeverAnswersHoldsUpNeitherACancelNorBrowsing(boolean http) throws IOException {
        connect(http);
        AtomicBoolean swallowed = new AtomicBoolean();
        proxy.rule = request -> request.contains("SELECT 13") && !swallowed.getAndSet(true) ? HANG : PASS;
        Job<Result> job = Waiting.start(progress -> {
            try (Session session = rig.warehouse().open(progress)) {
                return session.query("SELECT 13");
            }
        });
        Waiting.until("the statement is swallowed", swallowed::get);
        assertThat(rig.tables()).containsExactly("t");
        assertThat(job.outcome()).isNotDone();

        job.progress().cancel();
        assertThat(Waiting.ending(job)).isInstanceOf(Outcome.Cancelled.class);
        assertThat(Waiting.log(job.progress())).anyMatch(line -> line.contains("may still be running"));
    }

    @Test
    @Tag("heavy")
    void aLoadThatLosesItsConnectionInTheSwitchIsUndone() throws IOException {
        connect(false);
        Path files = rig.edgeFiles();
        rig.runPack("load", "taxi", files).succeeded();
        for (String name : List.of("trip_data_1.csv", "trip_fare_1.csv")) {
            Files.write(
                    files.resolve(name), Files.readAllLines(files.resolve(name)).subList(0, 3));
        }
        proxy.once("`fare` PARTITION (`month` = 1) SET LOCATION", DROP_ANSWER);
        assertThat(rig.runPack("load", "taxi", files, "--replace").failed(1)).contains("was lost");
        assertThat(rig.runPack("explore", "taxi/monthly-counts").succeeded())
                .isEqualTo(TaxiData.EDGE.expected("monthly-counts"));

        assertThat(rig.runPack("load", "taxi", files, "--replace").err())
                .contains("Resuming an earlier load", "Uploading 0 files");
        assertThat(rig.runPack("explore", "taxi/monthly-counts").succeeded()).contains("\n1,2,2\n3,6,7\n");
        assertThat(rig.loadedBlobs()).hasSize(8);
    }
}
