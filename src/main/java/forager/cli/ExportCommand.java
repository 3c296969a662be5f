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
    void run(CommandContext context) throws IOException {
        TableName name = TableName.parse(table);
        Optional<Destination> destination = output.destination(
                context,
                () -> storage(context),
                OutputOptions.Work.reading(List.of(), warehouse(context), name.toString()));
        if (destination.isPresent()) {
            context.saved(
                    context.workbench().export().table(warehouse(context), name, destination.get(), context.progress()),
                    destination.get());
            return;
        }
        TableName copy =
                output.localTable().orElseThrow(() -> new BadRequest("Give --out FILE or --keep-locally DB.T."));
        context.saved(
                context.workbench()
                        .localCopy()
                        .table(warehouse(context), name, copy, output.consent(context), context.progress()),
                copy + " on Local");
    }
}
