package forager.testing;

public enum Target {
    LOCAL,
    HIVE_4,
    HIVE_3,
    /** Hive 4 with transactions and authorization, as an analyst who has no rights but in the databases that they create. */
    SECURED,
    SPARK;

    /** What {@code --connection} takes. */
    public String connection() {
        return switch (this) {
            case LOCAL -> "local";
            case HIVE_4 -> Servers.hive(4);
            case HIVE_3 -> Servers.hive(3);
            case SECURED -> Servers.secured() + ";user=analyst";
            case SPARK -> Servers.spark();
        };
    }

    /** The profile that runs its cases of a {@link Targets} test. */
    Tier tier() {
        return switch (this) {
            case LOCAL, HIVE_4 -> Tier.QUICK.isRunning() ? Tier.QUICK : Tier.VERIFY;
            case HIVE_3, SECURED -> Tier.HEAVY;
            case SPARK -> Tier.SPARK;
        };
    }
}
