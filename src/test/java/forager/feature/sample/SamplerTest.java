package forager.feature.sample;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.engine.Table;
import forager.engine.TableWriter;
import forager.engine.duckdb.DuckDbSql;
import forager.feature.pack.Arguments;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SamplerTest {
    private static final String SAMPLE = "nyctaxi_downsampled_dataset";

    @Test
    void aSmallSampleLiesInsideALargerOneAndDependsOnItsSeed() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 20_000).succeeded();
            for (String[] draw : new String[][] {
                {"one", "0.01", "1"}, {"ten", "10%", "1"}, {"again", "0.01", "1"}, {"other", "0.01", "2"}
            }) {
                rig.run(
                                "downsample",
                                "taxi",
                                "--param",
                                "database=demo",
                                "--table",
                                "demo." + draw[0],
                                "--fraction",
                                draw[1],
                                "--seed",
                                draw[2])
                        .succeeded();
            }
            Function<String, Long> count =
                    query -> rig.inSession(session -> session.query("SELECT count(*) FROM (" + query + ")")
                            .rows()
                            .get(0)
                            .count(0));
            assertThat(count.apply("FROM demo.one")).isBetween(150L, 245L);
            assertThat(count.apply("FROM demo.ten")).isBetween(1820L, 2100L);
            assertThat(count.apply("FROM demo.one EXCEPT FROM demo.ten")).isZero();
            assertThat(count.apply("FROM demo.one INTERSECT FROM demo.again")).isEqualTo(count.apply("FROM demo.one"));
            assertThat(count.apply("FROM demo.one INTERSECT FROM demo.other")).isLessThan(12);
        }
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void theOldSampleSurvivesUntilANewOneIsWholeAndAgreedTo(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            assertThat(rig.runPack("downsample", "taxi", "--fraction", 1).succeeded())
                    .isEqualTo("""
                    outcome,rows
                    drawn,23
                    left out: bad or missing coordinates,4
                    left out: no fare,1
                    left out: key occurs more than once,3
                    left out: missing or negative tip,2
                    kept,13
                    """);
            Table first = rig.inSession(session -> session.catalog().get(rig.table(SAMPLE)));
            assertThat(first.columns().subList(5, 8))
                    .extracting(Column::kind)
                    .containsExactly(Column.Kind.TIMESTAMP, Column.Kind.TIMESTAMP, Column.Kind.INTEGER);

            assertThat(rig.runPack("downsample", "taxi", "--fraction", 0.5).failed(1))
                    .contains("100% with seed 1", "--replace");
            if (target != Target.LOCAL) {
                Arguments arguments = rig.taxi().signature().bind(Map.of("database", rig.database));
                Job<SampleReport> job = Waiting.start(progress -> new Sampler(rig.warehouse())
                        .draw(
                                Sample.ofPack(rig.taxi(), arguments, Draw.parse("0.5", "1")),
                                rig.table(SAMPLE),
                                Consent.GIVEN,
                                progress));
                assertThat(Waiting.cancelAt("Writing", job)).isInstanceOf(Outcome.Cancelled.class);
            }
            assertThat(rig.sql("SELECT count(*) AS n FROM DB." + SAMPLE)).isEqualTo("n\n13\n");

            rig.runPack("downsample", "taxi", "--fraction", 1, "--param", "first_month=12", "--replace")
                    .succeeded();
            assertThat(rig.sql("SELECT medallion FROM DB." + SAMPLE)).isEqualTo("medallion\nISO_WEEK_ONE\n");
            assertThat(rig.tables()).containsExactly("fare", SAMPLE, "trip");
            if (target != Target.LOCAL) {
                try (Stream<Path> directories =
                        Files.list(Path.of(URI.create(first.location())).getParent())) {
                    assertThat(directories)
                            .as("only the present sample keeps files")
                            .hasSize(1);
                }
            }
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void aSampleKeepsItsValuesAsParquetAndOnLocal(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            Path parquet = rig.folder.resolve("sample.parquet");
            rig.runPack("downsample", "taxi", "--fraction", 1, "--out", parquet, "--keep-locally")
                    .succeeded();
            for (String source : List.of(rig.table(SAMPLE).toString(), DuckDbSql.parquet(parquet))) {
                TaxiData.assertSameRows(
                        rig.runAsIs("sql", "-e", "FROM " + source, "--format", "csv")
                                .succeeded(),
                        TaxiData.EDGE.expected("sample"));
                assertThat(rig.runAsIs("sql", "-e", "DESCRIBE FROM " + source, "--format", "csv")
                                .succeeded())
                        .contains("pickup_datetime,TIMESTAMP,", "weekday,INTEGER,", "tip_amount,DOUBLE,");
            }
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void allOfAHeaderSkippingTableOfThreeRowsIsThreeRows(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.run("upload", rig.write("rows.csv", "id,name\n1,a\n2,b\n3,c\n"), "--to", "sandbox/" + rig.database)
                    .succeeded();
            rig.sql("""
                    CREATE DATABASE DB;
                    CREATE EXTERNAL TABLE DB.t (id int, name string) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE
                    LOCATION 'wasb://sandbox@devstoreaccount1/DB' TBLPROPERTIES ('skip.header.line.count' = '1')""");
            rig.run("downsample", rig.table("t"), "--fraction", 1).succeeded();
            assertThat(rig.sql("SELECT * FROM DB.t_sample").lines())
                    .containsExactlyInAnyOrder("id,name", "1,a", "2,b", "3,c");
        }
    }

    @Test
    void aSampleThatAKilledRunHadRenamedAwayComesBack() {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            rig.sql("CREATE DATABASE DB; CREATE VIEW DB.t AS SELECT 1 AS a");
            rig.run("downsample", rig.table("t"), "--fraction", 1).succeeded();
            rig.sql("ALTER TABLE DB.t_sample RENAME TO DB.forager_old_" + TableWriter.newId());
            assertThat(rig.run("downsample", rig.table("t")).failed(1)).contains("already holds a sample");
            assertThat(rig.tables()).containsExactly("t", "t_sample");
        }
    }

    @Test
    void equalRowsOfAnyTableAreDrawnOneByOne() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql(
                    "CREATE SCHEMA DB; CREATE TABLE DB.t AS SELECT i % 10 AS \"order\", [i % 10] AS nested, 1e300 AS huge FROM range(10000) r(i)");
            rig.run("downsample", rig.table("t"), "--fraction", 0.1).succeeded();
            assertThat(rig.sql("SELECT count(*) BETWEEN 70 AND 130 AS fair FROM DB.t_sample GROUP BY \"order\""))
                    .isEqualTo("fair\n" + "true\n".repeat(10));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0", "1.5", "-0.1", "abc", "", "NaN", "101%"})
    void anImpossibleFractionIsRefused(String fraction) {
        assertThatThrownBy(() -> Draw.parse(fraction, "1"))
                .isInstanceOf(BadRequest.class)
                .hasMessageContaining("fraction");
    }
}
