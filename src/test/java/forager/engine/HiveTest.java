package forager.engine;

import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import forager.app.Workbench;
import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.core.job.Vertex;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Waiting;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class HiveTest {
    @Test
    void aLongTezQueryShowsVerticesAndLogLinesAndStopsOnTheServer() {
        try (Rig rig = new Rig(Servers.rowByRow())) {
            Job<Result> job = query(rig, Servers.longQuery());
            Waiting.until(
                    "a task runs",
                    () -> job.progress().status().vertices().stream().anyMatch(vertex -> vertex.running() > 0));
            Progress.Status status = job.progress().status();
            assertThat(status.vertices()).extracting(Vertex::name).containsExactly("Map 1", "Reducer 2");
            assertThat(status.fraction()).hasValue(0);
            assertThat(Waiting.log(job.progress())).anyMatch(line -> line.contains("Executing command"));

            job.progress().cancel();
            assertThat(Waiting.ending(job)).isInstanceOf(Outcome.Cancelled.class);
            assertThat(Waiting.log(job.progress())).noneMatch(line -> line.contains("did not confirm"));
            // The session's one task slot is free again only if the server really stopped.
            assertThat(Waiting.ending(query(rig, "SELECT count(*) FROM (SELECT explode(array(1, 2))) two")))
                    .isInstanceOfSatisfying(
                            Outcome.Done.class,
                            done -> assertThat(((Result) done.value()).firstColumn())
                                    .containsExactly("2"));
        }
    }

    @Test
    @Tag("matrix")
    void mapReduceSendsNoProgressSoNoneIsMadeUp() {
        try (Rig rig = new Rig(Target.HIVE_3)) {
            Job<Result> job = query(rig, "SELECT count(*) FROM (" + Servers.MILLION + ") m");
            Waiting.until(
                    "the log has begun",
                    () -> Waiting.log(job.progress()).stream().anyMatch(line -> line.contains("Executing command")));
            assertThat(job.progress().status().fraction()).isEmpty();
            assertThat(Waiting.ending(job)).isInstanceOf(Outcome.Done.class);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"HIVE_4", "HIVE_3"})
    @Hive3InMatrix
    void aCancelHalfwayThroughAMillionRowsLeavesTheConnectionUsable(Target target) {
        try (Rig rig = new Rig(target)) {
            Progress progress = new Progress();
            AtomicLong fetched = new AtomicLong();
            try (Session session = rig.warehouse().open(progress)) {
                assertThatThrownBy(() -> session.run(Servers.MILLION, row -> {
                            if (fetched.incrementAndGet() == 500_000) {
                                progress.cancel();
                            }
                            return true;
                        }))
                        .isInstanceOf(CancellationException.class);
            }
            assertThat(fetched).hasValue(500_000);
            assertThat(rig.warehouse().health()).isEqualTo(Warehouse.Health.CONNECTED);
            Result one = rig.inSession(session -> session.query("SELECT 1"));
            assertThat(one.firstColumn()).containsExactly("1");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"HIVE_4", "HIVE_3"})
    @Hive3InMatrix
    void theCatalogCopesWithReservedWordsNestedTypesAndOddPartitions(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.sql("""
                    CREATE DATABASE DB;
                    CREATE TABLE DB.`order` (`date` string COMMENT 'two\\nlines', `time` int, m map<string,array<int>>, s struct<a:int,b:string>, d decimal(10,2))
                      PARTITIONED BY (month int, city string) STORED AS ORC;
                    ALTER TABLE DB.`order` ADD PARTITION (month = 10, city = 'x') PARTITION (month = 2, city = 'x');
                    INSERT INTO DB.`order` PARTITION (month = 2, city = 'a/b=it\\'s') SELECT 'today', 9, map('k', array(1)), named_struct('a', 1, 'b', 'x'), 1.5;
                    CREATE VIEW DB.v AS SELECT `date` FROM DB.`order`""");
            try (Session session = rig.warehouse().open(new Progress())) {
                Catalog catalog = session.catalog();
                assertThat(catalog.tables(rig.database))
                        .containsExactly(
                                new Catalog.Entry(rig.table("order"), false), new Catalog.Entry(rig.table("v"), true));
                Table table = catalog.get(rig.table("order"));
                assertThat(table.columns())
                        .extracting(Column::type)
                        .containsExactly(
                                "string", "int", "map<string,array<int>>", "struct<a:int,b:string>", "decimal(10,2)");
                assertThat(table.format()).isEqualTo("ORC");
                assertThat(table.location()).endsWith(rig.database + ".db/order");
                assertThat(catalog.definition(table.name())).contains("PARTITIONED BY");
                assertThat(catalog.get(rig.table("v")).kind()).isEqualTo(Table.Kind.VIEW);

                List<Partition> partitions = catalog.partitions(table);
                assertThat(partitions)
                        .map(Partition::toString)
                        .containsExactly("month=2/city=a/b=it's", "month=2/city=x", "month=10/city=x");
                Result rows = table.firstRows(session, Optional.of(partitions.get(0)), 10);
                assertThat(rows.columns())
                        .extracting(Column::name)
                        .containsExactly("date", "time", "m", "s", "d", "month", "city");
                assertThat(rows.rows())
                        .containsExactly(Row.of(
                                "today",
                                9L,
                                "{\"k\":[1]}",
                                "{\"a\":1,\"b\":\"x\"}",
                                new BigDecimal("1.50"),
                                2L,
                                "a/b=it's"));
                assertThat(table.firstRows(session, Optional.of(partitions.get(1)), 10)
                                .rows())
                        .isEmpty();
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"HIVE_4", "HIVE_3"})
    @Hive3InMatrix
    void countsComeFromTheRowsAndNotFromStaleStatistics(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.t (a int) STORED AS TEXTFILE; INSERT INTO DB.t VALUES (1), (2)");
            String location = rig.inSession(
                    session -> session.catalog().get(rig.table("t")).location());
            Files.writeString(Path.of(URI.create(location)).resolve("added"), "3\n4\n5\n6\n7\n");
            assertThat(rig.sql("SELECT count(*) AS n FROM DB.t")).isEqualTo("n\n7\n");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:hive2://127.0.0.1:21000/",
                "jdbc:hive2://127.0.0.1:21001/;transportMode=http;httpPath=hive2",
                "jdbc:hive2://127.0.0.1:23000/"
            })
    @Tag("matrix")
    void aWrongPasswordIsNamedAndNeverShown(String url) {
        Servers.hive(url.contains("23000") ? 3 : 4);
        try (Rig rig = new Rig(url)) {
            assertThat(rig.run("sql", "-e", "SELECT 1", "--user", "analyst").failed(1))
                    .contains("FORAGER_PASSWORD");
            rig.environment.put(Workbench.PASSWORD_VARIABLE, "hunter2");
            assertThat(rig.run("sql", "-e", "SELECT 1", "--user", "analyst", "--verbose")
                            .failed(1))
                    .contains("refused the login of analyst")
                    .doesNotContain("hunter2");
            rig.environment.put(Workbench.PASSWORD_VARIABLE, "sandbox");
            assertThat(rig.run("sql", "-e", "SELECT 1 AS one", "--user", "analyst")
                            .succeeded())
                    .isEqualTo("one\n1\n");
        }
    }

    @Test
    void aFailedTaskIsReportedByItsCause() {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            assertThat(rig.run("sql", "-e", "SELECT id, assert_true(id < 5) FROM " + Servers.million() + " SORT BY id")
                            .failed(1))
                    .contains("A task failed: ASSERT_TRUE(): assertion failed")
                    .doesNotContain("Vertex failed");
        }
    }

    @Test
    void aClosedPortIsNamed() throws IOException {
        int port;
        try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = closed.getLocalPort();
        }
        try (Rig rig = new Rig("jdbc:hive2://127.0.0.1:" + port)) {
            assertThatThrownBy(() -> rig.warehouse().open(new Progress()))
                    .hasMessageContainingAll("127.0.0.1:" + port, "refused");
            assertThat(rig.warehouse().health()).isEqualTo(Warehouse.Health.UNREACHABLE);
        }
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    @Tag("matrix")
    void theSandboxListensOnLoopbackOnly() throws IOException {
        Servers.hive(4);
        Servers.secured();
        Servers.hive(3);
        Servers.s3();
        assumeTrue(!Servers.processes().isEmpty(), "needs servers of its own");
        Set<String> sockets = new HashSet<>();
        for (Process server : Servers.processes()) {
            for (File descriptor :
                    requireNonNullElse(new File("/proc/" + server.pid() + "/fd").listFiles(), new File[0])) {
                try {
                    sockets.add(Files.readSymbolicLink(descriptor.toPath()).toString());
                } catch (NoSuchFileException closedMeanwhile) {
                    // A listening socket stays open.
                }
            }
        }
        List<String> listening = new ArrayList<>();
        for (Path table : Stream.of("/proc/net/tcp", "/proc/net/tcp6")
                .map(Path::of)
                .filter(Files::exists)
                .toList()) {
            Files.readAllLines(table).stream()
                    .map(line -> line.strip().split("\\s+", -1))
                    .filter(fields -> fields[3].equals("0A") && sockets.contains("socket:[" + fields[9] + "]"))
                    .forEach(fields -> listening.add(fields[1]));
        }
        assertThat(listening).hasSizeGreaterThanOrEqualTo(4).allMatch(address -> address.startsWith("0100007F:"));
    }

    private static Job<Result> query(Rig rig, String sql) {
        return Waiting.start(progress -> {
            try (Session session = rig.warehouse().open(progress)) {
                return session.query(sql);
            }
        });
    }
}
