package forager.feature.profile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.job.Progress;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Session;
import forager.engine.TableWriter;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ProfileTest {
    private static final String ROWS = """
            SELECT i AS id, CASE WHEN i % 10 > 0 THEN ['a', 'b', 'b', ''][i % 4 + 1] END AS word,
              CASE i WHEN 1 THEN 'nan' WHEN 2 THEN 'inf' WHEN 3 THEN 1e7 ELSE (i % 5) / 10 END::DOUBLE AS tip,
              (i % 3)::DECIMAL(10,2) AS price, TIMESTAMP '2013-03-10 02:30:00' + INTERVAL (i // 500 * 61) DAY AS moment,
              i % 2 = 0 AS even, CASE WHEN i > 100 THEN [i] END AS list, NULL::INT AS nothing, i // 400 AS part
            FROM range(1, 1001) r(i)""";

    private static Path rows(Rig rig) {
        Path file = rig.folder.resolve("rows.parquet");
        rig.runAsIs("sql", "-e", ROWS, "--out", file).succeeded();
        return file;
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void everyWarehouseGivesTheRightFiguresInTwoScans(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.importing(rows(rig), "--partition-by", "part").succeeded();
            AtomicInteger scans = new AtomicInteger();
            Map<String, ColumnProfile> columns = rig.inSession(session -> new Profiler(
                            counting(session, scans), rig.workbench.packs().commonFragments(), new Progress())
                    .profile(ProfileScope.of(session.catalog(), rig.table("t"), List.of()), List.of()).stream()
                            .collect(Collectors.toMap(each -> each.column().name(), Function.identity())));

            assertThat(scans).hasValue(2);
            assertThat(Stream.of("word", "tip", "price", "moment", "even", "list", "nothing")
                            .map(columns::get)
                            .map(each -> each.nulls() + " " + each.distinct().orElse(-1) + " " + each.min() + ".."
                                    + each.max() + " " + each.quartiles()))
                    .containsExactly(
                            "100 3 ..b []",
                            "0 8 0.0..Infinity [0.1, 0.2, 0.3]",
                            "0 3 0.00..2.00 [0.00, 1.00, 2.00]",
                            "0 3 2013-03-10 02:30:00..2013-07-10 02:30:00 [2013-03-10 02:30:00, 2013-05-10 02:30:00, 2013-05-10 02:30:00]",
                            "0 2 false..true []",
                            "100 -1 null..null []",
                            "1000 0 null..null []");
            assertThat(columns.get("word").topValues())
                    .extracting(top -> top.name() + "=" + top.rows())
                    .containsExactly("b=450", "=250", "a=200");
            assertThat(columns.get("tip").topValues())
                    .extracting(ColumnProfile.Count::name)
                    .endsWith("10000000", "Infinity", "NaN");
            ColumnProfile id = columns.get("id");
            assertThat(id.distinct()).hasValue(1000);
            assertThat(id.roundedMean()).hasValue("500.5");
            assertThat(id.quartiles()).extracting(ColumnProfile.Quartile::value).containsExactly("250", "500", "750");
            assertThat(id.histogram())
                    .hasSize(21)
                    .startsWith(new ColumnProfile.Count("0", 49), new ColumnProfile.Count("50", 50));

            TableName table = rig.table("t");
            assertThat(rig.run("profile", table, "--per-partition").succeeded())
                    .isEqualTo("partition,rows\npart=0,399\npart=1,400\npart=2,201\n");
            assertThat(rig.run(
                                    "profile",
                                    table,
                                    "--per-month",
                                    "MOMENT",
                                    "--partition",
                                    "part=1",
                                    "--partition",
                                    "part=0")
                            .succeeded())
                    .isEqualTo("month,rows\n2013-03,499\n2013-04,0\n2013-05,300\n");
            assertThat(rig.run("profile", table, "--per-month", "word").succeeded())
                    .isEqualTo("month,rows\nno value,350\nnot a date,650\n");
            assertThat(rig.run("profile", table, "--classes", "tip", "--edges", "-1,0.1,0.3")
                            .succeeded())
                    .isEqualTo(
                            "class,rows\nup to -1,0\nover -1 to 0.1,399\nover 0.1 to 0.3,398\nover 0.3,202\nno value,1\n");
        }
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void aNullPartitionCountsAsNull(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.importing(Path.of("src/test/resources/cases/partition-with-null.csv"), "--partition-by", "city")
                    .succeeded();
            TableName table = rig.table("t");

            assertThat(rig.run("profile", table, "--columns", "city").succeeded())
                    .contains(",2,1,1,Boston,,,,Boston,")
                    .doesNotContain("HIVE");
            assertThat(rig.run("profile", table, "--columns", "city", "--partition", "city=NULL")
                            .succeeded())
                    .endsWith(",1,1,0,,,,,,,,[],[]\n");
            assertThat(rig.run("profile", table, "--per-partition").succeeded())
                    .isEqualTo("partition,rows\ncity=Boston,1\ncity=NULL,1\n");
            assertThat(rig.run("profile", table, "--per-month", "city").succeeded())
                    .isEqualTo("month,rows\nno value,1\nnot a date,1\n");
            assertThat(firstRows(rig)).containsExactly("1|Boston", "2|∅");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void soDoesOneWhoseNameHiveCutsOrPads(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.sql("""
                    CREATE DATABASE DB; CREATE TABLE DB.t (v int) PARTITIONED BY (a varchar(5), b char(30));
                    SET hive.exec.dynamic.partition.mode=nonstrict; SET hive.stats.autogather=false;
                    INSERT INTO DB.t PARTITION (a, b) SELECT stack(2, 1, 'x', 'y', 2, cast(NULL AS string), cast(NULL AS string))""");

            assertThat(rig.run("profile", rig.table("t")).succeeded())
                    .contains("a,varchar(5),2,1,1,x,", "b,char(30),2,1,1,y,");
            assertThat(rig.run("profile", rig.table("t"), "--per-partition").succeeded())
                    .matches("partition,rows\na=x/b=y *,1\na=NULL/b=NULL,1\n");
            assertThat(rig.run("profile", rig.table("t"), "--partition", "a=NULL", "--columns", "v")
                            .succeeded())
                    .contains("v,int,1,0,1,2,");
            assertThat(firstRows(rig)).hasSize(2).endsWith("2|∅|∅").isEqualTo(rig.rowsOf(rig.table("t")));
        }
    }

    private static List<String> firstRows(Rig rig) {
        return Rig.spelled(rig.inSession(
                session -> session.catalog().get(rig.table("t")).firstRows(session, Optional.empty(), 10)));
    }

    private static Session counting(Session session, AtomicInteger statements) {
        return new Session() {
            @Override
            public SqlDialect dialect() {
                return session.dialect();
            }

            @Override
            public void run(String sql, RowSink sink) {
                statements.incrementAndGet();
                assertThat(sql.split(Pattern.quote("." + dialect().quoteIdentifier("t")), -1))
                        .as("names the table once")
                        .hasSize(2);
                session.run(sql, sink);
            }

            @Override
            public Catalog catalog() {
                return session.catalog();
            }

            @Override
            public TableWriter writer() {
                return session.writer();
            }

            @Override
            public void close() {}
        };
    }

    @Test
    void aQuartileIsRightOrMarkedAndCloseDespiteOutliers() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql(
                    "CREATE SCHEMA DB; CREATE TABLE DB.t AS SELECT CASE WHEN i < 50 THEN i * 1e9 ELSE 40.7 + (hash(i) % 100000) / 1e6 END AS x FROM range(100000) r(i)");
            JsonNode profile = new ObjectMapper()
                    .readTree(rig.runAsIs("profile", rig.table("t"), "--format", "json")
                            .succeeded())
                    .get(0);
            Row exact = rig.inSession(session -> session.query(
                            "SELECT quantile_disc(x, 0.25), quantile_disc(x, 0.5), quantile_disc(x, 0.75) FROM "
                                    + rig.table("t"))
                    .rows()
                    .get(0));

            assertThat(profile.get("estimated").asText()).contains("p25");
            for (int i = 0; i < 3; i++) {
                String name = ColumnProfile.QUARTILE_NAMES.get(i);
                assertThat(profile.get(name).asDouble())
                        .isCloseTo(
                                exact.position(i),
                                within(profile.get("estimated").asText().contains(name) ? 0.0005 : 0));
            }
        }
    }

    @Test
    void anEmptyTableHasAProfileAndAMistakeHasAMessage() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("CREATE SCHEMA DB; CREATE TABLE DB.t (n int, s varchar)");
            assertThat(rig.run("profile", rig.table("t")).succeeded()).contains("n,integer,0,0,0,,,,,,,,[],[]");
            assertThat(rig.run("profile", rig.table("t"), "--classes", "s", "--edges", "1")
                            .failed(2))
                    .contains("not a number");
            assertThat(rig.run("profile", rig.table("t"), "--classes", "n", "--edges", "2,1")
                            .failed(2))
                    .contains("larger than the one before");
            assertThat(rig.run("profile", rig.table("t"), "--partition", "a=1").failed(1))
                    .contains("no partition a=1");
            assertThat(rig.run("profile", rig.table("t"), "--columns", "x").failed(2))
                    .contains("It has n, s");
        }
    }
}
