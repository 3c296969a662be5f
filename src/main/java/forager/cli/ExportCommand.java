package forager.cli;

import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import forager.present.export.Destination;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Save a whole table as a file or a blob, or copy it to Local with its types.",
        footer = "%nExample: forager export shop.sales --out sales.mltable --to training/2024")
final class ExportCommand extends JobCommand {
    @Parameters(paramLabel = "DB.TABLE", description = "For a query's rows, use sql --out.")
    private String table = "";

    @Mixin
    private OutputOptions output = new OutputOptions();

    @Override
    void run(CommandContext run) throws IOException {
        TableName name = TableName.parse(table);
        Optional<Destination> destination = output.destination(
                run, () -> storage(run), OutputOptions.Work.reading(List.of(), warehouse(run), name.toString()));
        if (destination.isPresent()) {
            run.saved(
                    run.workbench().export().table(warehouse(run), name, destination.get(), run.progress()),
                    destination.get());
            return;
        }
        TableName copy =
                output.localTable().orElseThrow(() -> new BadRequest("Give --out FILE or --keep-locally DB.T."));
        run.saved(
                run.workbench().localCopy().table(warehouse(run), name, copy, output.consent(run), run.progress()),
                copy + " on Local");
    }
}
