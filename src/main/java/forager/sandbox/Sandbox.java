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
import forager.store.S3Accounts;
import forager.store.StorageEntry;
import forager.store.azure.AzureBlobStore;
import forager.store.s3.S3Store;
import java.io.File;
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
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Starts servers as child processes. They end when this is closed or this process dies, and keep nothing. */
public final class Sandbox implements AutoCloseable {
    /** The container that {@code wasb:///} means on Hive 4. */
    public static final String CONTAINER = "sandbox";

    /** Hadoop's emulator mode has this port built in. */
    public static final int AZURITE_PORT = 10_000;

    public static final int HIVE_4_HTTP_PORT = 21_001;

    public static final int SPARK_PORT = 24_000;
    public static final int S3_PORT = 19_000;

    private static final String AUTHORIZATION = "org.apache.hadoop.hive.ql.security.";

    /** Transactions, strict managed tables, a separate external warehouse, and SQL-standard authorization. */
    private static final List<String> SECURED = List.of(
            "datanucleus.schema.autoCreateAll=false",
            "hive.metastore.try.direct.sql=true",
            "hive.support.concurrency=true",
            "hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager",
            "hive.strict.managed.tables=true",
            "hive.create.as.acid=true",
            "metastore.create.as.acid=true",
            "hive.create.as.insert.only=true",
            "hive.default.fileformat.managed=ORC",
            "hive.metastore.warehouse.external.dir=file://${run.dir}/external",
            "hive.metastore.pre.event.listeners=forager.sandbox.server.NoRenames",
            "hive.security.authorization.enabled=true",
            "hive.users.in.admin.role=anonymous",
            "hive.security.authorization.manager=" + AUTHORIZATION
                    + "authorization.plugin.sqlstd.SQLStdHiveAuthorizerFactory",
            "hive.security.authenticator.manager=" + AUTHORIZATION + "SessionStateUserAuthenticator");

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
        return urlAt(port(hiveVersion));
    }

    public static String urlAt(int port) {
        return "jdbc:hive2://127.0.0.1:" + port + "/default";
    }

    public static StorageEntry storageEntry() {
        return StorageEntry.of("sandbox", Account.EMULATOR, CONTAINER, "forager", "");
    }

    public static StorageEntry s3Entry() {
        return StorageEntry.of("sandbox-s3", S3Accounts.SANDBOX, CONTAINER, "forager", "");
    }

    /** Saves it in the settings, in place of any that has the name. So too the storage entries, of which it uses the first. */
    public static void saveConnection(
            Map<String, String> environment, String name, String url, List<StorageEntry> storage) {
        ConnectionProfile profile = ConnectionProfile.of(HiveUrl.parse(url), "");
        Consumer<String> warnings = System.err::println;
        try (Workbench workbench = new Workbench(environment, new KeyRing(), wanted -> "", warnings)) {
            storage.forEach(entry -> workbench.settingsStore().save(entry.name(), entry, ""));
            workbench
                    .settingsStore()
                    .save(name, SavedConnection.of(name, profile, storage.get(0).name()), TypedSecrets.NONE);
        }
    }

    /** S3Proxy, which checks each request's signature. */
    public void startS3() throws IOException {
        Path settings = Files.writeString(scratch.file("s3.properties"), """
        s3proxy.endpoint=%s
        s3proxy.authorization=aws-v2-or-v4
        s3proxy.identity=%s
        s3proxy.credential=%s
        jclouds.provider=transient
        jclouds.identity=none
        jclouds.credential=none
        """.formatted(
                        S3Accounts.SANDBOX.endpoint(), S3Accounts.SANDBOX.name(), S3Accounts.SANDBOX_KEY));
        startJava(
                "s3",
                List.of("-Xmx2g", "-XX:+UseSerialGC"),
                tools.server("s3"),
                List.of("org.gaul.s3proxy.Main", "--properties", settings.toString()),
                List.of(S3_PORT));
        new S3Store(s3Entry(), Secret.of("")).createContainerIfMissing(CONTAINER, new Progress());
    }

    /** Spark's Thrift server, from the Spark in that folder. */
    public void startSpark(Path sparkHome, List<String> options) throws IOException {
        if (!Files.isDirectory(sparkHome.resolve("jars"))) {
            throw new Failure("Set SPARK_HOME to a folder that has Spark's jars folder, such as pyspark's.");
        }
        Path folder = scratch.file("spark");
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of(
                "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
                "--add-opens=java.base/sun.util.calendar=ALL-UNNAMED",
                "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
                "-Djavax.jdo.option.ConnectionURL=jdbc:derby:memory:ms;create=true",
                "-Dhive.exec.scratchdir=" + folder.resolve("scratch").toUri(),
                "-Dspark.ui.enabled=false",
                "-Dspark.driver.host=127.0.0.1",
                "-Dspark.sql.shuffle.partitions=2",
                "-Dspark.local.dir=" + folder.resolve("local"),
                "-Dspark.sql.warehouse.dir=" + folder.resolve("warehouse").toUri()));
        String submit =
                "org.apache.spark.deploy.SparkSubmit --master local[2] --class org.apache.spark.sql.hive.thriftserver.HiveThriftServer2 spark-internal"
                        + " --hiveconf hive.server2.thrift.bind.host=127.0.0.1 --hiveconf hive.server2.thrift.port="
                        + SPARK_PORT;
        StringJoiner classPath = new StringJoiner(File.pathSeparator);
        try (Stream<Path> jars = Files.list(sparkHome.resolve("jars"))) {
            jars.sorted().forEach(jar -> classPath.add(jar.toString()));
        }
        startJava(
                "spark",
                all,
                classPath.add(tools.server("spark")).toString(),
                List.of(submit.split(" ", -1)),
                List.of(SPARK_PORT));
    }

    /** The options that make Hive 4 the secured one. */
    public List<String> securedOptions() throws IOException {
        return Stream.concat(SECURED.stream(), Stream.of("sandbox.metastore.schema=" + tools.metastoreSchema()))
                .map("-D"::concat)
                .toList();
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
        return startJava(name, options, tools.hive(version), List.of("forager.sandbox.server.Server"), ports);
    }

    /** @param main the server's main class, and its arguments */
    private Process startJava(
            String name, List<String> options, String classPath, List<String> main, List<Integer> ports)
            throws IOException {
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
        command.addAll(List.of("-cp", classPath, "forager.sandbox.server.Boot"));
        command.addAll(main);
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
