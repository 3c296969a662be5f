package forager.testing;

public enum Target {
    LOCAL,
    HIVE_4,
    HIVE_3;

    /** What {@code --connection} takes. */
    public String connection() {
        return this == LOCAL ? "local" : Servers.hive(this == HIVE_4 ? 4 : 3);
    }
}
