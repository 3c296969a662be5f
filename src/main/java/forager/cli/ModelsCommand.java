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
    void run(CommandContext run) throws IOException {
        ModelStore runs = run.workbench().runs();
        if (name.isEmpty()) {
            if (export.isPresent()) {
                throw new BadRequest("Name the model to export.");
            }
            run.print(
                    ModelCard.asResult(runs.all().stream().map(ModelFile::card).toList()));
            return;
        }
        ModelFile model = runs.find(name.get());
        if (export.isEmpty()) {
            report(run, model.card());
            return;
        }
        TableName scored = TableName.parse(table.orElse(model.card().request().table()));
        ModelExport.save(model, export.get(), scored, run.workbench().packs().commonFragments(), run.consent(replace))
                .forEach(file -> run.say("Saved " + file));
    }

    static void report(CommandContext run, ModelCard card) throws IOException {
        if (run.format() == Printer.Format.JSON) {
            run.reporter().giveWay();
            run.terminal().out().write(card.toJson() + "\n");
        } else {
            run.print(card.scores());
        }
        run.say(card.rows());
        card.latestInWords().ifPresent(run::say);
        card.evaluation().notes().forEach(run::say);
        run.say("Features, the most important first: "
                + card.evaluation().importance().stream()
                        .map(Evaluation.Importance::column)
                        .collect(joining(", ")) + ".");
        card.leftOutInWords().forEach(run::say);
        for (Evaluation.Leak leak : card.evaluation().leaks()) {
            run.say(leak.message() + " Add --exclude " + leak.column()
                    + (leak.openValue().isEmpty() ? "" : ", or --only " + leak.openRows()) + ".");
        }
    }
}
