package forager.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The window, in processes of its own. */
record WindowBenchmarks(BenchData lab, Timings scores) {
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    private String archive() {
        return "-XX:SharedArchiveFile=" + lab.scratch.file("window.jsa");
    }

    private List<Object> probe(Object... words) {
        return BenchData.java(
                CLASS_PATH,
                Stream.concat(Stream.of("-XX:+UseSerialGC", archive(), WindowProbe.class.getName()), Stream.of(words))
                        .toArray());
    }

    /** As the launcher does it. */
    private void openOnce() throws IOException {
        Path list = lab.scratch.file("window.list");
        Path printed = lab.scratch.file("printed");
        String listing = "-XX:DumpLoadedClassList=" + list;
        lab.run(BenchData.java(CLASS_PATH, listing, WindowProbe.class.getName(), "first", lab.database), printed);
        lab.run(
                BenchData.java(
                        CLASS_PATH, "-XX:+UseSerialGC", "-Xshare:dump", "-XX:SharedClassListFile=" + list, archive()),
                printed);
    }

    /** Forager has been opened before, so it has its class archive and its last overview. */
    void launch() throws IOException {
        lab.localTables();
        lab.once("the window's first run", this::openOnce);
        scores.add(
                "Launch to the first chart",
                "0.667",
                untilDrawn(BenchData.java(CLASS_PATH, "-XX:+UseSerialGC", WindowProbe.class.getName(), "bare")),
                untilDrawn(probe("launch")));
    }

    private double untilDrawn(List<Object> command) throws IOException {
        long start = System.nanoTime();
        Process process = lab.process(command).start();
        boolean drawn = process.inputReader(UTF_8).lines().anyMatch(WindowProbe.DRAWN::equals);
        double took = (System.nanoTime() - start) / 1e9;
        lab.await(process);
        BenchData.require(drawn, "The window drew no chart");
        return took;
    }

    /** Does the other works through the window's own controls. */
    void use() throws IOException {
        TransferBenchmarks movements = new TransferBenchmarks(lab, scores);
        String query = movements.rowsToFetch();
        launch();
        lab.once("the window's connection", () -> Sandbox.saveConnection(lab.environment, WindowProbe.CLUSTER, 4));
        Path printed = lab.scratch.file("printed");
        lab.run(
                probe("use", lab.database, lab.raw(), movements.fileToUpload(), query, lab.scratch.file("window.csv")),
                printed);
        for (String line : Files.readAllLines(printed)) {
            if (line.contains("=")) {
                scores.add(
                        line.replaceFirst("=.*", ""),
                        "under 0.1 s",
                        Double.NaN,
                        Double.parseDouble(line.replaceFirst(".*=", "")));
            }
        }
    }
}
