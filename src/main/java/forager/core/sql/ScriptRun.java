package forager.core.sql;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.SecretValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A user's script, split and with its variables replaced, so that an undefined one stops it before any of it runs. What
 * Beeline and {@code hive -f} handle themselves is handled here too.
 */
public final class ScriptRun {
    /** What {@link #explaining} puts before each statement that is not a setting. */
    public static final String EXPLAIN = "EXPLAIN ";

    private static final int DEEPEST_INCLUDE = 10;
    private static final int MAX_WARNINGS = 10;

    private static final int MAX_STATEMENTS = 100_000;
    private static final Pattern QUIT = Pattern.compile("(?i)!q;?|!?(quit|exit);?");
    private static final Pattern INCLUDE = Pattern.compile("(?i)(?:source|!run)\\s+['\"]?(.+?)['\"]?;?");
    private static final Pattern DISPLAY = Pattern.compile(
            "(?is)!(set|outputformat|verbose|brief|nullemptystring|autocommit|close|closeall)\\b.*|set\\s+hive\\.cli\\.[\\w.]+\\s*=.*");

    /** Runs one statement. */
    @FunctionalInterface
    public interface Step {
        /** @param number counted from 1 */
        void run(String sql, int number) throws IOException;
    }

    /** A script's text, and the file that it came from, which the paths in it are relative to. */
    public record Source(String text, Optional<Path> file) {}

    /**
     * @param included the file that it is in, if that is not the script itself
     * @param root where the script itself has it, or includes it
     */
    private record Prepared(
            String sql, int offset, SortedMap<Integer, Integer> growth, Optional<Source> included, int root) {
        static Prepared at(String sql, int offset) {
            return new Prepared(sql, offset, new TreeMap<>(), Optional.empty(), offset);
        }
    }

    private final Source script;
    private final SqlDialect dialect;
    private final Variables variables;
    private final List<Prepared> statements = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<String> settings;
    private boolean ended;
    private boolean connected;

    private ScriptRun(Source script, SqlDialect dialect, Variables variables) {
        this.script = script;
        this.dialect = dialect;
        this.variables = variables;
        this.settings = dialect.has(SqlDialect.Trait.BEELINE_SCRIPTS) ? variables.settings() : List.of();
    }

    public static ScriptRun prepare(Source script, SqlDialect dialect, Variables variables) {
        return prepare(script, 0, script.text().length(), dialect, variables);
    }

    /** A stretch of a script. The variables that the text above it sets are known. */
    public static ScriptRun prepare(Source script, int from, int to, SqlDialect dialect, Variables variables) {
        if (script.text().length() > Script.MAX_BYTES) {
            throw new Failure("A script may have at most " + Quantities.count(Script.MAX_BYTES, "character") + ".");
        }
        ScriptRun run = new ScriptRun(script, dialect, variables);
        Script.split(script.text().substring(0, from), dialect).forEach(run::learnFrom);
        for (Script.Statement statement : Script.split(script.text().substring(from, to), dialect)) {
            run.take(Prepared.at(statement.sql(), from + statement.offset()), 0);
        }
        if (run.statements.isEmpty()) {
            throw new BadRequest("There is no statement to run.");
        }
        run.requireEndedTransaction();
        return run;
    }

    /** Sets the variables that the statement would set, without running it. */
    private void learnFrom(Script.Statement above) {
        if (above.sql().matches("(?is)(set|source|!run)\\s.*")) {
            try {
                new ScriptRun(script, dialect, variables).take(Prepared.at(above.sql(), above.offset()), 0);
            } catch (ScriptFailure notToBeRun) {
                // A variable that it would have set is reported where it is needed.
            }
        }
    }

    /** Local's session ends with the run, which would undo an open transaction without a word. */
    private void requireEndedTransaction() {
        Prepared open = null;
        for (Prepared each : dialect.has(SqlDialect.Trait.TRANSACTIONS) ? statements : List.<Prepared>of()) {
            SqlStatement statement = SqlStatement.of(each.sql(), dialect);
            open = statement.beginsTransaction() ? each : statement.endsTransaction() ? null : open;
        }
        if (open != null) {
            String advice = "Run it together with its COMMIT or ROLLBACK. Nothing was run.";
            throw failureAt(
                    open, OptionalInt.empty(), new Failure("On Local a transaction cannot outlast its run. " + advice));
        }
    }

    /** To be sent first: the settings of Hive's own that were given as variables. */
    public List<String> settings() {
        return settings;
    }

    private void take(Prepared written, int depth) {
        if (ended) {
            return;
        }
        try {
            String sql = variables.replaceIn(written.sql());
            Prepared resolved = new Prepared(
                    sql, written.offset(), variables.growth(written.sql()), written.included(), written.root());
            variables.learnFrom(sql);
            Matcher include = INCLUDE.matcher(sql);
            if (QUIT.matcher(sql).matches()) {
                ended = true;
            } else if (include.matches()) {
                include(written, include.group(1), depth + 1);
            } else if (sql.startsWith("!") && !DISPLAY.matcher(sql).matches()) {
                skipConnect(sql.split("\\s", 2)[0]);
            } else if (!DISPLAY.matcher(sql).matches()
                    && (dialect.has(SqlDialect.Trait.BEELINE_SCRIPTS)
                            || !sql.matches("(?is)set\\s+hive(var|conf):.*"))) {
                add(resolved);
            }
        } catch (Failure e) {
            throw failureAt(written, OptionalInt.empty(), e);
        }
    }

    private void add(Prepared statement) {
        if (statements.size() == MAX_STATEMENTS) {
            throw new Failure("A script may have at most " + Quantities.count(MAX_STATEMENTS, "statement") + ".");
        }
        statements.add(statement);
        DatePatterns.weekdayPatternsIn(statement.sql(), dialect).stream()
                .limit(Math.max(0, MAX_WARNINGS - warnings.size()))
                .forEach(at ->
                        warnings.add("On " + describe(statement, OptionalInt.of(at)) + ": " + DatePatterns.WARNING));
    }

    /** Skips one !connect at the top. Any other would send the rest of the script to another server, so it is refused. */
    private void skipConnect(String command) {
        if (!command.equalsIgnoreCase("!connect") || connected || !statements.isEmpty()) {
            throw new Failure(
                    "Forager does not run Beeline's " + command + " here. Take the line out. Nothing was run.");
        }
        connected = true;
        warnings.add("!connect is skipped: the script runs on the connection that you chose.");
    }

    private void include(Prepared statement, String path, int depth) {
        if (depth > DEEPEST_INCLUDE) {
            throw new Failure("Scripts include each other more than " + DEEPEST_INCLUDE + " deep.");
        }
        // Hive looks in the working directory. A script that has been moved with its parts finds them beside it.
        Optional<Path> including = statement.included().orElse(script).file();
        Path file = including
                .map(own -> own.resolveSibling(path))
                .filter(Files::exists)
                .orElse(Path.of(path));
        try {
            Source included = new Source(Script.read(file), Optional.of(file));
            for (Script.Statement each : Script.split(included.text(), dialect)) {
                Optional<Source> within = Optional.of(included);
                take(new Prepared(each.sql(), each.offset(), new TreeMap<>(), within, statement.root()), depth);
            }
        } catch (IOException e) {
            throw Failure.from(e);
        }
    }

    public List<String> statements() {
        return statements.stream().map(Prepared::sql).toList();
    }

    /** Adds the secrets in the statements, and the values of secret variables. */
    public void addSecretsTo(SecretValues secrets) {
        Redaction written = Redaction.of(script.text(), dialect);

        variables.values().forEach((name, value) -> {
            if (written.isNamedOrUsedAsSecret(name, value)) {
                secrets.add(value);
            }
        });
        statements.forEach(statement -> Redaction.of(statement.sql(), dialect).addSecretsTo(secrets));
    }

    /** The one loop that runs a script. It gives each statement to the step to send, stops at the first failure, and names its place. */
    public void run(SqlRunner session, Progress progress, Step step) throws IOException {
        addSecretsTo(progress.secrets());
        settings.forEach(session::execute);
        warnings.forEach(progress::warn);
        Set<String> asked = new HashSet<>();
        for (Prepared statement : statements) {
            for (String name : Variables.namesIn(statement.sql())) {
                if (asked.add(name) && !session.hasVariable(name)) {
                    throw failureAt(statement, OptionalInt.empty(), variables.undefined(name));
                }
            }
        }
        for (int i = 0; i < statements.size(); i++) {
            Prepared statement = statements.get(i);
            if (statements.size() > 1) {
                progress.step("Statement " + (i + 1) + " of " + statements.size(), 1.0 / (statements.size() - i));
            }
            try {
                step.run(statement.sql(), i + 1);
            } catch (Failure e) {
                String engineMessage =
                        e.getCause() == null ? "" : String.valueOf(e.getCause().getMessage());
                throw failureAt(statement, session.dialect(), engineMessage, e);
            }
        }
    }

    /** The same, with the warehouse asked for each statement's plan instead. Settings are made as they are. */
    public ScriptRun explaining() {

        statements.replaceAll(statement -> {
            if (SqlStatement.of(statement.sql(), dialect).kind() == StatementKind.SETTING) {
                return statement;
            }
            SortedMap<Integer, Integer> growth = new TreeMap<>(statement.growth());
            growth.put(-1, EXPLAIN.length());
            if (!SqlStatement.of(statement.sql(), dialect).canBeExplained()) {
                throw new BadRequest("This statement has no plan to explain. Run it instead.");
            }
            return new Prepared(
                    EXPLAIN + statement.sql(), statement.offset(), growth, statement.included(), statement.root());
        });
        return this;
    }

    /** @param engine as it is known once connected */
    private Failure failureAt(Prepared statement, SqlDialect engine, String engineMessage, Failure cause) {
        OptionalInt fault = engine.faultOffset(statement.sql(), engineMessage);
        return failureAt(
                statement,
                fault,
                fault.isPresent() ? engine.withoutPosition(cause.getMessage()) : cause.getMessage(),
                cause);
    }

    private Failure failureAt(Prepared statement, OptionalInt fault, Failure cause) {
        return failureAt(statement, fault, cause.getMessage(), cause);
    }

    private Failure failureAt(Prepared statement, OptionalInt fault, String message, Failure cause) {
        if (cause instanceof ScriptFailure) {
            return cause;
        }

        return new ScriptFailure(
                (fault.isPresent() ? "On " : "In the statement on ") + describe(statement, fault) + ": " + message,
                SourcePosition.of(
                        script.text(), statement.included().isPresent() ? statement.root() : written(statement, fault)),
                cause);
    }

    private String describe(Prepared statement, OptionalInt at) {
        SourcePosition place =
                SourcePosition.of(statement.included().orElse(script).text(), written(statement, at));
        String file = statement
                .included()
                .flatMap(Source::file)
                .map(path -> " of " + path)
                .orElse("");
        return "line " + place.line() + (at.isPresent() ? ", column " + place.column() : "") + file;
    }

    /** Maps a position in the sent statement to its position in the script. Inside a variable's value, that is the variable's position. */
    private static int written(Prepared statement, OptionalInt sent) {
        int at = sent.orElse(0);
        for (Map.Entry<Integer, Integer> reference : statement.growth().entrySet()) {
            if (at > reference.getKey()) {
                at = Math.max(Math.max(0, reference.getKey()), at - reference.getValue());
            }
        }
        return statement.offset() + at;
    }
}
