package forager.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The window, in processes of its own. */
record WindowBenchmarks(BenchData data, Timings timings) {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private String archive() {
        return "-XX:SharedArchiveFile=" + data.scratch.file("window.jsa");
    }

    private List<Object> probe(Object... words) {
        return BenchData.java(
                CLASS_PATH,
                Stream.concat(
                                Stream.of(BenchData.JVM_OPTIONS, archive(), WindowProbe.class.getName()),
                                Stream.of(words))
                        .toArray());
    }

    /** As the launcher does it. */
    private void openOnce() throws IOException {
        Path list = data.scratch.file("window.list");
        Path printed = data.scratch.file("printed");
        String listing = "-XX:DumpLoadedClassList=" + list;
        data.run(BenchData.java(CLASS_PATH, listing, WindowProbe.class.getName(), "first", data.database), printed);
        data.run(
                BenchData.java(
                        CLASS_PATH, "-XX:+UseSerialGC", "-Xshare:dump", "-XX:SharedClassListFile=" + list, archive()),
                printed);
    }

    /** Forager has been opened before, so it has its class archive and its last overview. */
    void launch() throws IOException {
        data.localTables();
        data.once("the window's first run", this::openOnce);
        timings.add(
                "Launch to the first chart",
                "0.667",
                untilDrawn(BenchData.java(CLASS_PATH, "-XX:+UseSerialGC", WindowProbe.class.getName(), "bare")),
                untilDrawn(probe("launch")));
    }

    private double untilDrawn(List<Object> command) throws IOException {
        long start = System.nanoTime();
        Process process = data.process(command).start();
        boolean drawn = process.inputReader(UTF_8).lines().anyMatch(WindowProbe.DRAWN::equals);
        double took = (System.nanoTime() - start) / 1e9;
        data.await(process);
        BenchData.require(drawn, "The window drew no chart");
        return took;
    }

    /** Does the other works through the window's own controls. */
    void use() throws IOException {
        TransferBenchmarks movements = new TransferBenchmarks(data, timings);
        String query = movements.rowsToFetch();
        launch();
        data.once(
                "the window's connection",
                () -> Sandbox.saveConnection(
                        data.environment, WindowProbe.CLUSTER, Sandbox.url(4), List.of(Sandbox.storageEntry())));
        Path printed = data.scratch.file("printed");
        data.run(
                probe(
                        "use",
                        data.database,
                        data.raw(),
                        new UploadBenchmarks(data, timings).largeFile(),
                        query,
                        data.scratch.file("window.csv")),
                printed);
        for (String line : Files.readAllLines(printed)) {
            if (line.contains("=")) {
                timings.add(
                        line.replaceFirst("=.*", ""),
                        "under 0.1 s",
                        Double.NaN,
                        Double.parseDouble(line.replaceFirst(".*=", "")));
            }
        }
    }
}
