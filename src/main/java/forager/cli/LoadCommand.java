package forager.cli;

import forager.feature.load.LoadReport;
import forager.feature.pack.Pack;
import forager.files.ReadOptions;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

    @Option(names = "--replace", description = "Rewrite these files' partitions, whatever they hold.")
    private boolean replace;

    @Mixin
    private ReadingOptions reading = new ReadingOptions();

    @Mixin
    private StagingOptions staging = new StagingOptions();

    @Override
    void run(CommandContext context) throws IOException {
        Pack pack = context.workbench().packs().get(packName);
        String database = pack.signature().onlyDatabase().bind(parameters).database();
        ReadOptions options = reading.get();
        LoadReport report = context.workbench()
                .loader(connection(context), () -> staging.applyTo(storage(context)))
                .load(pack, folder, database, options, context.consent(replace), context.progress());
        context.print(report.asResult());
        context.say(report.summary());
        report.notes().stream().map(OptionHints::addTo).forEach(context::say);
    }
}
