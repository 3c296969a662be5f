package forager.script;

import forager.job.BadRequest;
import forager.job.Failure;
import forager.job.Progress;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A user's script, split and with its variables replaced, so that an undefined one stops it before any of it runs. */
public record ScriptRun(List<Script.Statement> statements) {
    /** Runs one statement. */
    @FunctionalInterface
    public interface Step {
        void run(String sql, boolean last) throws IOException;
    }

    public static ScriptRun prepare(String script, Dialect dialect, Variables variables) {
        List<Script.Statement> resolved = new ArrayList<>();
        for (Script.Statement statement : Script.split(script, dialect)) {
            String sql = variables.replaceIn(statement.sql());
            variables.learnFrom(sql);
            if (dialect == Dialect.HIVE || !sql.matches("(?is)set\\s+hive(var|conf):.*")) {
                resolved.add(new Script.Statement(sql, statement.line()));
            }
        }
        if (resolved.isEmpty()) {
            throw new BadRequest("There is no statement to run.");
        }
        return new ScriptRun(resolved);
    }

    /** Stops at the first failure, and names its line. */
    public void run(Progress progress, Step step) throws IOException {
        for (int i = 0; i < statements.size(); i++) {
            Script.Statement statement = statements.get(i);
            if (statements.size() > 1) {
                progress.step("Statement " + (i + 1) + " of " + statements.size());
            }
            try {
                step.run(statement.sql(), i == statements.size() - 1);
            } catch (Failure e) {
                throw statements.size() == 1
                        ? e
                        : new Failure("In the statement on line " + statement.line() + ": " + e.getMessage(), e);
            }
        }
    }
}
