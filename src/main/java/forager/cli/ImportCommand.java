package forager.cli;

import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import forager.feature.importing.ImportPreview;
import forager.feature.importing.ImportReport;
import forager.feature.importing.ImportRequest;
import forager.feature.importing.Importer;
import forager.files.RawColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Import CSV, TSV, JSON Lines, Parquet or XLSX files into a table, and print its columns.",
        footer = "%nExample: forager import sales.csv --table shop.sales --partition-by year --type zip=string")
final class ImportCommand extends JobCommand {
    @Parameters(arity = "1..*", paramLabel = "PATH", description = "Files of one kind, or folders of them.")
    private List<Path> paths = new ArrayList<>();

    @Option(names = "--table", paramLabel = "DB.T", description = "A missing database is created.")
    private Optional<String> table = Optional.empty();

    @Option(names = "--partition-by", paramLabel = "COLUMN", description = "It becomes the last column.")
    private Optional<String> partitionBy = Optional.empty();

    @Option(names = "--rename", paramLabel = "COLUMN=NAME", description = "Another name for a column.")
    private Map<String, String> names = new LinkedHashMap<>();

    @Option(
            names = "--type",
            paramLabel = "COLUMN=TYPE",
            description =
                    "string, bigint, int, double, decimal(p,s), boolean, date or timestamp; or skip, to leave the column out.")
    private Map<String, String> types = new LinkedHashMap<>();

    @Option(names = "--preview", description = "Print the first rows as they would be imported, and change nothing.")
    private boolean preview;

    @Option(
            names = "--replace",
            description = "Rewrite the table, whatever an earlier import or an edit has left in it.")
    private boolean replace;

    @Mixin
    private ReadingOptions files = new ReadingOptions();

    @Mixin
    private StagingOptions staging = new StagingOptions();

    @Override
    void run(CommandContext context) throws IOException {
        ImportRequest request = new ImportRequest(paths, files.get(), choices(), partitionBy);
        Importer importer = context.workbench().importer(connection(context), () -> staging.applyTo(storage(context)));
        if (preview) {
            ImportPreview seen = importer.preview(request, context.progress());
            if (seen.failure().isPresent()) {
                throw seen.failure().get();
            }
            context.print(seen.rows());
            seen.notes().stream().map(OptionHints::addTo).forEach(context::say);
            return;
        }
        TableName name = TableName.parse(table.orElseThrow(() -> new BadRequest("Name the table with --table DB.T.")));
        ImportReport report = importer.run(request, name, context.consent(replace), context.progress());
        context.print(report.asResult());
        context.say(report.summary());
        report.notes().stream().map(OptionHints::addTo).forEach(context::say);
    }

    /** A column may be named as its header is written. */
    private Map<String, ImportRequest.Choice> choices() {
        Map<String, ImportRequest.Choice> choices = new HashMap<>();
        names.forEach((column, name) -> choices.put(RawColumn.nameOf(column), new ImportRequest.Choice(name, "")));
        types.forEach((column, type) -> choices.merge(
                RawColumn.nameOf(column),
                new ImportRequest.Choice("", type),
                (named, typed) -> new ImportRequest.Choice(named.name(), typed.type())));
        return choices;
    }
}
