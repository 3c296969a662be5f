package forager.bench;

import forager.app.Workbench;
import forager.cli.Cli;
import forager.cli.Terminal;
import forager.core.home.KeyRing;
import forager.core.home.ScratchFolder;
import forager.core.job.Failure;
import forager.sandbox.Sandbox;
import forager.store.Account;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;

/** The benchmark's data and servers, each made when it is first needed, in a folder and a database of their own. */
final class BenchData implements AutoCloseable {
    static final String HIVE = Sandbox.url(4);
    static final Path CHECKOUT =
            Path.of(System.getProperty("forager.checkout", "")).toAbsolutePath();

    /** Those with which Forager is launched. */
    static final String JVM_OPTIONS = "@" + CHECKOUT.resolve("packaging/jvm.options");

    interface Step {
        void run() throws IOException;
    }

    final long rows;
    /** Of the text tables on Hive, of the loaded ones on Local, and the container's name. */
    final String database = "bench" + UUID.randomUUID().toString().substring(0, 8);

    final ScratchFolder scratch;
    final Sandbox sandbox;
    final Map<String, String> environment = new HashMap<>(System.getenv());

    private final String heap;
    private final Set<String> made = new HashSet<>();

    BenchData(long rows, String heap) throws IOException {
        this.rows = rows;
        this.heap = heap;
        this.scratch = new ScratchFolder(Files.createTempDirectory("forager-bench"));
        this.sandbox = new Sandbox(System.err);
        environment.put("FORAGER_HOME", scratch.file("home").toString());
        environment.put(Workbench.STORAGE_VARIABLE, Account.emulatorConnectionString());
    }

    void once(String what, Step step) throws IOException {
        if (made.add(what)) {
            System.err.println("Preparing " + what);
            step.run();
        }
    }

    Path raw() throws IOException {
        once("the raw files", () -> forager("demo", "--rows", rows, "--out", scratch.file("raw")));
        return scratch.file("raw");
    }

    void azurite() throws IOException {
        once("Azurite", () -> {
            if (!Sandbox.isListening(Sandbox.AZURITE_PORT)) {
                sandbox.startAzurite();
            }
        });
    }

    void textTables() throws IOException {
        azurite();
        Path raw = raw();
        once("Hive's text tables", () -> {
            if (Sandbox.isListening(Sandbox.port(4))) {
                System.err.println("Using the sandbox that is running, with whatever heap it has");
            } else {
                sandbox.startHive(4, List.of("-Xmx" + heap));
            }
            Path folder = scratch.file("text");
            for (int month = 1; month <= 12; month++) {
                for (List<String> table : List.of(List.of("trip", "trip_data_"), List.of("fare", "trip_fare_"))) {
                    Files.createLink(
                            Files.createDirectories(folder.resolve(table.get(0) + "/month=" + month))
                                    .resolve("rows.csv"),
                            raw.resolve(table.get(1) + month + ".csv"));
                }
            }
            script("tables.hql", "--hivevar", "folder=file://" + folder);
            require(
                    count(HIVE, database + ".trip") == rows && count(HIVE, database + ".fare") == rows,
                    "Hive miscounts the text tables");
        });
    }

    void localTables() throws IOException {
        Path raw = raw();
        once("Local's tables", () -> forager("load", "taxi", raw, "--param", "database=" + database));
    }

    /** One of the baselines' scripts, on Hive. Returns its results as CSV. */
    String script(String name, Object... more) {
        Path file = CHECKOUT.resolve("src/bench").resolve(name);
        Stream<Object> words = Stream.of("sql", "-f", file, "--hivevar", "db=" + database, "--connection", HIVE);
        return forager(Stream.concat(words, Stream.of(more)).toArray());
    }

    long count(String connection, String from) {
        return Long.parseLong(forager("sql", "-e", "SELECT count(*) FROM " + from, "--connection", connection)
                .lines()
                .toList()
                .get(1));
    }

    /** A command in this process, with a connection of its own. Returns what it prints, as CSV. */
    String forager(Object... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = new Cli(new Terminal(out, new PrintWriter(err), Optional.empty(), environment), new KeyRing())
                .execute(
                        List.of(),
                        Stream.concat(Stream.of(words), Stream.of("--format", "csv"))
                                .map(String::valueOf)
                                .toArray(String[]::new));
        require(exitCode == 0, "forager " + words[0] + " failed: " + err);
        return out.toString();
    }

    Workbench workbench() {
        return new Workbench(environment, new KeyRing(), wanted -> "", System.err::println);
    }

    /** With a new DuckDB file, and nothing kept. */
    void inNewHome(Step step) throws IOException {
        try (ScratchFolder home = new ScratchFolder(scratch.file("new-home"))) {
            String usual = environment.put("FORAGER_HOME", home.folder().toString());
            step.run();
            environment.put("FORAGER_HOME", usual);
        }
    }

    /** A command as a process of its own, through the launcher. */
    void launch(Object... words) throws IOException {
        run(
                Stream.concat(Stream.of(CHECKOUT.resolve("forager")), Stream.of(words))
                        .toList(),
                scratch.file("printed"));
    }

    /** Twice, after which the launcher has its archive of the command's classes. */
    void warmUp(Object... words) throws IOException {
        once("the launcher's archive for " + words[0], () -> {
            launch(words);
            launch(words);
        });
    }

    static List<Object> java(String classPath, Object... rest) {
        return Stream.concat(
                        Stream.of(Path.of(System.getProperty("java.home"), "bin", "java"), "-cp", classPath),
                        Stream.of(rest))
                .toList();
    }

    ProcessBuilder process(List<?> command) {
        ProcessBuilder builder = new ProcessBuilder(
                        command.stream().map(String::valueOf).toList())
                .redirectError(scratch.file("errors").toFile());
        builder.environment().putAll(environment);
        return builder;
    }

    void run(List<?> command, Path out) throws IOException {
        await(process(command).redirectOutput(out.toFile()).start());
    }

    void await(Process process) throws IOException {
        process.getOutputStream().close();
        require(
                process.onExit().join().exitValue() == 0,
                "A process failed: " + Files.readString(scratch.file("errors")));
    }

    static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new Failure(otherwise);
        }
    }

    static double seconds(Step step) throws IOException {
        long start = System.nanoTime();
        step.run();
        return (System.nanoTime() - start) / 1e9;
    }

    @Override
    public void close() {
        sandbox.close();
        scratch.close();
    }
}
