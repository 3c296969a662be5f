package forager.cli;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import forager.engine.NotWritableException;
import forager.engine.Warehouse;
import forager.feature.pack.Arguments;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.sample.Draw;
import forager.feature.sample.Sample;
import forager.feature.sample.SampleDesign;
import forager.feature.sample.SampleReport;
import forager.feature.sample.SampleStream;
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
            description =
                    "Default: the pack's sample table, or TABLE_sample, beside the source or in the --write-database.")
    private Optional<String> table = Optional.empty();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Also save the sample as " + FileFormat.EXTENSIONS
                    + ". If you may not create its default table, only save it.")
    private Optional<Path> out = Optional.empty();

    @Option(
            names = "--keep-locally",
            description =
                    "Also copy the sample from the cluster to Local. If you may not create its default table, keep it there only.")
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
        Chosen chosen = choose(context, new Sampler(warehouse), design);
        TableName target = table.map(TableName::parse).orElse(chosen.defaultTable());
        SampleReport report;
        try {
            report = new Sampler(warehouse).draw(chosen.sample(), target, context.consent(replace), context.progress());
        } catch (NotWritableException e) {
            if (table.isPresent() || (file.isEmpty() && !keepLocally)) {
                throw new Failure(
                                e.getMessage()
                                        + " Or name no table, and save the sample as a file, or keep it on Local.",
                                e)
                        .withOption("save the sample as a file", "--out")
                        .withOption("keep it on Local", "--keep-locally");
            }
            context.say("You may not create " + target + ", so the sample comes straight to this computer.");
            stream(context, chosen.sample(), target, file);
            return;
        }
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

    private void stream(CommandContext context, Sample sample, TableName name, Optional<Destination> file)
            throws IOException {
        SampleStream stream = context.workbench().sampleStream(connection(context));
        SampleReport report = keepLocally
                ? stream.toLocal(sample, name, context.consent(replace), context.progress())
                : stream.toFile(sample, name, file.orElseThrow(), context.progress());
        context.print(report.shares().orElse(report.asResult()));
        if (keepLocally) {
            context.say("On Local, " + report.summary());
        }
        if (file.isPresent()) {
            context.saved(
                    keepLocally
                            ? context.workbench()
                                    .export()
                                    .table(context.workbench().local(), name, file.get(), context.progress())
                            : report.rows(),
                    file.get());
        }
    }

    private record Chosen(Sample sample, TableName defaultTable) {}

    private Chosen choose(CommandContext context, Sampler sampler, SampleDesign design) {
        Packs packs = context.workbench().packs();
        if (source.contains(".")) {
            if (!parameters.isEmpty()) {
                throw new BadRequest("--param is for packs. A table takes none.");
            }
            TableName name = TableName.parse(source);
            return new Chosen(Sample.ofTable(name, packs.commonFragments(), design), sampler.defaultTable(name));
        }
        if (!design.equals(SampleDesign.of(design.draw()))) {
            throw new BadRequest(
                    "A pack's sample takes only --fraction and --seed. The other ways to draw are for DB.TABLE.");
        }
        Pack pack = packs.get(source);
        Arguments arguments = pack.sampleRecipe().signature().bind(parameters);
        return new Chosen(
                Sample.ofPack(pack, arguments, design.draw()), sampler.defaultTable(pack, arguments.database()));
    }
}
