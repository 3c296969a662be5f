package forager.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.Forager;
import forager.app.Drafts;
import forager.app.SavedConnection;
import forager.app.TypedSecrets;
import forager.app.Workbench;
import forager.cli.Cli;
import forager.cli.Terminal;
import forager.core.data.Result;
import forager.core.home.ScratchFolder;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.Warehouse;
import forager.feature.cube.Cubes;
import forager.feature.load.Loader;
import forager.feature.pack.Pack;
import forager.sandbox.Sandbox;
import forager.store.Account;
import forager.store.Storage;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One user with an empty home folder, working against one warehouse, in a database that nobody else uses. */
public final class Rig implements AutoCloseable {
    public record Outcome(int exitCode, String out, String err) {
        public String succeeded() {
            assertThat(exitCode).as(err).isZero();
            return out;
        }

        public String failed(int expectedCode) {
            assertThat(exitCode).as(out + err).isEqualTo(expectedCode);
            return err;
        }
    }

    public final Path folder;
    public final String database = uniqueName();
    public final Map<String, String> environment = new HashMap<>();
    public final MemoryVault vault = new MemoryVault();
    public final Workbench workbench;
    private final String connection;

    public Rig(Target target) {
        this(target.connection());
    }

    public Rig(String connection) {
        this.connection = connection;
        try {
            folder = Files.createTempDirectory("forager test [1]");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        environment.put("FORAGER_HOME", folder.resolve("home").toString());
        environment.put(Workbench.STORAGE_VARIABLE, Account.emulatorConnectionString());
        if (connection.contains(";user=analyst")) {
            environment.put(Workbench.PASSWORD_VARIABLE, "sandbox");
        }
        workbench = new Workbench(
                environment,
                vault,
                what -> {
                    throw new AssertionError("Asked for " + what);
                },
                warning -> {});
    }

    public static String uniqueName() {
        return "t" + UUID.randomUUID().toString().substring(0, 8);
    }

    /** Runs a command against this rig's warehouse, printing CSV. */
    public Outcome run(Object... words) {
        return runAsIs(Stream.concat(Stream.of(words), Stream.of("--connection", connection, "--format", "csv"))
                .toArray());
    }

    /** The same, in this rig's database. */
    public Outcome runPack(Object... words) {
        return run(Stream.concat(Stream.of(words), Stream.of("--param", "database=" + database))
                .toArray());
    }

    public Outcome runAsIs(Object... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = new Cli(new Terminal(out, new PrintWriter(err, true), Optional.empty(), environment), vault)
                .execute(List.of(), Stream.of(words).map(String::valueOf).toArray(String[]::new));
        return new Outcome(exitCode, out.toString(), err.toString());
    }

    /** A command as a process of its own. */
    public ProcessBuilder spawn(List<String> javaOptions, Object... words) {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(javaOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), Forager.class.getName()));
        Stream.of(words).map(String::valueOf).forEach(command::add);
        ProcessBuilder process = new ProcessBuilder(command);
        process.environment().putAll(environment);
        return process;
    }

    public Outcome runApart(List<String> javaOptions, Object... words) throws IOException, InterruptedException {
        Path errors = Files.createTempFile(folder, "err", "");
        Process process =
                spawn(javaOptions, words).redirectError(errors.toFile()).start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(process.waitFor(), out, read(errors));
    }

    public static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs a script in which DB stands for this rig's database. */
    public String sql(String script) {
        return run("sql", "-e", script.replaceAll("\\bDB\\b", database)).succeeded();
    }

    public Warehouse warehouse() {
        return workbench.warehouse(workbench.connection(connection));
    }

    public <T> T inSession(Function<Session, T> work) {
        try (Session session = warehouse().open(new Progress())) {
            return work.apply(session);
        }
    }

    /** The texts of the editor's stored tabs. */
    public List<String> drafts() {
        try {
            return workbench.drafts().all().stream().map(Drafts.Draft::text).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Imports a file into DB.t, in place of what is there. */
    public Outcome importing(Path file, Object... options) {
        return run(Stream.concat(Stream.of("import", file, "--table", table("t"), "--replace"), Stream.of(options))
                .toArray());
    }

    /** Saves a cluster as the connection "hive", for the window to choose. */
    public void saveAsHive(String url, String storage) {
        workbench
                .settingsStore()
                .save(
                        "",
                        new SavedConnection(
                                "hive", workbench.connection(url).orElseThrow().profile(), storage),
                        TypedSecrets.NONE);
    }

    /** As on a cluster that has no container or bucket for the user. */
    public Rig withoutStorage() {
        environment.remove(Workbench.STORAGE_VARIABLE);
        return this;
    }

    /** Makes the sandbox's S3 server the only storage, as the entry sandbox-s3. */
    public Rig onS3() {
        Servers.s3();
        workbench.settingsStore().save("", Sandbox.s3Entry(), "");
        return withoutStorage();
    }

    /** A table's rows, each spelled the same on every warehouse, in sorted order. */
    public List<String> rowsOf(TableName table) {
        return inSession(session -> {
            Result.Collector rows = new Result.Collector(Integer.MAX_VALUE);
            session.catalog().get(table).sendTo(session, rows);
            return spelled(rows.result());
        });
    }

    public static List<String> spelled(Result result) {
        return result.rows().stream()
                .map(row -> IntStream.range(0, row.values().size())
                        .mapToObj(i -> row.get(i) == null ? "∅" : row.text(i))
                        .collect(joining("|")))
                .sorted()
                .toList();
    }

    public Cubes cubes() {
        return workbench.cubes(workbench.connection(connection));
    }

    public Pack taxi() {
        return workbench.packs().get("taxi");
    }

    public Storage storage() {
        return workbench.storage(Optional.empty(), Optional.empty());
    }

    public Loader loader() {
        return workbench.loader(workbench.connection(connection), this::storage);
    }

    public TableName table(String name) {
        return new TableName(database, name);
    }

    public List<String> tables() {
        return inSession(session -> session.catalog().databases().contains(database)
                ? session.catalog().tables(database).stream()
                        .map(entry -> entry.name().table())
                        .toList()
                : List.of());
    }

    /** The blobs that loads into this rig's database have left, without Hadoop's folder marks. */
    public List<String> loadedBlobs() {
        storage().store().createContainerIfMissing(storage().entry().container(), new Progress());
        return storage().store().listRecursively(storage().entry().root().resolve(database), new Progress()).stream()
                .filter(blob -> !blob.folder())
                .map(blob -> blob.path().name())
                .toList();
    }

    public Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    /** A copy of the edge-case files that a test may change. */
    public Path edgeFiles() throws IOException {
        try (Stream<Path> files = Files.list(TaxiData.EDGE.files())) {
            for (Path file : files.toList()) {
                write("edge/" + file.getFileName(), Files.readString(file));
            }
        }
        return folder.resolve("edge");
    }

    @Override
    public void close() {
        workbench.close();
        new ScratchFolder(folder).close();
    }
}
