package forager.engine.generic;

import forager.core.data.RowSink;
import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.engine.Capability;
import forager.engine.Catalog;
import forager.engine.Dialects;
import forager.engine.NotWritableException;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.TableWriter;
import forager.engine.hs2.ServerEngine;
import forager.engine.hs2.ServerLink;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;

/** Any other server, such as Impala. It runs what the user writes, and is browsed through the protocol's own listings. */
public final class GenericEngine implements ServerEngine {
    @Override
    public boolean recognises(String product, Predicate<String> accepts) {
        return true;
    }

    @Override
    public SqlDialect dialect() {
        return Dialects.UNKNOWN;
    }

    @Override
    public boolean can(Capability capability) {
        return capability == Capability.LASTING_SESSIONS;
    }

    @Override
    public String limits() {
        return "Forager does not know that server. " + Dialects.UNKNOWN_LIMITS;
    }

    @Override
    public List<String> settings() {
        return List.of();
    }

    @Override
    public Failure explain(SQLException refusal) {
        String reason =
                String.valueOf(refusal.getMessage()).strip().lines().findFirst().orElse("");
        return new StatementRefusedException(StatementRefusedException.Reason.OTHER, "The server: " + reason, refusal);
    }

    @Override
    public Session open(ServerLink link) {
        return new Session() {
            @Override
            public SqlDialect dialect() {
                return Dialects.UNKNOWN;
            }

            /** Each server spells nested values its own way, so they are passed on as text. */
            @Override
            public void run(String sql, RowSink sink) {
                link.send(sql, sink.withColumns(GenericCatalog::withoutNesting));
            }

            @Override
            public Catalog catalog() {
                return new GenericCatalog(link);
            }

            @Override
            public TableWriter writer() {
                throw new NotWritableException(limits(), null);
            }

            @Override
            public void close() {
                link.whenClosed().run();
            }
        };
    }
}
