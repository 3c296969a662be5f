package forager;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Workbench;
import forager.core.job.Progress;
import forager.sandbox.Sandbox;
import forager.store.Upload;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Uploads and loads are killed with kill -9 at seeded random points, and must end right when they are run again. */
class InterruptionTest {
    private final Random random = new Random(2013);
    private final AtomicInteger requestsLeft = new AtomicInteger();
    private final AtomicReference<Process> victim = new AtomicReference<>();
    private FaultProxy storage;
    private FaultProxy hive;
    private Rig rig;

    @BeforeEach
    void connect() throws IOException {
        Servers.hive(4);
        storage = new FaultProxy(Sandbox.AZURITE_PORT);
        hive = new FaultProxy(Sandbox.port(4));
        storage.rule = request -> count(request.matches("(?s)(PUT|GET|HEAD|DELETE) /.*"));
        hive.rule = request -> count(request.contains("ExecuteStatement"));
        rig = new Rig("jdbc:hive2://127.0.0.1:" + hive.port());
        rig.environment.put(Workbench.STORAGE_VARIABLE, storage.storageConnectionString());
    }

    /** The request still goes through, so the server acts on something whose outcome the client never learns. */
    private FaultProxy.Fault count(boolean isRequest) {
        if (isRequest && requestsLeft.decrementAndGet() == 0) {
            victim.get().destroyForcibly();
        }
        return FaultProxy.Simple.PASS;
    }

    @BeforeAll
    static void needsAServer() {
        Servers.azurite();
    }

    @AfterEach
    void close() throws IOException {
        rig.close();
        storage.close();
        hive.close();
    }

    @Test
    void atAFewPoints() throws Exception {
        uploads(3);
        loadsOnHive(2);
        loadsOnLocal(1);
    }

    @Test
    @Tag("heavy")
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void atFiftyPoints() throws Exception {
        uploads(24);
        loadsOnHive(16);
        loadsOnLocal(10);
    }

    /** Runs a command whole, and returns how many requests it made. */
    private int requestsOf(Runnable command) {
        requestsLeft.set(0);
        command.run();
        return -requestsLeft.get();
    }

    private void killAtOneOf(int requests, Object... words) throws Exception {
        requestsLeft.set(1 + random.nextInt(requests));
        victim.set(rig.spawn(List.of(), words)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start());
        assertThat(victim.get().waitFor()).as("killed").isEqualTo(137);
        requestsLeft.set(0);
    }

    private void uploads(int points) throws Exception {
        Path folder = rig.write("up/small", "").getParent();
        Object[] upload = {"upload", folder, "--to", rig.database, "--replace"};
        int requests = 0;
        for (int point = 0; point <= points; point++) {
            for (Map.Entry<String, Integer> file :
                    new TreeMap<>(Map.of("small", 100, "large", 3 * Upload.BLOCK_SIZE + 1)).entrySet()) {
                byte[] bytes = new byte[file.getValue()];
                random.nextBytes(bytes);
                Files.write(folder.resolve(file.getKey()), bytes);
            }
            if (point == 0) {
                requests = requestsOf(() -> rig.run(upload).succeeded());
                continue;
            }
            killAtOneOf(requests, upload);
            rig.run(upload).succeeded();
            rig.run("download", rig.database, "--to", rig.folder.resolve("down"), "--replace")
                    .succeeded();
            for (String name : List.of("small", "large")) {
                assertThat(Files.mismatch(
                                folder.resolve(name), rig.folder.resolve("down").resolve(name)))
                        .isEqualTo(-1);
            }
        }
    }

    private Path januaryWith(int rows) throws IOException {
        for (String name : List.of("trip_data_1.csv", "trip_fare_1.csv")) {
            List<String> lines = Files.readAllLines(TaxiData.EDGE.files().resolve(name));
            rig.write("raw/" + name, lines.get(0) + "\n" + (lines.get(1) + "\n").repeat(rows));
        }
        return rig.folder.resolve("raw");
    }

    private void loadsOnHive(int points) throws Exception {
        Object[] load = {
            "load",
            "taxi",
            januaryWith(1),
            "--replace",
            "--param",
            "database=" + rig.database,
            "--connection",
            rig.warehouse().name()
        };
        int requests = requestsOf(() -> rig.runAsIs(load).succeeded());
        for (int point = 1; point <= points; point++) {
            januaryWith(point + 1);
            killAtOneOf(requests, load);
            rig.runAsIs(load).succeeded();
            for (String table : List.of("trip", "fare")) {
                assertThat(rig.sql("SELECT month FROM DB." + table)).isEqualTo("month\n" + "1\n".repeat(point + 1));
            }
            assertThat(rig.tables()).containsExactly("fare", "trip");
            assertThat(rig.loadedBlobs()).hasSize(2);
        }
    }

    /** Local makes no requests, so these are killed a random while after a random step. */
    private void loadsOnLocal(int points) throws Exception {
        Object[] load = {"load", "taxi", januaryWith(1), "--replace"};
        Object[] counts = {"explore", "taxi/monthly-counts", "--format", "csv"};
        rig.runAsIs(load).succeeded();
        for (int point = 1; point <= points; point++) {
            String before = rig.runAsIs(counts).succeeded();
            int rows = 200_000 + point;
            januaryWith(rows);
            Path steps = rig.folder.resolve("steps");
            Process process =
                    rig.spawn(List.of(), load).redirectError(steps.toFile()).start();
            String step = List.of("Reading", "Writing").get(random.nextInt(2));
            Waiting.until(step, () -> Rig.read(steps).contains(step));
            new Progress().sleep(Duration.ofMillis(random.nextInt(300)));
            process.destroyForcibly().waitFor();

            String after = "month,trips,fares\n1," + rows + "," + rows + "\n";
            assertThat(rig.runAsIs(counts).succeeded()).isIn(before, after);
            rig.runAsIs(load).succeeded();
            assertThat(rig.runAsIs(counts).succeeded()).isEqualTo(after);
        }
    }
}
