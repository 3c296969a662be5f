package forager.cli;

import forager.core.data.RowSource;
import forager.core.job.BadRequest;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.feature.transform.Transform;
import forager.feature.transform.Transformer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "transform",
        description = "Run a Python 3 script over a table's or a query's rows, as Hive's TRANSFORM does.",
        footer = "%nExample: forager transform great_circle.py demo.trip --try")
final class TransformCommand extends JobCommand {
    @Parameters(
            index = "0",
            paramLabel = "SCRIPT",
            description = "Reads rows on stdin and prints rows, their fields separated by tabs.")
    private Path script = Path.of("");

    @Parameters(index = "1", paramLabel = "DB.TABLE|QUERY", description = "Where the rows come from.")
    private String source = "";

    @Option(
            names = "--input",
            paramLabel = "A,B",
            description = "The columns to feed it. Default: its \"# input:\" comment, or else all.")
    private Optional<String> inputs = Optional.empty();

    @Option(
            names = "--output",
            paramLabel = "'A TYPE, B TYPE'",
            description = "The columns that it prints. Default: its \"# output:\" comment.")
    private Optional<String> outputs = Optional.empty();

    @Option(
            names = "--try",
            description = "Run it on this computer, over the first " + Transformer.TRIED_ROWS + " rows.")
    private boolean trial;

    @Option(names = "--table", paramLabel = "DB.T", description = "Write the rows to this table.")
    private Optional<String> table = Optional.empty();

    @Option(
            names = "--python",
            paramLabel = "COMMAND",
            description = "Python 3 on this computer. Default: python3, or python on Windows.")
    private String python = Transform.PYTHON;

    @Option(
            names = "--cluster-python",
            paramLabel = "COMMAND",
            description = "Python 3 on the cluster's nodes. Default: python3.")
    private String clusterPython = Transform.CLUSTER_PYTHON;

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private StagingOptions staging = new StagingOptions();

    @Override
    void run(CommandContext context) throws IOException {
        boolean saved = output.isGiven();
        if (Stream.of(trial, table.isPresent(), saved).filter(given -> given).count() > 1) {
            throw new BadRequest("Give only one of --try, --table, --out and --keep-locally.");
        }
        Transform.Declared declared = Transform.Declared.in(script);
        String fed = inputs.orElse(declared.inputs());
        Transform transform =
                Transform.of(source, fed, script, outputs.orElse(declared.outputs()), python, clusterPython);
        Transformer transformer =
                context.workbench().transformer(connection(context), () -> staging.applyTo(storage(context)));
        RowSource rows = sink -> transformer.run(transform, context.progress(), (session, query) -> {
            session.run(query, sink);
            return true;
        });
        if (trial) {
            Transformer.Trial tried = transformer.tryOut(transform, Transformer.TRIAL_TIME, context.progress());
            tried.messages().lines().forEach(context::say);
            context.print(tried.rows());
            context.say("This was a trial, over the first "
                    + Quantities.count(tried.fed().lines().count(), "row") + "."
                    + (tried.rows().cutOff() ? " Its output is cut off." : ""));
        } else if (table.isPresent()) {
            TableName target = TableName.parse(table.get());
            context.saved(transformer.write(transform, target, output.consent(context), context.progress()), target);
        } else if (saved) {
            output.saver(
                            context,
                            () -> storage(context),
                            OutputOptions.Work.reading(List.of(script), warehouse(context), source))
                    .orElseThrow()
                    .save(rows);
        } else {
            context.print("", rows);
        }
    }
}
