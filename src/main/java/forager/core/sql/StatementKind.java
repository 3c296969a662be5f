package forager.core.sql;

/** What a {@link SqlStatement} changes. Anything unknown counts as a write. */
public enum StatementKind {
    /** Safe to send again. */
    READ,
    /** Changes only the session: its database, settings or resources. */
    SETTING,
    /** Creates something that lasts only as long as the session. */
    TEMPORARY,
    WRITE
}
