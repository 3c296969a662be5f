package forager.engine;

/** What a warehouse can do. A feature asks for one of these, and never which engine it is. */
public enum Capability {
    /** It reads and writes this computer's files with DuckDB's functions, so nothing has to be uploaded. */
    LOCAL_FILES,
    /** Its tables are directories in a cluster's storage, and it reads files there in place. */
    CLUSTER_FILES,
    /** It checks and converts a pack's raw files where they lie in the cluster's storage. */
    RAW_FILES,
    /** A scan is quick and costs nobody else anything, so one may start without the user asking. */
    CHEAP_SCANS,
    /** It runs a user's script itself, with TRANSFORM. */
    TRANSFORM,
    /** A {@link UserSession} keeps its temporary tables from one run to the next. */
    LASTING_SESSIONS
}
