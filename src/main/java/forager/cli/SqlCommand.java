package forager.cli;

import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.core.sql.Script;
import forager.core.sql.ScriptRun;
import forager.core.sql.SqlStatement;
import forager.core.sql.StatementKind;
import forager.core.sql.Variables;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.engine.Warehouse;
import forager.engine.duckdb.OpenedFiles;
import forager.present.export.OutputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sql",
        description = "Run SQL as written: HiveQL on a cluster, DuckDB SQL on Local. Stops at the first error.",
        footer = "%nExample: forager sql -e 'SELECT * FROM demo.trip LIMIT 10' --format csv")
final class SqlCommand extends JobCommand {

    @Option(names = "-e", paramLabel = "TEXT", description = "The statements.")
    private Optional<String> text = Optional.empty();

    @Option(names = "-f", paramLabel = "FILE", description = "A script.")
    private Optional<Path> file = Optional.empty();

    @Mixin
    private VariableOptions variables = new VariableOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            description = "Print at most this many rows of each result, and say if there were more.")
    private Optional<Long> limit = Optional.empty();

    @Mixin
    private OutputOptions output = new OutputOptions();

    private boolean printed;

    @Override
    void run(CommandContext context) throws IOException {
        if (text.isPresent() == file.isPresent()) {
            throw new BadRequest("Give either -e TEXT or -f FILE.");
        }
        if (limit.filter(rows -> rows < 0).isPresent()) {
            throw new BadRequest("--limit cannot be negative.");
        }

        Warehouse warehouse = warehouse(context);

        ScriptRun script = ScriptRun.prepare(
                new ScriptRun.Source(file.isPresent() ? Script.read(file.get()) : text.orElseThrow(), file),
                warehouse.dialect(),
                new Variables(
                        variables.values(), name -> "Give it one with --" + name.replaceFirst(":", " ") + "=VALUE."));
        List<String> statements = script.statements();
        if (output.isGiven()
                && SqlStatement.of(statements.get(statements.size() - 1), warehouse.dialect())
                        .cannotGiveRows()) {
            throw new Failure(
                    "The last statement has no rows to save, so nothing was run. End the script with a query.");
        }
        boolean writes = statements.stream()
                .anyMatch(sql -> SqlStatement.of(sql, warehouse.dialect()).kind() == StatementKind.WRITE);
        Optional<OutputOptions.Saver> saver = output.saver(
                context,
                () -> storage(context),
                new OutputOptions.Work(file.stream().toList(), warehouse, statements, writes));
        try (UserSession userSession = warehouse.userSession();
                Session session = userSession.open(context.progress())) {
            Optional<Path> watched = warehouse.can(Capability.LOCAL_FILES) ? output.replacedFile() : Optional.empty();
            watched.ifPresent(any -> OpenedFiles.startLogging(session));
            script.run(session, context.progress(), (sql, number) -> {
                RowSource rows = sink -> session.run(sql, sink);
                if (number == statements.size() && saver.isPresent()) {
                    saver.get().save(sink -> {
                        rows.sendTo(sink);
                        // The script's text shows most of the files that it reads. Only DuckDB knows them all.
                        if (watched.isPresent()) {
                            OutputFile.requireNotAmong(watched.get(), OpenedFiles.of(session), output.consent(context));
                        }
                    });
                } else {
                    print(context, rows);
                }
            });
        }
    }

    private void print(CommandContext context, RowSource rows) throws IOException {
        long most = limit.orElse(Long.MAX_VALUE);
        AtomicLong seen = new AtomicLong();
        printed |= context.print(
                printed ? "\n" : "",
                sink -> rows.sendTo(
                        RowSink.of(sink::start, row -> seen.incrementAndGet() <= most && sink.accept(row))));
        if (seen.get() > most) {
            context.say("Cut off: these are the first " + Quantities.count(most, "row") + ", and there are more.");
        }
    }
}
