package forager;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.feature.load.SourceFile;
import forager.feature.pack.Exploration;
import forager.feature.pack.RawTable;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.TaxiData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The taxi pack gives the right answers on every warehouse. The client's time zone is New York's. */
class TaxiAnswersTest {
    private static final List<String> OVERVIEW =
            List.of("monthly-counts", "tip-classes", "tipped", "bad-coordinates", "busy-medallions", "busy-drivers");

    @ParameterizedTest
    @Tag("heavy")
    @EnumSource(names = {"HIVE_4", "HIVE_3"})
    void theRealFilesGiveTheExpectedAnswersOnHive(Target target) throws IOException {
        loadedFilesGiveTheExpectedOverviewAndSample(target, TaxiData.REAL);
        assertTextTablesAnswerAndStay(target, TaxiData.REAL);
    }

    @ParameterizedTest
    @CsvSource({"LOCAL,EDGE", "HIVE_4,EDGE", "HIVE_3,EDGE", "LOCAL,REAL"})
    @Hive3InMatrix
    void loadedFilesGiveTheExpectedOverviewAndSample(Target target, TaxiData data) throws IOException {
        Path files = data.files();
        try (Rig rig = new Rig(target)) {
            assertThat(ZoneId.systemDefault().getId()).isEqualTo("America/New_York");
            rig.runPack("load", "taxi", files).succeeded();
            assertRightAnswers(rig, data);
            assertThat(rig.tables()).containsExactly("fare", "nyctaxi_downsampled_dataset", "trip");
        }
    }

    @Targets(Target.SPARK)
    void soTheyDoOnSpark(Target target) throws IOException {
        loadedFilesGiveTheExpectedOverviewAndSample(target, TaxiData.EDGE);
    }

    @Test
    void soTheyDoThroughS3() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4).onS3()) {
            rig.runPack("load", "taxi", TaxiData.EDGE.files(), "--storage", "sandbox-s3")
                    .succeeded();
            assertThat(rig.inSession(session -> session.catalog().get(rig.table("trip")))
                            .location())
                    .startsWith("s3a://sandbox/forager/");
            assertRightAnswers(rig, TaxiData.EDGE);
        }
    }

    @Test
    void soTheyDoForAnAnalystWhoMayOnlySelect() throws IOException {
        try (Rig admin = new Rig(Servers.secured());
                Rig analyst = new Rig(Target.SECURED)) {
            admin.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            admin.sql("GRANT SELECT ON DB.trip TO USER analyst; GRANT SELECT ON DB.fare TO USER analyst");
            String database = "database=" + admin.database;
            assertThat(analyst.run("explore", "taxi", "--param", database, "--param", "min_trips=1")
                            .succeeded())
                    .isEqualTo(expectedOverview(TaxiData.EDGE));
            Path file = analyst.folder.resolve("sample.csv");
            assertThat(analyst.run("downsample", "taxi", "--param", database, "--fraction", 1, "--out", file)
                            .succeeded())
                    .contains("drawn,23", "kept,13");
            TaxiData.assertSameRows(Files.readString(file), TaxiData.EDGE.expected("sample"));
            assertThat(admin.tables()).containsExactly("fare", "trip");
        }
    }

    @Targets(Target.SPARK)
    void sparkDrawsTheTripsThatLocalDraws(Target target) throws IOException {
        try (Rig local = new Rig(Target.LOCAL);
                Rig spark = new Rig(target)) {
            Path raw = local.folder.resolve("raw");
            local.run("demo", "--rows", 3000, "--out", raw).succeeded();
            for (Rig rig : List.of(local, spark)) {
                rig.runPack("load", "taxi", raw).succeeded();
            }
            String drawn = sample(local, "--fraction", "0.1", "--seed", 7);
            assertThat(drawn.lines().count()).isBetween(200L, 400L);
            TaxiData.assertSameRows(sample(spark, "--fraction", "0.1", "--seed", 7), drawn);
            for (Exploration exploration : local.taxi().explorations()) {
                TaxiData.assertSameRows(
                        spark.runPack("explore", exploration.id()).succeeded(),
                        local.runPack("explore", exploration.id()).succeeded());
            }
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void theWalkthroughsTextTablesGiveTheSameAnswersAndAreNeverWrittenTo(Target target) throws IOException {
        assertTextTablesAnswerAndStay(target, TaxiData.EDGE);
    }

    private static void assertTextTablesAnswerAndStay(Target target, TaxiData data) throws IOException {
        Path files = data.files();
        try (Rig rig = new Rig(target)) {
            createTextTables(rig, files);
            rig.sql("CREATE TABLE DB.theirs (a int)");
            String describe =
                    "SHOW CREATE TABLE DB.trip; SHOW CREATE TABLE DB.fare; SHOW CREATE TABLE DB.theirs; SHOW PARTITIONS DB.trip";
            String before = rig.sql(describe);

            assertThat(rig.runPack("load", "taxi", files, "--replace").failed(1))
                    .contains("Forager did not create", rig.database + "_forager");
            assertThat(rig.runPack("downsample", "taxi", "--table", rig.table("trip"), "--replace")
                            .failed(1))
                    .contains("Choose another table");
            assertThat(rig.runPack("downsample", "taxi", "--table", rig.table("theirs"), "--replace")
                            .failed(1))
                    .contains("Forager did not create");

            assertRightAnswers(rig, data);
            assertThat(rig.sql(describe)).isEqualTo(before);
        }
    }

    @Test
    @Tag("heavy")
    void everyWarehouseDrawsTheSameRowsAndAnswersTheFurtherQuestionsAlike() throws IOException {
        Map<Target, List<String>> answers = new EnumMap<>(Target.class);
        try (Rig source = new Rig(Target.LOCAL)) {
            Path raw = source.folder.resolve("raw");
            source.run("demo", "--rows", 6000, "--out", raw).succeeded();
            for (int month = 2; month <= 12; month++) {
                Files.delete(raw.resolve("trip_data_" + month + ".csv"));
                Files.delete(raw.resolve("trip_fare_" + month + ".csv"));
            }
            for (Target target : List.of(Target.LOCAL, Target.HIVE_4, Target.HIVE_3)) {
                try (Rig rig = new Rig(target)) {
                    rig.runPack("load", "taxi", raw).succeeded();
                    List<String> found = new ArrayList<>(List.of(sample(rig, "--fraction", "0.2", "--seed", 7)));
                    for (String name : List.of(
                            "direct-distance",
                            "direct-distance-trips",
                            "hour-and-weekday",
                            "tips-by-payment",
                            "pickup-density")) {
                        found.add(rig.runPack("explore", "taxi/" + name).succeeded());
                    }
                    answers.put(target, found);
                }
            }
        }
        List<String> local = answers.get(Target.LOCAL);
        assertThat(local.get(0).lines().count()).as("a fifth of 511 trips").isBetween(75L, 130L);
        for (Target hive : List.of(Target.HIVE_4, Target.HIVE_3)) {
            for (int i = 0; i < local.size(); i++) {
                TaxiData.assertSameRows(answers.get(hive).get(i), local.get(i));
            }
        }
    }

    @Test
    void theFurtherExplorationsAreRightOnTheEdgeCases() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            assertThat(rig.runPack("explore", "taxi/direct-distance").succeeded())
                    .isEqualTo("direct_miles,metered_miles,trips\n0.0,0.5,1\n2.5,0.5,10\n");
            assertThat(rig.runPack(
                                    "explore",
                                    "taxi/hour-and-weekday",
                                    "--param",
                                    "first_month=3",
                                    "--param",
                                    "last_month=3")
                            .succeeded())
                    .isEqualTo("weekday,pickup_hour,trips\n1,7,2\n1,8,1\n6,12,1\n7,2,1\n7,23,1\n");
            assertThat(rig.runPack("explore", "taxi/tips-by-payment").succeeded())
                    .isEqualTo("payment_type,tip_class,trips\nCRD,0,2\nCRD,1,15\nCRD,2,2\nCRD,3,2\nCRD,4,1\nCRD,,2\n");
            assertThat(rig.runPack("explore", "taxi/pickup-density").succeeded().lines())
                    .hasSize(2)
                    .last()
                    .asString()
                    .endsWith(",40.75,19");
        }
    }

    private static String expectedOverview(TaxiData data) throws IOException {
        List<String> expected = new ArrayList<>();
        for (String name : OVERVIEW) {
            expected.add(data.expected(name));
        }
        return String.join("\n", expected);
    }

    private static void assertRightAnswers(Rig rig, TaxiData data) throws IOException {
        assertThat(rig.runPack("explore", "taxi", "--param", "min_trips=" + data.minTrips)
                        .succeeded())
                .isEqualTo(expectedOverview(data));
        TaxiData.assertSameRows(sample(rig, "--fraction", 1), data.expected("sample"));
    }

    private static String sample(Rig rig, Object... options) throws IOException {
        Path file = rig.folder.resolve("sample.csv");
        rig.runPack(Stream.concat(Stream.of("downsample", "taxi", "--out", file), Stream.of(options))
                        .toArray())
                .succeeded();
        return Files.readString(file);
    }

    /** As the walkthrough does it: raw files are uploaded, then moved into text tables that skip a header. */
    private static void createTextTables(Rig rig, Path files) throws IOException {
        rig.run("upload", files, "--to", "sandbox/raw/" + rig.database).succeeded();
        String root = "wasb://sandbox@devstoreaccount1/";
        StringBuilder script = new StringBuilder("CREATE DATABASE DB;");
        for (RawTable table : rig.taxi().tables()) {
            String columns = table.columns().stream()
                    .map(column -> column.name() + " " + column.type().replace("timestamp", "string"))
                    .collect(joining(", "));
            script.append("""
                    CREATE EXTERNAL TABLE DB.%1$s (%2$s) PARTITIONED BY (month int) ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
                    STORED AS TEXTFILE LOCATION '%3$stext/DB/%1$s' TBLPROPERTIES ('skip.header.line.count' = '1');
                    """.formatted(table.name(), columns, root));
        }
        for (SourceFile file : SourceFile.find(rig.taxi(), files).files()) {
            script.append("LOAD DATA INPATH '%sraw/DB/%s' INTO TABLE DB.%s PARTITION (%s);"
                    .formatted(root, file.file().name(), file.table().name(), file.partition()));
        }
        rig.sql(script.toString());
    }
}
