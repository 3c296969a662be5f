package forager.feature.importing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Progress;
import forager.engine.Partition;
import forager.engine.Session;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.SecureServers;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ImportTest {
    private static final String AWKWARD = """
            SELECT * FROM (VALUES
              (1, e'a,"b"\\r\\nc\\t\\\\ é😀', 12345678.90::DECIMAL(10,2), TIMESTAMP '2013-03-10 02:30:00.123456', DATE '1500-03-01', true, 0.1::FLOAT,
                '\\x00\\xFF'::BLOB, [1, NULL], {'x': 'y, z', 'n': [1.5::DOUBLE]}, MAP {7: 'seven'}, 'a/b: 5%'),
              (2, '', -0.01, TIMESTAMP '1969-12-31 23:59:59', DATE '9999-12-31', false, NULL, NULL, [], NULL, MAP {}, 'Zoë'),
              (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
            ) t(id, "order", price, "time", "date", "größe", ratio, bytes, list, record, lookup, part)""";

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3", "SPARK"})
    @Hive3InMatrix
    void everyKindOfValueGoesInAndComesOutTheSame(Target target) {
        try (Rig local = new Rig(Target.LOCAL);
                Rig rig = new Rig(target)) {
            Path file = local.folder.resolve("awkward.parquet");
            local.run("sql", "-e", AWKWARD, "--out", file).succeeded();
            List<String> expected = local.inSession(session -> Rig.spelled(session.query(AWKWARD)));

            rig.importing(file, "--partition-by", "part").succeeded();

            assertThat(rig.rowsOf(rig.table("t"))).isEqualTo(expected);
            List<Partition> partitions = rig.inSession(
                    session -> session.catalog().partitions(session.catalog().get(rig.table("t"))));
            assertThat(partitions).hasToString("[part=Zoë, part=a/b: 5%, part=NULL]");
            rig.run("export", rig.table("t"), "--keep-locally", rig.table("copy"))
                    .succeeded();
            assertThat(rig.runAsIs(
                                    "sql",
                                    "-e",
                                    "SELECT column_type FROM (DESCRIBE " + rig.table("copy") + ")",
                                    "--format",
                                    "csv")
                            .succeeded())
                    .isEqualTo(local.sql("SELECT column_type FROM (DESCRIBE " + AWKWARD + ")"));
            try (Session session = rig.workbench.local().open(new Progress())) {
                assertThat(Rig.spelled(session.query("FROM " + rig.table("copy"))))
                        .isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4"})
    void anImportReplacesOnlyItsOwnTableAndOnlyWithConsent(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path first = rig.write("first.csv", "id,note\n1,\"a, b\nc\"\n");
            Path second = rig.write("second.csv", "id\n2\n");
            rig.run("import", first, "--table", rig.table("t")).succeeded();

            assertThat(rig.run("import", first, "--table", rig.table("t")).err())
                    .contains("Nothing to do");
            assertThat(rig.run("import", second, "--table", rig.table("t")).failed(1))
                    .contains("--replace");
            assertThat(rig.importing(rig.write("cut.csv", "id,note\n1,a\n2")).failed(1))
                    .contains("line 3");
            assertThat(rig.rowsOf(rig.table("t"))).containsExactly("1|a, b\nc");

            rig.importing(second).succeeded();
            rig.sql("CREATE TABLE DB.mine (id int)");
            assertThat(rig.run("import", second, "--table", rig.table("mine"), "--replace")
                            .failed(1))
                    .contains("did not create");

            assertThat(rig.rowsOf(rig.table("t"))).containsExactly("2");
            assertThat(rig.tables()).containsExactly("mine", "t");
            if (target != Target.LOCAL) {
                assertThat(rig.loadedBlobs()).isEmpty();
            }
        }
    }

    @Test
    void anImportIsReadableWhereTheServersDefaultFormatIsOrc() throws IOException {
        try (Rig rig = new Rig(Servers.hive(4) + "?hive.default.fileformat=ORC;hive.default.fileformat.managed=ORC")) {
            rig.importing(rig.write("a.csv", "id,name\n1,a\n")).succeeded();

            assertThat(rig.rowsOf(rig.table("t"))).containsExactly("1|a");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void emptyAndNullArraysInAParquetTableStayAsTheyAreInItsSample(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.runAsIs(
                            "sql",
                            "-e",
                            "FROM (VALUES (1, [1], MAP {1: 2}), (2, [], MAP {}), (3, NULL, NULL)) t(id, l, m)",
                            "--out",
                            "a.parquet",
                            "--to",
                            "sandbox/" + rig.database)
                    .succeeded();
            rig.sql(
                    "CREATE DATABASE DB; CREATE EXTERNAL TABLE DB.t (id int, l array<int>, m map<int,int>) STORED AS PARQUET LOCATION 'wasb://sandbox@devstoreaccount1/DB'");

            rig.run("downsample", rig.table("t"), "--fraction", 1).succeeded();

            assertThat(rig.rowsOf(rig.table("t_sample"))).containsExactly("1|[1]|{\"1\":2}", "2|[]|{}", "3|∅|∅");
        }
    }

    @Test
    void aServerInStrictModeThatTakesNoSettingsStillImportsProfilesAndSamples() throws IOException {
        Servers.azurite();
        SecureServers.lockedDown();
        try (Rig rig = new Rig("jdbc:hive2://127.0.0.1:" + SecureServers.LOCKED_DOWN_PORT + "/default")) {
            rig.importing(rig.write("a.csv", "n,p\n1,a\n2,\n"), "--partition-by", "p")
                    .succeeded();

            assertThat(rig.run("profile", rig.table("t"), "--per-partition").succeeded())
                    .isEqualTo("partition,rows\np=a,1\np=NULL,1\n");
            assertThat(rig.run("profile", rig.table("t"), "--partition", "p=NULL", "--columns", "n")
                            .succeeded())
                    .contains("n,bigint,1,0,1,2,");
            assertThat(rig.run("downsample", rig.table("t"), "--size", 5).succeeded())
                    .contains("kept,2");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"HIVE_4", "HIVE_3"})
    @Tag("heavy")
    void morePartitionsThanOneTaskMayWriteAreAllMade(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path file = rig.write(
                    "a.csv",
                    IntStream.range(0, 205).mapToObj(i -> i + "," + i + "\n").collect(joining("", "n,p\n-1,\n", "")));

            rig.importing(file, "--partition-by", "p").succeeded();

            assertThat(rig.run("profile", rig.table("t"), "--per-partition")
                            .succeeded()
                            .lines()
                            .skip(1))
                    .hasSize(206)
                    .allMatch(line -> line.endsWith(",1"));
        }
    }
}
