package forager.cli;

import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.feature.pack.Fragments;
import forager.feature.profile.ColumnProfile;
import forager.feature.profile.ProfileScope;
import forager.feature.profile.Profiler;
import forager.feature.profile.RowBreakdown;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "profile",
        description = "Describe each column of a table in two scans, or count its rows by partition, month or class.",
        footer = "%nExample: forager profile nyctaxidb.fare --partition month=1 --classes tip_amount --edges 0,5,10,20")
final class ProfileCommand extends JobCommand {
    @Parameters(paramLabel = "DB.TABLE", description = "A table or a view.")
    private String table = "";

    @Option(names = "--partition", paramLabel = "k=v", description = "Only this partition. Repeat it for more.")
    private List<String> partitions = new ArrayList<>();

    @Option(names = "--columns", split = ",", paramLabel = "NAME", description = "Only these columns.")
    private List<String> columns = new ArrayList<>();

    @Option(names = "--per-partition", description = "Instead, count the rows of each partition.")
    private boolean perPartition;

    @Option(
            names = "--per-month",
            paramLabel = "COLUMN",
            description = "Instead, count the rows of each month of a date column.")
    private Optional<String> perMonth = Optional.empty();

    @Option(
            names = "--classes",
            paramLabel = "COLUMN",
            description = "Instead, count a number column's values between --edges.")
    private Optional<String> classes = Optional.empty();

    @Option(names = "--edges", paramLabel = "A,B,…", description = "A value on an edge belongs to the class below it.")
    private Optional<String> edges = Optional.empty();

    @Override
    void run(CommandContext context) throws IOException {
        TableName name = TableName.parse(table);
        if (Stream.of(perPartition, perMonth.isPresent(), classes.isPresent(), !columns.isEmpty())
                                .filter(given -> given)
                                .count()
                        > 1
                || classes.isPresent() != edges.isPresent()) {
            throw new BadRequest(
                    "Give at most one of --columns, --per-partition, --per-month, and --classes with --edges.");
        }
        List<BigDecimal> bounds = edges.map(RowBreakdown::parseEdges).orElse(List.of());
        Fragments fragments = context.workbench().packs().commonFragments();
        try (Session session = warehouse(context).open(context.progress())) {
            ProfileScope scope = ProfileScope.of(session.catalog(), name, partitions);
            if (perPartition) {
                context.print(RowBreakdown.perPartition(session, scope).result());
            } else if (perMonth.isPresent()) {
                context.print(RowBreakdown.perMonth(session, fragments, scope, perMonth.get())
                        .result());
            } else if (classes.isPresent()) {
                context.print(RowBreakdown.classes(session, fragments, scope, classes.get(), bounds)
                        .result());
            } else {
                context.print(ColumnProfile.asResult(
                        new Profiler(session, fragments, context.progress()).profile(scope, columns)));
            }
        }
    }
}
