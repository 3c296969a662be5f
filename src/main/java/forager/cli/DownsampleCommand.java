package forager.cli;

import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import forager.engine.Warehouse;
import forager.feature.pack.Arguments;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.sample.Draw;
import forager.feature.sample.SampleDesign;
import forager.feature.sample.SampleReport;
import forager.feature.sample.Sampler;
import forager.present.export.Destination;
import forager.present.export.FileFormat;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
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
    private Optional<String> fraction = Optional.empty();

    @Option(names = "--size", paramLabel = "N", description = "For a table: this many rows, in place of a fraction.")
    private Optional<String> size = Optional.empty();

    @Option(
            names = "--key",
            split = ",",
            paramLabel = "COLUMN",
            description = "For a table: rows with the same values here are drawn together.")
    private List<String> keys = new ArrayList<>();

    @Option(
            names = "--stratify",
            paramLabel = "COLUMN",
            description = "For a table: each value of this column gets its share exactly.")
    private Optional<String> stratify = Optional.empty();

    @Option(
            names = "--compare",
            paramLabel = "COLUMN",
            description = "For a table: print this column's shares in the table and the sample.")
    private Optional<String> compare = Optional.empty();

    @Option(names = "--seed", paramLabel = "N", description = "The same seed draws the same rows. Default: 1.")
    private String seed = "1";

    @Option(
            names = "--table",
            paramLabel = "DB.T",
            description = "Default: the pack's sample table, or DB.TABLE_sample.")
    private Optional<String> table = Optional.empty();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Also save the sample as " + FileFormat.EXTENSIONS + ".")
    private Optional<Path> out = Optional.empty();

    @Option(names = "--keep-locally", description = "Also copy the sample from the cluster to Local.")
    private boolean keepLocally;

    @Option(
            names = "--replace",
            description =
                    "Replace another sample of the same name, one that has been changed, or a file that is no earlier output.")
    private boolean replace;

    @Override
    void run(CommandContext context) throws IOException {
        if ((fraction.isPresent() && size.isPresent()) || (stratify.isPresent() && compare.isPresent())) {
            throw new BadRequest("Give --fraction or --size, and --stratify or --compare, but not both of a pair.");
        }
        SampleDesign design = new SampleDesign(
                Draw.parse(fraction.orElse("0.01"), seed),
                size.stream().mapToLong(SampleDesign::parseSize).findFirst(),
                keys,
                stratify.or(() -> compare),
                stratify.isPresent());
        Optional<Destination> file = out.map(Destination::file);
        Warehouse warehouse = warehouse(context);
        if (file.isPresent()) {
            file.get().check(List.of(), List.of(source), warehouse, context.consent(replace), context.progress());
        }
        SampleReport report = sample(context, new Sampler(warehouse), design, table.map(TableName::parse));
        context.print(report.shares().orElse(report.asResult()));
        context.say(report.summary());
        if (file.isPresent()) {
            context.saved(
                    context.workbench().export().table(warehouse, report.table(), file.get(), context.progress()),
                    file.get());
        }
        if (keepLocally && connection(context).isPresent()) {
            context.workbench()
                    .localCopy()
                    .table(warehouse, report.table(), report.table(), context.consent(replace), context.progress());
            context.say("Copied to " + report.table() + " on Local.");
        }
    }

    private SampleReport sample(
            CommandContext context, Sampler sampler, SampleDesign design, Optional<TableName> target) {
        Packs packs = context.workbench().packs();
        if (source.contains(".")) {
            if (!parameters.isEmpty()) {
                throw new BadRequest("--param is for packs. A table takes none.");
            }
            TableName name = TableName.parse(source);
            TableName sample = target.orElse(Sampler.defaultTable(name));
            return sampler.sampleTable(
                    name, packs.commonFragments(), design, sample, context.consent(replace), context.progress());
        }
        if (!design.equals(SampleDesign.of(design.draw()))) {
            throw new BadRequest(
                    "A pack's sample takes only --fraction and --seed. The other ways to draw are for DB.TABLE.");
        }
        Pack pack = packs.get(source);
        Arguments arguments = pack.sampleRecipe().signature().bind(parameters);
        TableName sample = target.orElse(Sampler.defaultTable(pack, arguments));
        return sampler.samplePack(pack, arguments, design.draw(), sample, context.consent(replace), context.progress());
    }
}
