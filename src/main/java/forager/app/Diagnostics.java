package forager.app;

import static java.util.Objects.requireNonNullElse;

import forager.core.job.Failure;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Quantities;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveUrl;
import forager.feature.pack.Packs;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Facts for a bug report. Messages and logs can quote queries and rows, so it holds none: only kinds, counts and stack frames. */
public final class Diagnostics {
    private static final int FRAMES = 25;

    private Diagnostics() {}

    public static String version() {
        return "Forager "
                + requireNonNullElse(Diagnostics.class.getPackage().getImplementationVersion(), "(from source)");
    }

    public static String platform() {
        return "Java %s on %s %s, %s"
                .formatted(
                        Runtime.version(),
                        System.getProperty("os.name"),
                        System.getProperty("os.version"),
                        System.getProperty("os.arch"));
    }

    public static String report(Workbench workbench, List<Job<?>> jobs) {
        Settings settings = workbench.settingsStore().read();
        Runtime runtime = Runtime.getRuntime();
        Packs packs = workbench.packs();
        StringJoiner report = new StringJoiner("\n", "", "\n")
                .add(version())
                .add(platform())
                .add("Cores: " + runtime.availableProcessors())
                .add("Heap: " + Quantities.bytes(runtime.totalMemory() - runtime.freeMemory()) + " of "
                        + Quantities.bytes(runtime.maxMemory()))
                .add("Free disk: "
                        + Quantities.bytes(workbench.home().folder().toFile().getUsableSpace()))
                .add("Locale and zone: " + Locale.getDefault() + ", " + ZoneId.systemDefault())
                .add("Packs: " + packs.all().size() + ", and "
                        + packs.problems().size() + " with problems");
        settings.connections().forEach(saved -> report.add(connection(saved.profile())));
        settings.storage()
                .forEach(entry -> report.add("Storage entry: " + entry.account().signIn()));
        jobs.forEach(job -> report.add("Job of " + job.started() + ": " + ending(job)));
        return report.toString();
    }

    private static String connection(ConnectionProfile profile) {
        HiveUrl url = profile.address();
        return "Connection: login %s, http %s, tls %s, zookeeper %s, proxy %s, own trust store %s, read-only %s"
                .formatted(
                        profile.login(),
                        url.isHttp(),
                        url.isTls(),
                        url.isZooKeeper(),
                        !profile.proxy().isEmpty(),
                        !profile.trustStore().isEmpty(),
                        profile.readOnly());
    }

    private static String ending(Job<?> job) {
        if (!job.outcome().isDone()) {
            return "Running";
        }
        Outcome<?> outcome = job.outcome().join();
        return outcome.getClass().getSimpleName()
                + (outcome instanceof Outcome.Failed<?> failed
                        ? Failure.withoutMessages(failed.failure(), FRAMES)
                        : "");
    }
}
