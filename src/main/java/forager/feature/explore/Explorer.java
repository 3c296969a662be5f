package forager.feature.explore;

import forager.core.data.Result;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import forager.core.sql.TableReferences;
import forager.engine.MissingTableException;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.feature.cube.DataNotes;
import forager.feature.pack.Arguments;
import forager.feature.pack.Exploration;
import java.io.IOException;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Runs explorations in one session. */
public final class Explorer {
    /** The most rows that are held in memory. Exports stream, and have no limit. */
    public static final int ROW_LIMIT = 100_000;

    /** For a server whose strict mode demands a limit. No single reducer could sort this many rows. */
    private static final String NO_LIMIT = "\nLIMIT 1000000000";

    private final Session session;
    private final Map<Set<TableName>, DataNotes> notes = new HashMap<>();

    public Explorer(Session session) {
        this.session = session;
    }

    public ExplorationResult run(Exploration exploration, Arguments arguments) {
        return collect(new ExplorationRequest(exploration, arguments), sink -> stream(exploration, arguments, sink));
    }

    public ExplorationResult collect(ExplorationRequest request, RowSource answer) {
        Result.Collector rows = new Result.Collector(ROW_LIMIT);
        try {
            answer.sendTo(rows);
        } catch (IOException e) {
            throw Failure.from(e);
        }
        return request.answered(session.dialect(), rows.result(), Instant.now(), notes(List.of(request)));
    }

    /** The notes on the tables that these questions read. */
    DataNotes notes(List<ExplorationRequest> questions) {
        Set<TableName> tables = new LinkedHashSet<>();
        for (ExplorationRequest request : questions) {
            tables.addAll(TableReferences.in(
                    request.sql(session.dialect()), session.dialect(), request.arguments()::database));
        }
        return notes.computeIfAbsent(tables, read -> DataNotes.of(session.catalog(), read));
    }

    public void stream(Exploration exploration, Arguments arguments, RowSink sink) {
        try {
            if (exploration.usesDatabase()
                    && !session.catalog().currentDatabase().equals(arguments.database())) {
                session.execute("USE " + session.dialect().quoteIdentifier(arguments.database()));
            }
            send(exploration.sql(session.dialect(), arguments), sink);
        } catch (MissingTableException e) {
            throw e.inPack(exploration.pack(), arguments.database());
        }
    }

    /** Only a server that demands a limit gets one, since Spark allocates memory for that many rows. */
    public void send(String sql, RowSink sink) {
        try {
            session.run(sql, sink);
        } catch (StatementRefusedException refused) {
            if (refused.reason() != StatementRefusedException.Reason.NO_LIMIT) {
                throw refused;
            }
            session.run(sql + NO_LIMIT, sink);
        }
    }
}
