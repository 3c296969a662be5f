package forager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Imports and loads with no storage entry. */
class SentRowsTest {
    private static final String AWKWARD = """
            SELECT * FROM (VALUES
              ('it''s "${env:HOME}"; -- \\N é 😀' || chr(10) || chr(1) || chr(0) || ',:~', true, 9223372036854775807, 0.1::float, 4.9e-324,
                12345678901234567890.123456789012345678::decimal(38,18), DATE '1582-10-10', TIMESTAMP '2024-03-10 02:30:00.123456', '\\x00\\xFF'::blob),
              ('', false, -9223372036854775808, 'nan'::float, '-inf'::double, -0.000000000000000001, DATE '9999-12-31', TIMESTAMP '1900-01-01', ''::blob),
              ('~', NULL, 0, 'inf'::float, 1.7976931348623157e308, 0, NULL, NULL, NULL),
              (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
            ) AS awkward(word, flag, whole, small, fine, exact, day, moment, bytes)""";

    private static final String NESTED = """
            SELECT * FROM (VALUES (1, ['a"b', NULL, 'é\\'], {'x': 1.5::double, 'tags': [1, 2]}, MAP {'k': 1, 'none': NULL}),
              (2, [], {'x': NULL, 'tags': []}, MAP {}), (3, NULL, NULL, NULL)) AS nested(id, words, facts, counts)""";

    private static void assertArrives(Target target, String query) {
        try (Rig local = new Rig(Target.LOCAL);
                Rig cluster = new Rig(target).withoutStorage()) {
            Path file = local.folder.resolve("rows.parquet");
            local.sql("COPY (" + query.replace("${", "$' || '{") + ") TO '" + file + "'");
            local.importing(file).succeeded();
            cluster.importing(file).succeeded();
            assertThat(cluster.rowsOf(cluster.table("t"))).isEqualTo(local.rowsOf(local.table("t")));
            assertThat(cluster.tables()).containsExactly("t");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void everyValueArrivesIntact(Target target) {
        assertArrives(target, AWKWARD);
    }

    @Targets({Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void soDoNestedValues(Target target) {
        assertArrives(target, NESTED);
    }

    @Targets({Target.HIVE_4, Target.SPARK})
    void theLargestTableTakesAFewStatements(Target target) throws IOException {
        try (Rig local = new Rig(Target.LOCAL);
                Rig cluster = new Rig(target).withoutStorage()) {
            Path file = local.folder.resolve("rows.parquet");
            local.sql(
                    "COPY (SELECT i AS id, sqrt(i) * pow(10, i % 40 - 20) AS measure, md5(i::varchar) AS word FROM range(100000) r(i)) TO '"
                            + file + "'");
            local.importing(file).succeeded();
            cluster.importing(file).succeeded();
            assertThat(cluster.rowsOf(cluster.table("t")).equals(local.rowsOf(local.table("t"))))
                    .as("the same rows")
                    .isTrue();
            assertThat(cluster.workbench.log().read().lines().filter(line -> line.contains(" values (")))
                    .hasSizeBetween(1, 3);
        }
    }

    @Test
    void aLargerTableIsRefusedBeforeAnythingIsSent() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4).withoutStorage()) {
            assertThat(rig.importing(rig.write(
                                    "wide.csv", "id,word\n" + ("1," + "x".repeat(1000) + "\n").repeat(20_000)))
                            .failed(1))
                    .contains("more than 20 MB", "--storage")
                    .doesNotContain("Reading");
            assertThat(rig.importing(rig.write("tall.csv", "id,word\n" + "1,x\n".repeat(100_001)))
                            .failed(1))
                    .contains("more than 100,000 rows");
            assertThat(rig.workbench.log().read()).doesNotContain("Sent: insert");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void aPackLoadsAndLaterFilesJoinTheEarlierOnes(Target target) throws IOException {
        try (Rig local = new Rig(Target.LOCAL);
                Rig cluster = new Rig(target).withoutStorage()) {
            Path all = local.edgeFiles();
            local.runPack("load", "taxi", all).succeeded();
            cluster.runPack("load", "taxi", all.resolve("trip_data_3.csv")).succeeded();
            assertThat(cluster.runPack("load", "taxi", all).succeeded()).containsOnlyOnce("unchanged");
            for (String table : List.of("trip", "fare")) {
                assertThat(cluster.rowsOf(cluster.table(table))).isEqualTo(local.rowsOf(local.table(table)));
            }
            assertThat(cluster.runPack("load", "taxi", all).succeeded()).doesNotContain("loaded", "replaced");
            assertThat(cluster.tables()).containsExactly("fare", "trip");
        }
    }
}
