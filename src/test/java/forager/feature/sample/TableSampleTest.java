package forager.feature.sample;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TableSampleTest {
    private static final String ROWS = """
            SELECT i % 500 AS customer, CASE WHEN i % 1000 = 0 THEN 'it''s rare' WHEN i % 10 = 1 THEN NULL ELSE 'common' END AS label,
              (i % 7 / 10)::DECIMAL(6,2) AS price, i % 3 = 0 AS flag, TIMESTAMP '2013-03-10 02:30:00' AS moment, i % 2 AS part
            FROM range(5000) r(i)""";

    private static Rig filled(Target target) {
        Rig rig = new Rig(target);
        Path file = rig.folder.resolve("rows.parquet");
        rig.runAsIs("sql", "-e", ROWS, "--out", file).succeeded();
        rig.importing(file, "--partition-by", "part").succeeded();
        return rig;
    }

    private static List<String> draw(Rig rig, Object... options) {
        rig.run(Stream.concat(Stream.of("downsample", rig.table("t"), "--replace"), Stream.of(options))
                        .toArray())
                .succeeded();
        return rig.rowsOf(rig.table("t_sample"));
    }

    @Test
    void aSizeIsMetExactlyAndKeysStayTogether() {
        try (Rig rig = filled(Target.LOCAL)) {
            List<String> small = draw(rig, "--size", 100);
            assertThat(small)
                    .hasSize(100)
                    .isSubsetOf(draw(rig, "--size", "1,000"))
                    .isNotEqualTo(draw(rig, "--size", 100, "--seed", 2));
            assertThat(draw(rig, "--size", 9999)).hasSize(5000);

            assertThat(draw(rig, "--fraction", 0.1, "--key", "customer").size()).isBetween(300, 700);
            assertThat(rig.sql("SELECT DISTINCT count(*) AS n FROM DB.t_sample GROUP BY customer"))
                    .isEqualTo("n\n10\n");
            assertThat(draw(rig, "--size", 95, "--key", "customer")).hasSize(100);
        }
    }

    @Test
    void stratifiedEveryClassGetsItsShare() {
        try (Rig rig = filled(Target.LOCAL)) {
            assertThat(rig.run("downsample", rig.table("t"), "--fraction", 0.02, "--stratify", "label")
                            .succeeded())
                    .isEqualTo("""
                            class,table_rows,sample_rows,table_percent,sample_percent
                            common,4495,90,89.9,89.1089
                            it's rare,5,1,0.1,0.9901
                            ,500,10,10.0,9.901
                            """);
            assertThat(draw(rig, "--size", 333, "--stratify", "price")).hasSize(333);
            assertThat(rig.run("downsample", rig.table("t"), "--stratify", "customer", "--replace")
                            .failed(1))
                    .contains("more than 200 different values");
            assertThat(rig.run("downsample", "taxi", "--size", 5).failed(2)).contains("only --fraction");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void largeDoublesAreKeysAndAPartitionsNullStaysNull(Target target) {
        List<List<String>> drawn = new ArrayList<>();
        for (Target each : List.of(Target.LOCAL, target)) {
            try (Rig rig = new Rig(each)) {
                Path file = rig.folder.resolve("rows.parquet");
                String rows =
                        "SELECT i::INT AS n, pow(-3, i) * 1e11 AS id, CASE WHEN i % 2 = 0 THEN 'north' END AS region FROM range(200) r(i)";
                rig.runAsIs("sql", "-e", rows, "--out", file).succeeded();
                rig.importing(file, "--partition-by", "region").succeeded();
                drawn.add(draw(rig, "--fraction", 0.5, "--key", "id,region"));
            }
        }

        assertThat(drawn.get(1)).isEqualTo(drawn.get(0)).hasSizeBetween(75, 125).anyMatch(row -> row.endsWith("∅"));
    }

    @Targets({Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void hiveDrawsTheRowsThatLocalDraws(Target target) {
        try (Rig local = filled(Target.LOCAL);
                Rig hive = filled(target)) {
            for (Object[] design :
                    new Object[][] {{"--size", 50, "--stratify", "label"}, {"--size", 30, "--key", "customer,flag"}}) {
                assertThat(draw(hive, design)).isNotEmpty().isEqualTo(draw(local, design));
            }
        }
    }
}
