package forager.cli;

import forager.core.data.RowSource;
import forager.feature.learn.Scoring;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "predict",
        description = "Add a model's prediction to each row of a table or a file.",
        footer = "%nExample: forager predict returns.model orders.csv --out scored.csv")
final class PredictCommand extends JobCommand {
    @Parameters(index = "0", paramLabel = "MODEL", description = "A model's file, or a run's id.")
    private String model = "";

    @Parameters(
            index = "1",
            paramLabel = "DB.TABLE|FILE",
            description = "A table; or a file or folder that import can read.")
    private String source = "";

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Mixin
    private ReadingOptions files = new ReadingOptions();

    @Override
    void run(CommandContext context) throws IOException {
        Optional<OutputOptions.Saver> saver = output.saver(
                context,
                () -> storage(context),
                OutputOptions.Work.reading(List.of(Path.of(model), Path.of(source)), warehouse(context), source));
        Scoring scoring = new Scoring(context.workbench().models().find(model), context.progress());
        RowSource rows =
                scoring.of(source, warehouse(context), context.workbench().home(), files.get());
        if (saver.isPresent()) {
            saver.get().save(rows);
        } else {
            context.print("", rows);
        }
    }
}
