package forager.bench;

import forager.cli.Terminal;
import forager.core.job.Failure;
import forager.present.export.Printer;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "bench",
        description = "Run Forager and its baselines in turn, check that they agree, and print the medians in seconds.",
        footer = "%nExample: forager bench --only overview,sample --runs 3")
public final class BenchCommand implements Callable<Integer> {
    enum Part {
        EXPLORE,
        CLICKS,
        OVERVIEW,
        SAMPLE,
        FETCH,
        UPLOAD,
        LOAD,
        IMPORT,
        LAUNCH,
        WINDOW
    }

    @Option(
            names = "--rows",
            paramLabel = "N",
            description = "Generated trips. The fetch and the upload grow with them. Default: 6000000.")
    private long rows = 6_000_000;

    @Option(names = "--runs", paramLabel = "N", description = "Default: 3.")
    private int runs = 3;

    @Option(
            names = "--only",
            split = ",",
            paramLabel = "PART",
            description =
                    "Of explore, overview, sample, fetch, upload (needs rclone), clicks, launch and window (need a display), load and import. Default: all that can run.")
    private List<Part> only = new ArrayList<>();

    @Option(names = "--heap", paramLabel = "SIZE", description = "Hive's. Default: 12g.")
    private String heap = "12g";

    @Option(
            names = "--growth",
            paramLabel = "FACTOR",
            description = "Instead, set Local's time and memory on that many times the rows beside those on --rows.")
    private Optional<Integer> growth = Optional.empty();

    @Option(
            names = "--copies",
            split = ",",
            paramLabel = "N",
            description = "For clicks: tables of that many times the rows. Default: 1,10.")
    private List<Integer> copies = List.of(1, 10);

    @Override
    public Integer call() {
        if (rows < 1000 || runs < 1) {
            System.err.println("forager: The benchmark needs at least 1000 rows and one run.");
            return 2;
        }
        Timings timings = new Timings();
        try {
            if (growth.isPresent()) {
                GrowthBenchmarks.measure(rows, growth.get(), timings);
            } else {
                measure(timings);
            }
            Writer out = Terminal.system().out();
            Printer printer = Printer.Format.TABLE.printer(out);
            timings.medians().sendTo(printer);
            printer.finish();
            out.flush();
            return 0;
        } catch (Failure | IOException e) {
            System.err.println("forager: " + Failure.from(e).getMessage());
            return 1;
        }
    }

    private void measure(Timings timings) throws IOException {
        try (BenchData data = new BenchData(rows, heap)) {
            Runtime.getRuntime().addShutdownHook(new Thread(data::close));
            for (Part part : only.isEmpty()
                    ? Stream.of(Part.values()).filter(BenchCommand::canRun).toList()
                    : only) {
                BenchData.Step round = switch (part) {
                    case EXPLORE -> new ExploreBenchmarks(data, timings)::onHive;
                    case CLICKS -> () -> new ExploreBenchmarks(data, timings).clicks(copies);
                    case OVERVIEW -> new OverviewBenchmarks(data, timings)::overview;
                    case SAMPLE -> new SampleBenchmarks(data, timings)::sample;
                    case FETCH -> new TransferBenchmarks(data, timings)::fetch;
                    case UPLOAD -> new UploadBenchmarks(data, timings)::upload;
                    case LOAD -> new TransferBenchmarks(data, timings)::load;
                    case IMPORT -> new TransferBenchmarks(data, timings)::importing;
                    case LAUNCH -> new WindowBenchmarks(data, timings)::launch;
                    case WINDOW -> new WindowBenchmarks(data, timings)::use;
                };
                // The window's part does all the other work again, and its figures are the worst of thousands.
                for (int run = 0; run < (part == Part.WINDOW || part == Part.CLICKS ? 1 : runs); run++) {
                    round.run();
                }
            }
        }
    }

    private static boolean canRun(Part part) {
        boolean can = switch (part) {
            case UPLOAD ->
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, "rclone")));
            case CLICKS, LAUNCH, WINDOW ->
                System.getenv("DISPLAY") != null
                        || !System.getProperty("os.name").equals("Linux");
            default -> true;
        };
        if (!can) {
            System.err.println("Leaving out " + part.name().toLowerCase(Locale.ROOT) + ", which needs "
                    + (part == Part.UPLOAD ? "rclone" : "a display"));
        }
        return can;
    }
}
