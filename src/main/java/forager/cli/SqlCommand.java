package forager.cli;

import forager.export.Export;
import forager.job.BadRequest;
import forager.script.Dialect;
import forager.script.Script;
import forager.script.ScriptRun;
import forager.script.Variables;
import forager.warehouse.Conversation;
import forager.warehouse.Session;
import forager.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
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

    private boolean printed;

    @Override
    void run(Run run) throws IOException {
        if (text.isPresent() == file.isPresent()) {
            throw new BadRequest("Give either -e TEXT or -f FILE.");
        }
        out.ifPresent(Export::formatOf);
        Warehouse warehouse = warehouse(run);
        ScriptRun script = ScriptRun.prepare(
                file.isPresent() ? Script.read(file.get()) : text.orElseThrow(),
                warehouse.dialect(),
                new Variables(hivevars, hiveconfs));
        try (Conversation conversation = warehouse.converse();
                Session session = conversation.open(run.progress())) {
            if (warehouse.dialect() == Dialect.HIVE) {
                hiveconfs.entrySet().stream()
                        .filter(setting -> setting.getKey().contains("."))
                        .forEach(setting -> session.execute("SET " + setting));
            }
            script.run(run.progress(), (sql, last) -> {
                Export.Source rows = sink -> session.run(sql, sink);
                if (out.isPresent() && last) {
                    run.save(rows, out.get());
                } else {
                    printed |= run.print(printed ? "\n" : "", rows);
                }
            });
        }
    }
}
