package forager.engine.hs2;

import static forager.testing.FaultProxy.Simple.PASS;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.sandbox.Sandbox;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLSocketFactory;
import org.junit.jupiter.api.Test;

/** Servers and gateways that cannot be run here, played by Hive behind a proxy that changes what it says. */
class OtherServersTest {
    @Test
    void anUnknownServerCanBeBrowsedAndQueriedAndSaysWhatItWillNotDo() throws IOException {
        try (Rig hive = new Rig(Target.HIVE_4);
                FaultProxy proxy = new FaultProxy(Sandbox.port(4));
                Rig rig = new Rig(Sandbox.urlAt(proxy.port()))) {
            hive.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.a_b (id int, price decimal(5,2)); CREATE TABLE DB.axb (other int); CREATE VIEW DB.v AS SELECT 1 AS one");
            proxy.rewrite = answer -> answer.replace("Apache Hive", "Another One");
            TableName table = hive.table("a_b");

            assertThat(rig.<List<String>>inSession(session -> session.catalog().databases()))
                    .contains(hive.database);
            assertThat(rig.<List<Catalog.Entry>>inSession(
                            session -> session.catalog().tables(hive.database)))
                    .extracting(Catalog.Entry::view)
                    .containsExactly(false, false, true);
            assertThat(rig.inSession(session -> session.catalog().get(table)).columns())
                    .isEqualTo(List.of(new Column("id", "int"), new Column("price", "decimal(5,2)")));
            assertThat(rig.sql("SELECT 1 + 1 AS two")).isEqualTo("two\n2\n");
            assertThat(rig.rowsOf(hive.table("v"))).containsExactly("1");

            assertThat(rig.warehouse().describe()).contains("Another One", "does not know");
            for (Object[] command : new Object[][] {
                {"profile", table},
                {"downsample", table},
                {"explore", "taxi"},
                {"import", rig.write("a.csv", "a,b\n1,x\n"), "--table", table}
            }) {
                assertThat(rig.run(command).failed(1)).contains("Forager will not profile, sample");
            }
        }
    }

    @Test
    void aServerThatIsTooOldIsToldAsSuch() {
        var causes = CauseChain.of(new SQLException(
                "Could not establish connection: Required field 'client_protocol' is unset! Struct:TOpenSessionReq"));
        var route = new Route("old.example.com", 10_000, "", (SSLSocketFactory) SSLSocketFactory.getDefault());
        assertThat(new ConnectionDiagnosis(
                                causes, ConnectionProfile.of(HiveUrl.parse("jdbc:hive2://old.example.com"), ""), route)
                        .advice())
                .contains("too old")
                .doesNotContain("client_protocol");
    }

    @Test
    void aFetchThatTheGatewayCutsOffGetsSmaller() throws IOException {
        Servers.hive(4);
        try (FaultProxy proxy = new FaultProxy(Sandbox.HIVE_4_HTTP_PORT);
                Rig rig = new Rig(Sandbox.urlAt(proxy.port()) + ";transportMode=http;httpPath=hive2")) {
            String firstSize = "\0\0\0\0\0\0" + (char) (FetchSizer.FIRST >> 8) + (char) (FetchSizer.FIRST & 255);
            proxy.rule = request ->
                    request.contains("FetchResults") && request.contains(firstSize) ? new FaultProxy.Status(502) : PASS;

            Rig.Outcome outcome = rig.run("sql", "-e", "SELECT 7 AS n");

            assertThat(outcome.succeeded()).isEqualTo("n\n7\n");
            assertThat(outcome.err()).containsOnlyOnce("fewer rows at a time");
        }
    }

    @Test
    void fetchesGrowWhileTheyAreQuickAndShrinkWhenTheyAreSlow() {
        FetchSizer sizer = new FetchSizer(1000, 10_000);
        List<Integer> sizes = new ArrayList<>();
        for (long seconds : new long[] {1, 1, 60, 15}) {
            sizer.took(TimeUnit.SECONDS.toNanos(seconds));
            for (int row = sizer.size(); row > 1; row--) {
                sizer.took(0);
            }
            sizes.add(sizer.size());
        }
        assertThat(sizes).containsExactly(5000, 10_000, 2500, 2500);
    }

    @Test
    void publishedAddressesAreTakenAsTheyAre() {
        HiveUrl.Pasted cloudera = HiveUrl.parsePasted(
                "jdbc:hive2://hs2.example.com/default;transportMode=http;httpPath=cliservice;ssl=true;jwt=abc");
        assertThat(cloudera.url().port()).isEqualTo(443);
        assertThat(ConnectionProfile.of(cloudera.url(), "").login()).isEqualTo(ConnectionProfile.Login.JWT);

        HiveUrl government = HiveUrl.hdInsight("https://Sales.azurehdinsight.us/");
        assertThat(government.host()).isEqualTo("sales.azurehdinsight.us");
        assertThat(government.with("httpPath", HiveUrl.HDINSIGHT_SPARK).hdInsightCluster())
                .contains("sales.azurehdinsight.us");
        assertThat(HiveUrl.hdInsight("sales").hdInsightCluster()).contains("sales");
    }
}
