package forager.cli;

import forager.export.Export;
import forager.job.BadRequest;
import forager.job.Failure;
import forager.script.Dialect;
import forager.script.Script;
import forager.script.Variables;
import forager.warehouse.Session;
import forager.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Command;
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

    @Option(names = "--hivevar", paramLabel = "k=v", description = "A value for $${k} and $${hivevar:k}.")
    private Map<String, String> hivevars = new LinkedHashMap<>();

    @Option(
            names = "--hiveconf",
            paramLabel = "k=v",
            description = "A value for $${hiveconf:k}. A name with a dot is also set on the server.")
    private Map<String, String> hiveconfs = new LinkedHashMap<>();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Save the last statement's rows as .csv, .json or .parquet.")
    private Optional<Path> out = Optional.empty();

    @Override
    void run(Run run) throws IOException {
        if (text.isPresent() == file.isPresent()) {
            throw new BadRequest("Give either -e TEXT or -f FILE.");
        }
        out.ifPresent(Export::formatOf);
        Warehouse warehouse = warehouse(run);
        List<Script.Statement> statements = statements(warehouse.dialect());
        try (Session session = warehouse.openForScript(run.progress())) {
            if (warehouse.dialect() == Dialect.HIVE) {
                hiveconfs.entrySet().stream()
                        .filter(setting -> setting.getKey().contains("."))
                        .forEach(setting -> session.execute("SET " + setting));
            }
            boolean printed = false;
            for (int i = 0; i < statements.size(); i++) {
                Script.Statement statement = statements.get(i);
                Export.Source rows = sink -> session.run(statement.sql(), sink);
                if (statements.size() > 1) {
                    run.progress().step("Statement " + (i + 1) + " of " + statements.size());
                }
                try {
                    if (out.isPresent() && i == statements.size() - 1) {
                        run.save(rows, out.get());
                    } else {
                        printed |= run.print(printed ? "\n" : "", rows);
                    }
                } catch (Failure e) {
                    throw statements.size() == 1
                            ? e
                            : new Failure("In the statement on line " + statement.line() + ": " + e.getMessage(), e);
                }
            }
        }
    }

    /** All are resolved first, so that an undefined variable stops the script before any of it runs. */
    private List<Script.Statement> statements(Dialect dialect) throws IOException {
        Variables variables = new Variables(hivevars, hiveconfs);
        List<Script.Statement> resolved = new ArrayList<>();
        for (Script.Statement statement :
                Script.split(file.isPresent() ? Script.read(file.get()) : text.orElseThrow(), dialect)) {
            String sql = variables.replaceIn(statement.sql());
            variables.learnFrom(sql);
            if (dialect == Dialect.HIVE || !sql.matches("(?is)set\\s+hive(var|conf):.*")) {
                resolved.add(new Script.Statement(sql, statement.line()));
            }
        }
        if (resolved.isEmpty()) {
            throw new BadRequest("There is no statement to run.");
        }
        return resolved;
    }
}
