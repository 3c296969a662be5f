package forager.cli;

import forager.core.sql.TableName;
import forager.feature.optimize.Optimizer;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "optimize",
        description = "Make a checked, columnar copy of a cluster's table. The table stays as it is.",
        footer = "%nExample: forager optimize nyctaxidb.trip --connection sandbox")
final class OptimizeCommand extends JobCommand {
    @Parameters(paramLabel = "DB.TABLE", description = "The table to copy.")
    private String source = "";

    @Option(
            names = "--table",
            paramLabel = "DB.T",
            description = "The copy. Default: the same name in the database DB_orc.")
    private Optional<String> table = Optional.empty();

    @Option(names = "--dry-run", description = "Say what would be read, and read nothing.")
    private boolean dryRun;

    @Option(names = "--replace", description = "Replace an earlier copy.")
    private boolean replace;

    @Override
    void run(CommandContext context) {
        TableName name = TableName.parse(source);
        Optional<TableName> chosen = table.map(TableName::parse);
        Optimizer optimizer = new Optimizer(warehouse(context));
        Optimizer.CopyPlan order = optimizer.describe(name, context.progress());
        context.say(order.whatIsRead());
        if (!dryRun) {
            TableName target = chosen.orElse(order.defaultTable(warehouse(context)));
            context.saved(optimizer.copy(order, target, context.consent(replace), context.progress()), target);
        }
    }
}
