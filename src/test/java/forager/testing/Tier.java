package forager.testing;
/** Which part of the tests is running. The Maven profile of the same name chooses it. */
public enum Tier {
    /** No server and no window. */
    QUICK,
    /** Hive 4, Azurite and the window too. This is the default. */
    VERIFY,
    /** Hive 3, and every way of logging in. */
    MATRIX,
    /** Spark's Thrift server, from SPARK_HOME. */
    SPARK,
    HEAVY;

    public boolean isRunning() {
        return name().equalsIgnoreCase(System.getProperty("tier", "verify"));
    }
}
