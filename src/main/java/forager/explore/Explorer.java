package forager.explore;

import forager.job.Failure;
import forager.pack.Arguments;
import forager.pack.Exploration;
import forager.warehouse.Claim;
import forager.warehouse.MissingTable;
import forager.warehouse.Result;
import forager.warehouse.RowSink;
import forager.warehouse.RowSource;
import forager.warehouse.Session;
import java.io.IOException;
import java.time.Instant;

/** Runs explorations in one session. */
public final class Explorer {
    /** The most rows that are held in memory. Exports stream, and have no limit. */
    public static final int ROW_LIMIT = 100_000;

    private final Session session;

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
                Claim.isGenerated(session, question.arguments().database()));
    }

    public void stream(Exploration exploration, Arguments arguments, RowSink sink) {
        try {
            if (exploration.usesDatabase()
                    && !session.catalog().currentDatabase().equals(arguments.database())) {
                session.execute("USE " + session.dialect().name(arguments.database()));
            }
            session.run(exploration.sql(session.dialect(), arguments), sink);
        } catch (MissingTable e) {
            throw e.inPack(exploration.pack(), arguments.database());
        }
    }
}
