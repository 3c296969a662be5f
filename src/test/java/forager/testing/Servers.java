package forager.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import forager.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The sandbox's servers, each started at most once a run. With {@code -Dsandbox.running=true}, those that are already
 * listening are used instead.
 */
public final class Servers {
    public static final String MILLION = """
            SELECT a.pos * 1000 + b.pos AS id FROM (SELECT 1) one
            LATERAL VIEW posexplode(split(space(999), ' ')) a AS pos, v
            LATERAL VIEW posexplode(split(space(999), ' ')) b AS pos, v""";

    public static final int SECURED_PORT = 22_500;

    private static final Set<String> STARTED = ConcurrentHashMap.newKeySet();
    private static Sandbox sandbox;

    private Servers() {}

    public interface Start {
        void in(Sandbox sandbox) throws Exception;
    }

    public static void azurite() {
        once("azurite", Sandbox.AZURITE_PORT, Sandbox::startAzurite);
    }

    /** Its zone differs from the tests' own, and has the same clock change. */
    public static String hive(int version) {
        if (version == 3 && Tier.VERIFY.isRunning()) {
            throw new IllegalStateException(
                    "Hive 3 is for the matrix and heavy profiles. See @Targets and @Hive3InMatrix.");
        }
        azurite();
        HiveTurns.await(Sandbox.port(version));
        once("hive" + version, Sandbox.port(version), started -> started.startHive(version, options()));
        return Sandbox.url(version);
    }

    private static List<String> options() {
        List<String> options = new ArrayList<>(List.of("-Xmx2g", "-Duser.timezone=America/Los_Angeles"));
        if (!Tier.HEAVY.isRunning()) {
            // On small tables the optimising compiler costs more time than it saves.
            options.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=240m", "-XX:+UseSerialGC"));
        }
        return options;
    }

    public static void s3() {
        once("s3", Sandbox.S3_PORT, Sandbox::startS3);
    }

    /** The URL on which, with no user, one may SET ROLE admin. */
    public static String secured() {
        azurite();
        HiveTurns.await(SECURED_PORT);
        once("secured", SECURED_PORT, started -> {
            List<String> options = options();
            options.addAll(started.securedOptions());
            options.addAll(
                    List.of("-Dhive.server2.transport.mode=binary", "-Dhive.server2.thrift.port=" + SECURED_PORT));
            started.startHive("secured", 4, options, List.of(SECURED_PORT));
        });
        return Sandbox.urlAt(SECURED_PORT);
    }

    public static String spark() {
        azurite();
        once(
                "spark",
                Sandbox.SPARK_PORT,
                started -> started.startSpark(Path.of(System.getenv().getOrDefault("SPARK_HOME", "")), options()));
        return Sandbox.urlAt(Sandbox.SPARK_PORT);
    }

    /** A table on Hive 4 with the ids 0 to 999,999. */
    public static String million() {
        hive(4);
        if (STARTED.add("million")) {
            try (Rig rig = new Rig(Target.HIVE_4)) {
                rig.sql("CREATE TABLE IF NOT EXISTS million STORED AS TEXTFILE AS " + MILLION);
                assertThat(rig.sql("SELECT count(*) AS n FROM million")).isEqualTo("n\n1000000\n");
            }
        }
        return "million";
    }

    /** Hive 4, set up so that {@link #longQuery()} can be stopped: a task looks for a cancel after every 1,000 rows or batches. */
    public static String rowByRow() {
        return hive(4) + "?hive.vectorized.execution.enabled=false";
    }

    /** Keeps a Tez task busy for many minutes. */
    public static String longQuery() {
        return "SELECT max(md5(concat(id, pos))) FROM " + million()
                + " LATERAL VIEW posexplode(split(space(500), ' ')) a AS pos, v";
    }

    /** The quick profile skips the test instead. */
    public static synchronized void once(String name, int port, Start start) {
        assumeFalse(Tier.QUICK.isRunning(), "needs a server");
        if (STARTED.contains(name) || (Boolean.getBoolean("sandbox.running") && Sandbox.isListening(port))) {
            return;
        }
        try {
            if (sandbox == null) {
                sandbox = new Sandbox(System.err);
                Runtime.getRuntime().addShutdownHook(new Thread(sandbox::close));
            }
            start.in(sandbox);
            STARTED.add(name);
        } catch (Exception e) {
            throw new IllegalStateException("Could not start " + name, e);
        }
    }

    public static synchronized List<Process> processes() {
        return sandbox == null ? List.of() : sandbox.processes();
    }
}
