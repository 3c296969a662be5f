package forager.cli;

import forager.export.Export;
import forager.job.BadRequest;
import forager.job.Quantities;
import forager.pack.Arguments;
import forager.pack.Pack;
import forager.pack.Packs;
import forager.sample.Draw;
import forager.sample.SampleReport;
import forager.sample.Sampler;
import forager.script.Dialect;
import forager.script.TableName;
import forager.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "downsample",
        description = "Draw a repeatable sample of a pack's data, or of any table, into a table.",
        footer = "%nExample: forager downsample taxi --fraction 0.01 --seed 1 --out sample.parquet")
final class DownsampleCommand extends JobCommand {
    @Parameters(paramLabel = "PACK|DB.TABLE", description = "What to sample.")
    private String source = "";

    @Option(names = "--param", paramLabel = "k=v", description = "A parameter of the pack.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(names = "--fraction", paramLabel = "F", description = "Above 0 and at most 1. Default: 0.01.")
    private String fraction = "0.01";

    @Option(names = "--seed", paramLabel = "N", description = "The same seed draws the same rows. Default: 1.")
    private String seed = "1";

    @Option(
            names = "--table",
            paramLabel = "DB.T",
            description = "Default: the pack's sample table, or DB.TABLE_sample.")
    private Optional<String> table = Optional.empty();

    @Option(names = "--out", paramLabel = "FILE", description = "Also save the sample as .csv, .json or .parquet.")
    private Optional<Path> out = Optional.empty();

    @Option(names = "--keep-locally", description = "Also copy the sample from the cluster to Local.")
    private boolean keepLocally;

    @Option(names = "--replace", description = "Replace a different sample of the same name.")
    private boolean replace;

    @Override
    void run(Run run) throws IOException {
        Draw draw = Draw.parse(fraction, seed);
        out.ifPresent(Export::formatOf);
        Warehouse warehouse = warehouse(run);
        SampleReport report = sample(run, new Sampler(warehouse), draw, table.map(TableName::parse));
        run.print(report.asResult());
        run.say(report.summary());
        if (out.isPresent()) {
            long rows =
                    run.workbench().export().table(warehouse, report.table(), report.rows(), out.get(), run.progress());
            run.say("Saved " + Quantities.count(rows, "row") + " to " + out.get());
        }
        if (keepLocally && warehouse.dialect() == Dialect.HIVE) {
            run.workbench().localCopy().copy(warehouse, report, run.consent(replace), run.progress());
            run.say("Copied to " + report.table() + " on Local.");
        }
    }

    private SampleReport sample(Run run, Sampler sampler, Draw draw, Optional<TableName> target) {
        Packs packs = run.workbench().packs();
        if (source.contains(".")) {
            if (!parameters.isEmpty()) {
                throw new BadRequest("--param is for packs. A table takes none.");
            }
            TableName name = TableName.parse(source);
            return sampler.sampleTable(
                    name,
                    packs.commonFragments(),
                    draw,
                    target.orElse(Sampler.defaultTable(name)),
                    run.consent(replace),
                    run.progress());
        }
        Pack pack = packs.get(source);
        Arguments arguments = pack.sampleRecipe().signature().bind(parameters);
        return sampler.samplePack(
                pack,
                arguments,
                draw,
                target.orElse(Sampler.defaultTable(pack, arguments)),
                run.consent(replace),
                run.progress());
    }
}
