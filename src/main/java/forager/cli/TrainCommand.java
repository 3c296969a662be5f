package forager.cli;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import forager.engine.MissingTableException;
import forager.feature.learn.Learner;
import forager.feature.learn.ModelFile;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.Pack;
import forager.feature.pack.TaskKind;
import forager.feature.sample.Sampler;
import forager.present.export.FileKind;
import forager.present.export.OutputFile;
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
        name = "train",
        description = "Train a model on a table or on a pack's sample, and print how it does on held-out rows.",
        footer =
                "%nExample: forager train shop.orders --target returned --task binary --exclude refund --out returns.model")
final class TrainCommand extends JobCommand {
    @Parameters(paramLabel = "DB.TABLE|PACK/TASK", description = "A table, or a task such as taxi/tipped.")
    private String source = "";

    @Option(names = "--target", paramLabel = "COLUMN", description = "What to predict.")
    private Optional<String> target = Optional.empty();

    @Option(
            names = "--task",
            paramLabel = "binary|multiclass|regression",
            description = "Two classes, several, or a number.")
    private Optional<TaskKind> task = Optional.empty();

    @Option(names = "--learner", paramLabel = "trees|linear", description = "Default: trees.")
    private Learner learner = Learner.TREES;

    @Option(
            names = "--exclude",
            split = ",",
            paramLabel = "COLUMN",
            description = "Columns that are not to be features.")
    private List<String> exclude = new ArrayList<>();

    @Option(names = "--only", paramLabel = "COLUMN=VALUE", description = "Learn from these rows alone.")
    private String only = "";

    @Option(names = "--seed", paramLabel = "N", description = "Chooses the held-out rows. Default: 1.")
    private long seed = 1;

    @Option(
            names = "--param",
            paramLabel = "k=v",
            description = "For a pack's task: database=NAME is where its sample is.")
    private Map<String, String> parameters = new LinkedHashMap<>();

    @Option(
            names = "--table",
            paramLabel = "DB.T",
            description = "For a pack's task: its sample, if that has another name.")
    private Optional<String> sample = Optional.empty();

    @Option(
            names = "--out",
            paramLabel = "MODEL",
            description = "Save the model here. It is kept among the runs anyway.")
    private Optional<Path> out = Optional.empty();

    @Option(names = "--replace", description = "Replace a file that is no model.")
    private boolean replace;

    @Override
    void run(CommandContext context) throws IOException {
        TrainRequest request = request(context)
                .without(exclude.stream().filter(name -> !name.isBlank()).toList())
                .withOnly(only)
                .seeded(seed);
        if (out.isPresent()) {
            OutputFile.check(out.get(), FileKind.MODEL, List.of(), context.consent(replace));
        }
        ModelFile model;
        try {
            model = context.workbench().trainer(connection(context)).train(request, context.progress());
        } catch (MissingTableException e) {
            String advice = " Draw the sample first: forager downsample " + source.replaceFirst("/.*", "");
            throw source.contains("/") ? new Failure(e.getMessage() + advice, e) : e;
        }
        if (out.isPresent()) {
            model.copyTo(out.get());
        }
        ModelsCommand.report(context, model.card());
        context.say("Kept as the run " + model.card().id()
                + out.map(file -> ", and saved to " + file).orElse("."));
    }

    private TrainRequest request(CommandContext context) {
        String[] names = source.split("/", 2);
        if (names.length == 1) {
            if (target.isEmpty() || task.isEmpty() || !parameters.isEmpty() || sample.isPresent()) {
                throw new BadRequest(
                        "A table takes --target and --task, and neither --param nor --table. A pack's task is written like taxi/tipped.");
            }
            return new TrainRequest(
                    TableName.parse(source).toString(), target.get(), task.get(), learner, List.of(), "", seed);
        }
        if (target.isPresent() || task.isPresent()) {
            throw new BadRequest("A pack's task has its own --target and --task.");
        }
        Pack pack = context.workbench().packs().get(names[0]);
        TableName usual = new Sampler(warehouse(context))
                .defaultTable(
                        pack,
                        pack.sampleRecipe()
                                .signature()
                                .onlyDatabase()
                                .bind(parameters)
                                .database());
        return TrainRequest.of(pack.task(names[1]), sample.map(TableName::parse).orElse(usual), learner);
    }
}
