package forager.engine.duckdb;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Row;
import forager.core.job.Progress;
import forager.core.sql.SqlStatement;
import forager.engine.Catalog;
import forager.engine.Session;
import forager.engine.TableWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** A session on the Local warehouse. */
final class LocalSession extends DuckDbConnection implements Session {
    private final List<String> settings;

    /** @param settings gathers the statements that would give another session the same settings */
    LocalSession(Path file, Map<String, String> options, List<String> settings, Progress progress) throws SQLException {
        super(connect(file.toString(), options), progress);
        this.settings = settings;
    }

    /** A variable is set again to its value, not to its expression, which might give another. */
    @Override
    void settingMade(String sql, SqlStatement statement) {
        settings.add(statement.assignedVariable().map(this::assignmentOfValue).orElse(sql));
    }

    private String assignmentOfValue(String variable) {
        Row value = row("SELECT getvariable(%1$s)::VARCHAR, typeof(getvariable(%1$s))"
                .formatted(DUCKDB.quoteLiteral(variable)));
        return "SET VARIABLE " + DUCKDB.quoteIdentifier(variable) + " = "
                + (value.get(0) == null ? "NULL" : DUCKDB.quoteLiteral(value.text(0)) + "::" + value.text(1));
    }

    @Override
    public Catalog catalog() {
        return new LocalCatalog(this);
    }

    @Override
    public TableWriter writer() {
        return new LocalWriter(this, progress);
    }
}
