package forager.cli;

import static java.util.stream.Collectors.joining;

import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import forager.feature.learn.Evaluation;
import forager.feature.learn.ModelCard;
import forager.feature.learn.ModelExport;
import forager.feature.learn.ModelFile;
import forager.feature.learn.ModelStore;
import forager.present.export.Printer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "models",
        description = "List the kept runs, print one model's report, or export it.",
        footer = "%nExample: forager models tipped.model --export tipped.hql --table nyctaxidb.joined")
final class ModelsCommand extends JobCommand {
    @Parameters(
            arity = "0..1",
            paramLabel = "MODEL",
            description = "A model's file, or a run's id. Leave it out to list the runs.")
    private Optional<String> name = Optional.empty();

    @Option(
            names = "--export",
            paramLabel = "FILE",
            description = "A linear model as .hql or .onnx; trees as XGBoost's .json or .ubj.")
    private Optional<Path> export = Optional.empty();

    @Option(
            names = "--table",
            paramLabel = "DB.T",
            description = "The table that the HiveQL scores. Default: the one it was trained on.")
    private Optional<String> table = Optional.empty();

    @Option(names = "--replace", description = "Replace a file that is no earlier export.")
    private boolean replace;

    @Override
    void run(CommandContext context) throws IOException {
        ModelStore models = context.workbench().models();
        if (name.isEmpty()) {
            if (export.isPresent()) {
                throw new BadRequest("Name the model to export.");
            }
            context.print(ModelCard.asResult(
                    models.all().stream().map(ModelFile::card).toList()));
            return;
        }
        ModelFile model = models.find(name.get());
        if (export.isEmpty()) {
            report(context, model.card());
            return;
        }
        TableName scored = TableName.parse(table.orElse(model.card().request().table()));
        ModelExport.save(
                        model,
                        export.get(),
                        scored,
                        context.workbench().packs().commonFragments(),
                        context.consent(replace))
                .forEach(file -> context.say("Saved " + file));
    }

    static void report(CommandContext context, ModelCard card) throws IOException {
        if (context.format() == Printer.Format.JSON) {
            context.progressPrinter().hideStatus();
            context.terminal().out().write(card.toJson() + "\n");
        } else {
            context.print(card.scores());
        }
        context.say(card.rows());
        card.latestInWords().ifPresent(context::say);
        card.evaluation().notes().forEach(context::say);
        context.say("Features, the most important first: "
                + card.evaluation().importance().stream()
                        .map(Evaluation.Importance::column)
                        .collect(joining(", ")) + ".");
        card.leftOutInWords().forEach(context::say);
        for (Evaluation.Leak leak : card.evaluation().leaks()) {
            context.say(leak.message() + " Add --exclude " + leak.column()
                    + (leak.openValue().isEmpty() ? "" : ", or --only " + leak.openRows()) + ".");
        }
    }
}
