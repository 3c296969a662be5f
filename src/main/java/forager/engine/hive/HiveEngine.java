package forager.engine.hive;

import static forager.engine.Dialects.HIVE;

import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.hs2.ServerEngine;
import forager.engine.hs2.ServerLink;
import java.sql.SQLException;
import java.util.EnumSet;
import java.util.List;
import java.util.function.Predicate;

/** Apache Hive. */
public final class HiveEngine implements ServerEngine {
    @Override
    public boolean recognises(String product, Predicate<String> accepts) {
        return product.matches("(?i)(Apache )?Hive");
    }

    @Override
    public SqlDialect dialect() {
        return HIVE;
    }

    @Override
    public boolean can(Capability capability) {
        return EnumSet.of(
                        Capability.CLUSTER_FILES,
                        Capability.RAW_FILES,
                        Capability.TRANSFORM,
                        Capability.LASTING_SESSIONS)
                .contains(capability);
    }

    @Override
    public String limits() {
        return "";
    }

    /** Without this setting, count(*) may be answered from stale statistics. The fragment count_rows() does not depend on it. */
    @Override
    public List<String> settings() {
        return List.of("SET hive.compute.query.using.stats=false");
    }

    /** Tez otherwise cuts a small scan into 1.7 tasks for each free place, and starting a task takes about as long as reading 30 MB. */
    @Override
    public List<String> ownSettings() {
        return List.of("SET tez.grouping.split-waves=1");
    }

    @Override
    public Failure explain(SQLException refusal) {
        return HiveErrors.ofStatement(refusal);
    }

    @Override
    public Session open(ServerLink link) {
        return new HiveSession(link);
    }
}
