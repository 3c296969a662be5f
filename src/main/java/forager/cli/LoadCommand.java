package forager.cli;

import forager.ingest.LoadReport;
import forager.ingest.ReadOptions;
import forager.pack.Pack;
import forager.storage.BlobPath;
import forager.storage.Storage;
import forager.storage.StorageEntry;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "load",
        description = "Load a folder of raw files into a pack's tables.",
        footer = "%nExample: forager load taxi ~/taxi --connection prod --param database=nyctaxidb")
final class LoadCommand extends JobCommand {
    @Parameters(index = "0", paramLabel = "PACK", description = "Such as taxi.")
    private String packName = "";

    @Parameters(
            index = "1",
            paramLabel = "FOLDER",
            description =
                    "The files: plain, gzipped or zipped. Or an address that the cluster sees, such as wasbs://… or hdfs://…")
    private String folder = "";

    @Option(names = "--param", paramLabel = "k=v", description = "database=NAME loads into that database.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--replace", description = "Replace partitions that were loaded from other files.")
    private boolean replace;

    @Option(names = "--set-aside", description = "Keep broken rows in a file, and load the rest.")
    private boolean setAside;

    @Option(names = "--date-order", paramLabel = "day-first|month-first", description = "For dates such as 01/02/2013.")
    private String dateOrder = "auto";

    @Option(names = "--encoding", paramLabel = "utf-8|utf-16|latin-1", description = "Default: utf-8.")
    private ReadOptions.Encoding encoding = ReadOptions.Encoding.UTF_8;

    @Option(
            names = "--container",
            paramLabel = "CONTAINER/PREFIX",
            description = "Where a cluster's tables keep their files. Default: the storage entry's, or else forager.")
    private Optional<String> container = Optional.empty();

    @Option(
            names = "--cluster-address",
            paramLabel = "URI",
            description = "The container as the cluster addresses it, if not by wasbs.")
    private Optional<String> clusterAddress = Optional.empty();

    @Override
    void run(Run run) throws IOException {
        Pack pack = run.workbench().packs().get(packName);
        String database = pack.signature().onlyDatabase().bind(parameters).database();
        ReadOptions options = new ReadOptions(setAside, ReadOptions.DateOrder.parse(dateOrder), encoding);
        LoadReport report = run.workbench()
                .loader(connection(run), () -> relocated(storage(run)))
                .load(pack, folder, database, options, run.consent(replace), run.progress());
        run.print(report.asResult());
        run.say(report.summary());
        report.notes().forEach(run::say);
    }

    private Storage relocated(Storage storage) {
        StorageEntry entry = storage.entry();
        BlobPath root = container.map(BlobPath::parse).orElse(entry.root());
        String address =
                clusterAddress.orElse(root.container().equals(entry.container()) ? entry.clusterAddress() : "");
        return new Storage(
                StorageEntry.of(entry.name(), entry.account(), root.container(), root.name(), address),
                storage.store());
    }
}
