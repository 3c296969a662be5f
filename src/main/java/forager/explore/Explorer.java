package forager.explore;

import forager.job.Failure;
import forager.pack.Arguments;
import forager.pack.Exploration;
import forager.script.TableName;
import forager.script.TableReferences;
import forager.warehouse.MissingTable;
import forager.warehouse.Result;
import forager.warehouse.RowSink;
import forager.warehouse.RowSource;
import forager.warehouse.Session;
import forager.warehouse.StatementRefused;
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

    public Findings run(Exploration exploration, Arguments arguments) {
        return findings(new Question(exploration, arguments), sink -> stream(exploration, arguments, sink));
    }

    public Findings findings(Question question, RowSource answer) {
        Result.Collector rows = new Result.Collector(ROW_LIMIT);
        try {
            answer.sendTo(rows);
        } catch (IOException e) {
            throw Failure.from(e);
        }
        return new Findings(
                question.exploration(),
                question.arguments(),
                question.sql(session.dialect()),
                rows.result(),
                Instant.now(),
                notes(List.of(question)));
    }

    /** Of the tables that these questions read. */
    DataNotes notes(List<Question> questions) {
        Set<TableName> tables = new LinkedHashSet<>();
        for (Question question : questions) {
            tables.addAll(TableReferences.in(
                    question.sql(session.dialect()), session.dialect(), question.arguments()::database));
        }
        return notes.computeIfAbsent(tables, read -> DataNotes.of(session.catalog(), read));
    }

    public void stream(Exploration exploration, Arguments arguments, RowSink sink) {
        try {
            if (exploration.usesDatabase()
                    && !session.catalog().currentDatabase().equals(arguments.database())) {
                session.execute("USE " + session.dialect().name(arguments.database()));
            }
            send(exploration.sql(session.dialect(), arguments), sink);
        } catch (MissingTable e) {
            throw e.inPack(exploration.pack(), arguments.database());
        }
    }

    /** Only a server that demands a limit gets one, since Spark allocates memory for that many rows. */
    private void send(String sql, RowSink sink) {
        try {
            session.run(sql, sink);
        } catch (StatementRefused refused) {
            if (refused.reason() != StatementRefused.Reason.NO_LIMIT) {
                throw refused;
            }
            session.run(sql + NO_LIMIT, sink);
        }
    }
}
