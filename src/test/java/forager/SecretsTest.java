package forager;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import forager.app.SavedConnection;
import forager.app.SettingsStore;
import forager.app.TypedSecrets;
import forager.app.Workbench;
import forager.engine.hs2.ConnectionProfile;
import forager.sandbox.Sandbox;
import forager.store.Account;
import forager.store.StorageEntry;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.SecureServers;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.TaxiData;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Secrets are planted, used and refused, and then looked for everywhere that Forager writes. */
@Tag("matrix")
class SecretsTest {
    private static final String PASSWORD = "planted-password";
    private static final String TOKEN = "planted.jwt.token";
    private static final String KEY = Base64.getEncoder().encodeToString("planted account key".getBytes(UTF_8));
    private static final String SIGNATURE = "plantedsignature";

    @Test
    void noFileLogOrErrorHoldsOne() throws Exception {
        SecureServers.tls();
        StringBuilder said = new StringBuilder();
        try (Rig rig = new Rig(Target.LOCAL);
                FaultProxy broken = new FaultProxy(Sandbox.AZURITE_PORT)) {
            broken.rule = request -> FaultProxy.Simple.DROP;
            SettingsStore settingsStore = rig.workbench.settingsStore();
            Map<String, String> urls = Map.of(
                    "binary", Servers.hive(4),
                    "http", "jdbc:hive2://127.0.0.1:21001/;transportMode=http;httpPath=hive2",
                    "tls", "jdbc:hive2://localhost:22000/;ssl=true",
                    "dropped", "jdbc:hive2://127.0.0.1:" + broken.port(),
                    "token", "jdbc:hive2://127.0.0.1:21001/;transportMode=http;httpPath=hive2;auth=jwt");
            urls.forEach((name, url) -> {
                String trust = name.equals("tls")
                        ? SecureServers.FILES.resolve("trust.p12").toString()
                        : "";
                ConnectionProfile profile =
                        new ConnectionProfile(url, "analyst", "", trust, "", "", Map.of(), false, "");
                settingsStore.save(
                        "",
                        SavedConnection.of(name, profile, ""),
                        new TypedSecrets(name.equals("token") ? TOKEN : PASSWORD, SecureServers.STORE_PASSWORD));
                said.append(rig.runAsIs("sql", "-v", "-e", "SELECT 1", "--connection", name)
                        .failed(1));
            });

            Path file = rig.write("file", "1");
            for (String endpoint :
                    List.of(Account.EMULATOR.endpoint(), "http://127.0.0.1:" + broken.port() + "/devstoreaccount1")) {
                for (Account.SignIn signIn : List.of(Account.SignIn.ACCOUNT_KEY, Account.SignIn.SAS)) {
                    String secret = signIn == Account.SignIn.SAS
                            ? "sv=2021-08-06&sr=c&sp=rw&se=2099-01-01&sig=" + SIGNATURE
                            : KEY;
                    settingsStore.save(
                            "entry",
                            StorageEntry.of(
                                    "entry", Account.of("devstoreaccount1", endpoint, signIn), "sandbox", "", ""),
                            secret);
                    said.append(rig.runAsIs("upload", file, "-v", "--to", "sandbox", "--storage", "entry")
                            .failed(1));
                }
            }
            // As a process of its own too, in case a library writes to the real stderr.
            rig.environment.put(Workbench.PASSWORD_VARIABLE, TOKEN);
            Rig.Outcome apart =
                    rig.runApart(List.of(), "sql", "-v", "-e", "SELECT 1", "--connection", urls.get("token"));
            said.append(apart.failed(1)).append(apart.out());
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();

            assertThat(said).contains("refused the login", "refused the token", "refused the credential", "Gave up");
            Path home = rig.workbench.home().folder();
            try (Stream<Path> files = Files.walk(home)) {
                files.filter(Files::isRegularFile).map(Rig::read).forEach(said::append);
            }
            assertThat(said.toString())
                    .contains("\"connections\"")
                    .doesNotContain(PASSWORD, TOKEN, KEY, SIGNATURE, SecureServers.STORE_PASSWORD);
            try (Stream<Path> areas = Files.list(home)) {
                for (Path area : Stream.concat(Stream.of(home, home.resolve("settings/settings.json")), areas)
                        .toList()) {
                    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(area)))
                            .as(area.toString())
                            .endsWith("------");
                }
            }
        }
    }
}
