package forager.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.app.SavedConnection;
import forager.app.TypedSecrets;
import forager.app.Workbench;
import forager.core.home.KeyRing;
import forager.core.home.ScratchFolder;
import forager.core.home.Secret;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveUrl;
import forager.store.Account;
import forager.store.StorageEntry;
import forager.store.azure.AzureBlobStore;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Starts servers as child processes. They end when this is closed or this process dies, and keep nothing. */
public final class Sandbox implements AutoCloseable {
    /** The container that {@code wasb:///} means on Hive 4. */
    public static final String CONTAINER = "sandbox";

    /** Hadoop's emulator mode has this port built in. */
    public static final int AZURITE_PORT = 10_000;

    public static final int HIVE_4_HTTP_PORT = 21_001;

    private static final Duration START_WITHIN = Duration.ofMinutes(3);
    private static final List<String> OPENED = List.of(
            "lang",
            "lang.reflect",
            "io",
            "net",
            "nio",
            "time",
            "util",
            "util.concurrent",
            "util.concurrent.atomic",
            "util.regex");

    private final Tools tools;
    private final ScratchFolder scratch;
    private final List<Process> processes = new CopyOnWriteArrayList<>();

    public Sandbox(PrintStream messages) throws IOException {
        this.tools = new Tools(messages);
        this.scratch = new ScratchFolder(Files.createTempDirectory("forager-sandbox"));
    }

    public static int port(int hiveVersion) {
        return hiveVersion == 3 ? 23_000 : 21_000;
    }

    public static String url(int hiveVersion) {
        return "jdbc:hive2://127.0.0.1:" + port(hiveVersion) + "/default";
    }

    public static StorageEntry storageEntry() {
        return StorageEntry.of("sandbox", Account.EMULATOR, CONTAINER, "forager", "");
    }

    /** Saves it in the settings, with its storage entry, in place of any that have those names. */
    public static void saveConnection(Map<String, String> environment, String name, int hiveVersion) {
        ConnectionProfile profile = ConnectionProfile.of(HiveUrl.parse(url(hiveVersion)), "");
        Consumer<String> warnings = System.err::println;
        try (Workbench workbench = new Workbench(environment, new KeyRing(), wanted -> "", warnings)) {
            workbench.settingsStore().save(storageEntry().name(), storageEntry(), "");
            workbench
                    .settingsStore()
                    .save(name, SavedConnection.of(name, profile, storageEntry().name()), TypedSecrets.NONE);
        }
    }

    public void startAzurite(int port, List<String> options) throws IOException {
        List<String> command = new ArrayList<>(tools.azurite());
        command.addAll(List.of("--blobHost", "127.0.0.1", "--blobPort", "" + port));
        command.addAll(List.of("--disableTelemetry", "--skipApiVersionCheck", "--silent"));
        command.addAll(options);
        start("azurite" + port, command, List.of(port));
    }

    public void startAzurite() throws IOException {
        startAzurite(AZURITE_PORT, List.of());
        new AzureBlobStore(Account.EMULATOR, Secret.of(""), instructions -> {})
                .createContainerIfMissing(CONTAINER, new Progress());
    }

    /** @param options for the server's JVM; Hive takes system properties as settings */
    public void startHive(int version, List<String> options) throws IOException {
        startHive(
                "hive" + version,
                version,
                options,
                version == 3 ? List.of(port(3)) : List.of(port(4), HIVE_4_HTTP_PORT));
    }

    /** For a server whose options give it other ports. */
    public Process startHive(String name, int version, List<String> options, List<Integer> ports) throws IOException {
        // The server can resolve no name but its own.
        Path hosts = Files.writeString(scratch.file("hosts"), "127.0.0.1 localhost " + ownName() + "\n");
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        OPENED.forEach(opened -> command.add("--add-opens=java.base/java." + opened + "=ALL-UNNAMED"));
        command.addAll(List.of(
                "-Dsandbox.security=simple",
                "-Djava.net.preferIPv4Stack=true",
                "-Djdk.net.hosts.file=" + hosts,
                "-Drun.dir=" + scratch.file(name)));
        command.addAll(options);
        command.addAll(List.of("-cp", tools.hive(version), "forager.sandbox.server.Boot"));
        return start(name, command, ports);
    }

    /** Asking Java for it would look it up. */
    private static String ownName() throws IOException {
        try (InputStream name = new ProcessBuilder("hostname").start().getInputStream()) {
            return new String(name.readAllBytes(), UTF_8).strip();
        }
    }

    private Process start(String name, List<String> command, List<Integer> ports) throws IOException {
        for (int port : ports) {
            if (isListening(port)) {
                throw new Failure(
                        "Port " + port + " is in use, so " + name + " cannot start. Is another sandbox running?");
            }
        }
        Path folder = Files.createDirectories(scratch.file(name));
        Path log = folder.resolve("server.log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        processes.add(process);
        Instant deadline = Instant.now().plus(START_WITHIN);
        while (!ports.stream().allMatch(Sandbox::isListening)) {
            if (!process.isAlive() || Instant.now().isAfter(deadline)) {
                throw new Failure(name + " did not start:\n" + Files.readString(log));
            }
            new Progress().sleep(Duration.ofMillis(200));
        }
        return process;
    }

    public static boolean isListening(int port) {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (IOException e) {
            return false;
        }
    }

    /** The class path of Beeline 3.1.3. */
    public String beeline() throws IOException {
        return tools.beeline();
    }

    public List<Process> processes() {
        return List.copyOf(processes);
    }

    public Path folder() {
        return scratch.folder();
    }

    @Override
    public void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        scratch.close();
    }
}
