package forager.engine;

import static forager.testing.SecureServers.FILES;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Workbench;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveUrl;
import forager.sandbox.Sandbox;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.SecureServers;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Waiting;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every way of logging in, against a server that demands it, and what is said when it goes wrong. */
@Tag("matrix")
class LoginTest {
    private static final String HTTP = ";transportMode=http;httpPath=hive2";

    private static Rig.Outcome whoAmI(Rig rig, Object... options) {
        return rig.run(Stream.concat(Stream.of("sql", "-e", "SELECT logged_in_user() AS who"), Stream.of(options))
                .toArray());
    }

    @ParameterizedTest
    @CsvSource({
        "22000/;ssl=true, trust.pem",
        "22001/;ssl=true" + HTTP + ", trust.pem",
        "22001/;ssl=true" + HTTP + ", trust.p12"
    })
    void aPasswordTravelsOverTlsWithACustomTrustStore(String address, String trustStore) {
        SecureServers.tls();
        try (Rig rig = new Rig("jdbc:hive2://localhost:" + address)) {
            rig.environment.put(Workbench.PASSWORD_VARIABLE, "sandbox");
            rig.environment.put(Workbench.TRUST_STORE_VARIABLE, SecureServers.STORE_PASSWORD);
            assertThat(whoAmI(rig, "--user", "analyst", "--trust-store", FILES.resolve(trustStore))
                            .succeeded())
                    .isEqualTo("who\nanalyst\n");
        }
    }

    /** Each goes through the proxy, which here only forwards. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            localhost | 21001 |                                                   | false | speaks HTTP. Switch the transport to HTTP
            localhost | 21000 | ;transportMode=http;httpPath=hive2                | false | Switch the transport to binary
            localhost | 21001 | ;transportMode=http;httpPath=other                | false | Check the HTTP path
            localhost | 22000 |                                                   | false | uses TLS. Turn TLS on
            localhost | 22001 | ;transportMode=http;httpPath=hive2                | false | uses TLS. Turn TLS on
            localhost | 21000 | ;ssl=true                                         | true  | does not use TLS
            localhost | 21001 | ;ssl=true;transportMode=http;httpPath=hive2       | true  | does not use TLS
            localhost | 22001 | ;ssl=true                                         | true  | speaks HTTP
            localhost | 22000 | ;ssl=true;transportMode=http;httpPath=hive2       | true  | Switch the transport to binary
            localhost | 22000 | ;ssl=true                                         | false | is not trusted
            localhost | 22001 | ;ssl=true;transportMode=http;httpPath=hive2       | false | is not trusted
            127.0.0.1 | 22000 | ;ssl=true                                         | true  | is for another name
            127.0.0.1 | 22001 | ;ssl=true;transportMode=http;httpPath=hive2       | true  | is for another name
            """)
    void aMismatchIsToldApartWithWhatToChange(String host, int port, String options, boolean trusting, String advice)
            throws IOException {
        Servers.hive(4);
        SecureServers.tls();
        try (FaultProxy proxy = new FaultProxy(port);
                Rig rig =
                        new Rig("jdbc:hive2://" + host + ":" + proxy.port() + "/" + requireNonNullElse(options, ""))) {
            assertThat((trusting ? whoAmI(rig, "--trust-store", FILES.resolve("trust.pem")) : whoAmI(rig)).failed(1))
                    .contains(advice);
        }
    }

    @Test
    void anUnknownNameIsNamed() throws Exception {
        try (Rig rig = new Rig(Target.LOCAL)) {
            // With this, no name server is asked.
            List<String> hosts = List.of("-Djdk.net.hosts.file=" + rig.write("hosts", "127.0.0.1 localhost\n"));
            assertThat(rig.runApart(hosts, "sql", "-e", "SELECT 1", "--connection", "jdbc:hive2://nowhere.invalid:1/")
                            .failed(1))
                    .contains("The host name nowhere.invalid is not known");
        }
    }

    @Test
    void aBadTrustStoreIsNamed() throws IOException {
        try (Rig rig = new Rig("jdbc:hive2://localhost:22000/;ssl=true")) {
            assertThat(whoAmI(rig, "--trust-store", rig.write("notes", "hello")).failed(1))
                    .contains("is not a PEM, JKS or PKCS #12 file");
            assertThat(whoAmI(rig, "--trust-store", FILES.resolve("trust.p12")).failed(1))
                    .contains(Workbench.TRUST_STORE_VARIABLE);
            rig.environment.put(Workbench.TRUST_STORE_VARIABLE, "wrong");
            assertThat(whoAmI(rig, "--trust-store", FILES.resolve("trust.p12")).failed(1))
                    .contains("password of the trust store");
        }
    }

    @ParameterizedTest
    @CsvSource({"22001, ;ssl=true" + HTTP, "22000, ;ssl=true"})
    void anHttpProxyCarriesTheConnectionAndTlsIsStillVerified(int port, String options) throws IOException {
        SecureServers.tls();
        try (FaultProxy proxy = new FaultProxy(port);
                Rig rig = new Rig("jdbc:hive2://localhost:1/" + options)) {
            String address = "127.0.0.1:" + proxy.port();
            assertThat(whoAmI(rig, "--proxy", address, "--trust-store", FILES.resolve("trust.pem"))
                            .succeeded())
                    .isEqualTo("who\nanonymous\n");
            assertThat(proxy.passed).contains("CONNECT localhost:1 HTTP/1.1");
            assertThat(whoAmI(rig, "--proxy", address).failed(1)).contains("is not trusted");
            proxy.rule = request -> new FaultProxy.Status(403);
            assertThat(whoAmI(rig, "--proxy", address).failed(1)).contains("The proxy " + address + " gave no way");
        }
    }

    @Test
    void throughAProxyTheGatewayStillSeesItsOwnName() throws IOException {
        Servers.hive(4);
        try (FaultProxy proxy = new FaultProxy(Sandbox.HIVE_4_HTTP_PORT);
                Rig rig = new Rig("jdbc:hive2://localhost:1/" + HTTP)) {
            proxy.rule = request -> request.startsWith("POST") && !request.contains("\r\nHost: localhost:1\r\n")
                    ? new FaultProxy.Status(400)
                    : FaultProxy.Simple.PASS;
            assertThat(whoAmI(rig, "--proxy", "127.0.0.1:" + proxy.port()).succeeded())
                    .isEqualTo("who\nanonymous\n");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "22201/;auth=jwt" + HTTP,
                "22202/;auth=jwt;serviceDiscoveryMode=zooKeeper;zooKeeperNamespace=hiveserver2"
            })
    void aTokenLogsInDirectlyOrThroughZooKeeperAndIsNeverShown(String address) throws GeneralSecurityException {
        SecureServers.jwt();
        try (Rig rig = new Rig("jdbc:hive2://127.0.0.1:" + address)) {
            rig.environment.put(
                    Workbench.PASSWORD_VARIABLE, SecureServers.token("{\"sub\":\"ann\",\"exp\":99999999999}"));
            Waiting.until(
                    "the server has announced itself", () -> !whoAmI(rig).err().contains("named no server"));
            assertThat(whoAmI(rig).succeeded()).isEqualTo("who\nann\n");

            String expired = SecureServers.token("{\"sub\":\"ann\",\"exp\":1}");
            rig.environment.put(Workbench.PASSWORD_VARIABLE, expired);
            assertThat(whoAmI(rig, "-v").failed(1))
                    .contains("refused the token")
                    .doesNotContain(expired.substring(expired.length() - 20));
        }
    }

    @Test
    void aWrongZooKeeperNamespaceIsNamed() {
        SecureServers.jwt();
        try (Rig rig = new Rig(HiveUrl.zooKeeper("127.0.0.1:" + SecureServers.ZOOKEEPER_PORT, "other")
                .toString())) {
            assertThat(whoAmI(rig).failed(1)).contains("named no server", "namespace");
        }
    }

    @ParameterizedTest
    @CsvSource({"22300/, true", "22300/, false", "22301/" + HTTP + ", true", "22301/" + HTTP + ", false"})
    void kerberosLogsInFromAKeytabOrATicket(String address, boolean keytab) throws Exception {
        SecureServers.kerberos();
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.environment.put("KRB5_CONFIG", FILES.resolve("krb5.conf").toString());
            rig.environment.put("KRB5CCNAME", "FILE:" + FILES.resolve(keytab ? "absent" : "ann.ticket"));
            List<Object> words = new ArrayList<>(List.of(
                    "sql",
                    "-e",
                    "SELECT logged_in_user() AS who",
                    "--format",
                    "csv",
                    "--connection",
                    "jdbc:hive2://localhost:" + address + ";principal=hive/_HOST@" + SecureServers.REALM));
            if (keytab) {
                assertThat(rig.runApart(List.of(), words.toArray()).failed(1)).contains("Run kinit");
                words.addAll(List.of("--keytab", FILES.resolve("ann.keytab"), "--user", "ann@" + SecureServers.REALM));
            }
            assertThat(rig.runApart(List.of(), words.toArray()).succeeded()).isEqualTo("who\nann\n");
        }
    }

    @Test
    void aPasswordForAKerberosServerGetsAdvice() {
        SecureServers.kerberos();
        try (Rig rig = new Rig("jdbc:hive2://localhost:" + SecureServers.KERBEROS_PORT)) {
            assertThat(whoAmI(rig).failed(1)).contains("takes only Kerberos");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "far:1/, ann, true",
        "far:1/;auth=jwt;transportMode=http, '', true",
        "far:1/;ssl=true, ann, false",
        "localhost:1/, ann, false",
        "far:1/, '', false",
        "far:1/;principal=h/h@R, ann, false"
    })
    void onlyASecretThatLeavesThisMachineInTheClearIsWarnedOf(String address, String user, boolean warned) {
        assertThat(ConnectionProfile.of(HiveUrl.parse(HiveUrl.PREFIX + address), user)
                        .exposure()
                        .isPresent())
                .isEqualTo(warned);
    }
}
