package forager;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Drafts;
import forager.app.Workbench;
import forager.store.Account;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.SecureServers;
import forager.testing.Waiting;
import java.awt.AWTException;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Installs the .deb that {@code packaging/build} has made, and uses it as a user with no rights. It needs root and a display. */
@Tag("installer")
class InstallerTest {
    private static final String USER = "nobody";
    private static final int CHART_BLUE = 0x0072b2;

    @TempDir
    private Path folder;

    private static String run(ProcessBuilder command) throws IOException, InterruptedException {
        Process process = command.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    private static String run(String... command) throws IOException, InterruptedException {
        return run(new ProcessBuilder(command));
    }

    private ProcessBuilder forager(Object... words) {
        ProcessBuilder builder = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        "setpriv",
                                        "--reuid",
                                        USER,
                                        "--regid",
                                        "nogroup",
                                        "--clear-groups",
                                        "/usr/bin/forager"),
                                Stream.of(words).map(String::valueOf))
                        .toList())
                .directory(folder.toFile());
        builder.environment().keySet().retainAll(Set.of("DISPLAY"));
        builder.environment()
                .putAll(Map.of(
                        "PATH",
                        "/usr/bin:/bin",
                        "HOME",
                        folder.toString(),
                        "XDG_DATA_HOME",
                        folder.toString(),
                        "LANG",
                        "C.UTF-8",
                        Workbench.PASSWORD_VARIABLE,
                        "sandbox",
                        Workbench.STORAGE_VARIABLE,
                        Account.emulatorConnectionString(),
                        "KRB5_CONFIG",
                        folder.resolve("krb5.conf").toString()));
        return builder;
    }

    private static Path built(String extension) throws IOException {
        try (Stream<Path> files = Files.list(Path.of("target/dist"))) {
            return files.filter(file -> file.toString().endsWith(extension))
                    .findFirst()
                    .orElseThrow()
                    .toAbsolutePath();
        }
    }

    @Test
    void thePackageWorksForAUserWithNoJavaAndLeavesTheirDataWhenItIsRemoved() throws Exception {
        assertThat(Path.of("/opt/forager"))
                .as("An installed Forager, which this test would remove")
                .doesNotExist();
        assertThat(Files.size(built(".deb"))).isLessThan(170_000_000);
        assertThat(run("dpkg", "--contents", built(".deb").toString()))
                .contains("notices/THIRD-PARTY.txt")
                .doesNotContain("junit", "testfx", "onnxruntime");
        run("dpkg", "--install", built(".deb").toString());
        try {
            assertThat(run("jar", "--list", "--file", "/opt/forager/lib/app/forager.jar"))
                    .contains("hql/taxi/pack.hql")
                    .doesNotContain("/sandbox/", "/bench/");
            assertThat(Path.of("/usr/share/applications/forager.desktop"))
                    .content()
                    .contains("MimeType=text/x-hiveql", "/opt/forager/bin/forager %F");
            assertThat(Path.of("/usr/share/mime/packages/forager.xml"))
                    .content()
                    .contains("*.hql");
            assertThat(Path.of("/opt/forager/lib/app/classes.jsa")).exists();
            SecureServers.tls();
            SecureServers.kerberos();
            for (String name : List.of("trust.pem", "krb5.conf", "ann.keytab")) {
                Files.copy(SecureServers.FILES.resolve(name), folder.resolve(name));
            }
            run("chown", "--recursive", USER, folder.toString());
            workLocally();
            reachServers();
            openTheWindow();
        } finally {
            run("dpkg", "--purge", "forager");
        }
        assertThat(Path.of("/opt/forager")).doesNotExist();
        assertThat(Path.of("/usr/share/applications/forager.desktop")).doesNotExist();
        assertThat(folder.resolve("forager/local")).isNotEmptyDirectory();
    }

    private void workLocally() throws IOException, InterruptedException {
        run(forager("demo", "--rows", 5000, "--out", "raw"));
        assertThat(run(forager("load", "taxi", "raw"))).contains("Loaded 10,000 rows");
        run(forager("explore", "taxi", "--chart", "overview.png"));
        run(forager("downsample", "taxi", "--fraction", 0.5, "--out", "sample.xlsx"));
        assertThat(run(forager("train", "taxi/tipped", "--format", "csv"))).containsPattern("auc,0\\.9");
        ProcessBuilder german = forager("import", "sample.xlsx", "--table", "mine.sample");
        german.environment().put("JAVA_TOOL_OPTIONS", "-Duser.language=de -Duser.country=DE");
        assertThat(run(german)).contains("tip_amount");
    }

    private void reachServers() throws IOException, InterruptedException {
        String who = "SELECT concat('I am ', logged_in_user())";
        assertThat(run(forager(
                        "sql",
                        "-e",
                        who,
                        "--user",
                        "analyst",
                        "--trust-store",
                        "trust.pem",
                        "--connection",
                        "jdbc:hive2://localhost:" + SecureServers.HTTPS_PORT
                                + "/;ssl=true;transportMode=http;httpPath=hive2")))
                .contains("I am analyst")
                .doesNotContain("SLF4J");
        assertThat(run(forager(
                        "sql",
                        "-e",
                        who,
                        "--user",
                        "ann@" + SecureServers.REALM,
                        "--keytab",
                        "ann.keytab",
                        "--connection",
                        "jdbc:hive2://localhost:" + SecureServers.KERBEROS_PORT + "/;principal=hive/localhost@"
                                + SecureServers.REALM)))
                .contains("I am ann");
        assertThat(run(forager("upload", "overview.png", "--to", Rig.uniqueName())))
                .contains("Uploaded 1 file");
    }

    /** First on the overview that the last launch left open, until a chart is on the screen, and then as a desktop does for a script. */
    private void openTheWindow() throws IOException, AWTException {
        Path settings = folder.resolve("forager/settings/settings.json");
        Files.writeString(
                settings,
                "{\"format\": 1, \"connections\": [], \"storage\": [], \"preferences\": {\"tabs/local\": \"*overview taxi\"}}");
        Files.setOwner(settings, Files.getOwner(requireNonNull(settings.getParent())));
        Robot screen = new Robot();
        Process window = forager().inheritIO().start();
        try {
            Waiting.until("a chart is drawn", () -> {
                assertThat(window.isAlive()).isTrue();
                screen.delay(200);
                BufferedImage seen = screen.createScreenCapture(new Rectangle(1280, 720));
                return IntStream.of(seen.getRGB(0, 0, 1280, 720, null, 0, 1280))
                                .filter(pixel -> (pixel & 0xffffff) == CHART_BLUE)
                                .count()
                        > 1000;
            });
        } finally {
            window.destroyForcibly().onExit().join();
        }
        Process editor = forager(Files.writeString(folder.resolve("my script.hql"), "SELECT 'opened'"))
                .inheritIO()
                .start();
        try (Workbench theirs = new Workbench(
                Map.of("FORAGER_HOME", folder.resolve("forager").toString()),
                new MemoryVault(),
                wanted -> "",
                warning -> {})) {
            Drafts drafts = theirs.drafts();
            Waiting.until("the script is in a tab", () -> {
                try {
                    return Files.exists(folder.resolve("forager/queries"))
                            && drafts.all().stream()
                                    .anyMatch(draft -> draft.text().equals("SELECT 'opened'"));
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } finally {
            editor.destroyForcibly().onExit().join();
        }
    }

    @Test
    void thePortableArchiveRunsWhereverItIsUnpacked() throws IOException, InterruptedException {
        Path place = Files.createDirectory(folder.resolve("with a space"));
        run("tar", "--extract", "--file", built(".tar.gz").toString(), "--directory", place.toString());
        ProcessBuilder query = new ProcessBuilder(
                place.resolve("forager/bin/forager").toString(), "sql", "-e", "SELECT 6 * 7 AS n", "--format", "csv");
        query.environment().put("FORAGER_HOME", folder.resolve("home").toString());

        assertThat(run(query)).isEqualTo("n\n42\n");
    }
}
