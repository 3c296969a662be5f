package forager;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.QueryHistory;
import forager.app.SavedConnection;
import forager.app.Settings;
import forager.app.Transfers;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.feature.explore.ExplorationResult;
import forager.feature.explore.Overview;
import forager.feature.load.LoadReport;
import forager.files.ReadOptions;
import forager.tables.GeneratedData;
import forager.testing.Release;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.TaxiData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What users stored with release 0.1.0 opens whole, and its tables are still recognised. */
class ReleasedFilesTest {
    private static final Path SALES = Release.FOLDER.resolve("inputs/sales.csv");

    private static Rig.Outcome importSales(Rig rig, Object table) {
        return rig.run(
                "import",
                SALES,
                "--table",
                table,
                "--date-order",
                "day-first",
                "--partition-by",
                "city",
                "--type",
                "id=int");
    }

    @Test
    void settingsDraftsHistoryStepsAndTransfersOpen() throws IOException {
        try (Rig rig = Release.withHome(new Rig(Target.LOCAL))) {
            Settings settings = rig.workbench.settingsStore().read();
            assertThat(settings.connections()).extracting(SavedConnection::name).containsExactly("cluster", "prod");
            assertThat(settings.connection("prod").orElseThrow().profile().readOnly())
                    .isTrue();
            assertThat(settings.storageEntry("lake").orElseThrow().account().tenant())
                    .isEqualTo("example.com");
            assertThat(settings.preference("theme")).contains("dark");
            assertThat(rig.drafts())
                    .containsExactly("SELECT * FROM shop.sales WHERE city = '${city}'", "SELECT 2; -- edited");
            assertThat(rig.workbench.history().search("Tromsø"))
                    .extracting(QueryHistory.Entry::outcome)
                    .containsExactly("2 rows");
            assertThat(rig.workbench.recipes().of(TableName.parse("shop.sales")))
                    .extracting(recipe -> recipe.steps().size())
                    .containsExactly(1, 8);
            assertThat(rig.workbench.transfers().unfinished())
                    .extracting(Transfers.Transfer::title)
                    .containsExactly("Upload to sandbox/raw", "Download sandbox/results");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"local", "cluster"})
    void anOverviewComesBackAndAnswersNewQuestionsFromItsSummaries(String connection) throws IOException {
        try (Rig rig = Release.withHome(new Rig(Target.LOCAL));
                Overview overview = rig.workbench.overview(rig.workbench.connection(connection), rig.taxi())) {
            List<ExplorationResult> findings =
                    overview.remembered(Optional.of("nyctaxidb")).orElseThrow().results();
            assertThat(findings).hasSize(6).noneMatch(ExplorationResult::generated);
            assertThat(Rig.spelled(findings.get(0).result())).containsExactly("10|2|1", "12|1|2", "1|14|14", "3|6|7");
            assertThat(Rig.spelled(overview.derive(Map.of("first_month", "10"))
                            .orElseThrow()
                            .get(0)
                            .result()))
                    .containsExactly("10|2|1", "12|1|2");
        }
    }

    @Test
    void anUnfinishedLoadResumesFromWhatItHadRead() throws IOException {
        try (Rig rig = Release.withHome(new Rig(Target.LOCAL))) {
            assertThat(rig.workbench.unfinishedLoads())
                    .extracting(load -> load.request().database())
                    .containsExactly("half");
            Rig.Outcome load =
                    rig.run("load", "taxi", rig.edgeFiles(), "--param", "database=half", "--date-order", "day-first");
            load.succeeded();
            assertThat(load.err()).contains("which had read 1 file");
            assertThat(rig.sql("SELECT count(*) AS n FROM half.trip")).isEqualTo("n\n23\n");
            assertThat(rig.workbench.unfinishedLoads()).isEmpty();
        }
    }

    @Test
    void localsTablesKeepTheirRowsAndMarks() throws IOException {
        try (Rig rig = Release.withHome(new Rig(Target.LOCAL))) {
            assertThat(rig.run("explore", "taxi/tip-classes").succeeded())
                    .isEqualTo(TaxiData.EDGE.expected("tip-classes"));
            Map<String, String> marks = new TreeMap<>();
            for (String name : List.of(
                    "nyctaxidb.trip",
                    "nyctaxidb.nyctaxi_downsampled_dataset",
                    "shop.sales",
                    "shop.outcome",
                    "kept.sales",
                    "demo.trip",
                    "demo.trip_sample")) {
                marks.put(name, rig.inSession(session -> {
                    Table table = session.catalog().get(TableName.parse(name));
                    TableOwnership ownership = table.ownership().orElseThrow();
                    return String.join(
                            "|",
                            ownership.role().name(),
                            ownership.whole().description(),
                            GeneratedData.of(session.catalog(), table).name(),
                            "" + table.withheld().size(),
                            "" + table.partitionColumns().size());
                }));
            }
            assertThat(marks)
                    .isEqualTo(Map.of(
                            "nyctaxidb.trip", "LOADED||REAL|0|1",
                            "nyctaxidb.nyctaxi_downsampled_dataset", "SAMPLE|100% with seed 1|REAL|6|0",
                            "shop.sales", "IMPORTED||REAL|0|1",
                            "shop.outcome", "OUTCOME|steps on shop.sales|REAL|0|0",
                            "kept.sales", "COPY|shop.sales on cluster|REAL|0|1",
                            "demo.trip", "LOADED||GENERATED|0|1",
                            "demo.trip_sample", "SAMPLE|5 rows with seed 1|GENERATED|0|0"));
        }
    }

    @Test
    void localsLoadImportAndSamplesAreRecognised() throws IOException {
        try (Rig rig = Release.withHome(new Rig(Target.LOCAL))) {
            rig.run("downsample", "shop.sales", "--size", 3, "--seed", 7).succeeded();
            // The second time, they carry checksums.
            for (int time = 0; time < 2; time++) {
                assertThat(rig.run("load", "taxi", TaxiData.EDGE.files()).err())
                        .contains("nyctaxidb already holds these files");
                assertThat(importSales(rig, "shop.sales").err()).contains("shop.sales already holds these files");
                rig.run("downsample", "taxi", "--fraction", "1").succeeded();
                rig.run("downsample", "shop.sales", "--size", 3, "--seed", 7).succeeded();
            }
            rig.run("demo", "--rows", 240).succeeded();
        }
    }

    @Test
    void whatWasEditedInLocalsTablesIsNotLost() throws IOException {
        try (Rig rig = Release.withHome(new Rig(Target.LOCAL))) {
            rig.sql(
                    "UPDATE nyctaxidb.trip SET vendor_id = 'mine' WHERE month = 12; UPDATE shop.sales_sample SET id = 100; UPDATE shop.sales SET id = 100 WHERE city = 'Tromsø'");
            assertThat(rig.run("load", "taxi", TaxiData.EDGE.files()).failed(1))
                    .contains("nyctaxidb.trip month=12 are not those of the files", "--replace");
            assertThat(importSales(rig, "shop.sales").failed(1))
                    .contains("--replace")
                    .doesNotContain("already holds these");
            assertThat(rig.run("downsample", "shop.sales", "--size", 3, "--seed", 7)
                            .failed(1))
                    .contains("--replace");
            assertThat(
                            rig.sql(
                                    "SELECT (SELECT vendor_id FROM nyctaxidb.trip WHERE month = 12) AS v, (SELECT max(id) FROM shop.sales) AS a, (SELECT min(id) FROM shop.sales_sample) AS b"))
                    .isEqualTo("v,a,b\nmine,100,100\n");

            List<String> asked = new ArrayList<>();
            LoadReport report = rig.loader()
                    .load(
                            rig.taxi(),
                            TaxiData.EDGE.files().toString(),
                            "nyctaxidb",
                            ReadOptions.DEFAULT,
                            asked::add,
                            new Progress());
            assertThat(asked).hasSize(1);
            assertThat(report.summary()).startsWith("Loaded 47 rows");
            assertThat(rig.sql("SELECT count(*) AS n FROM nyctaxidb.trip WHERE vendor_id = 'mine'"))
                    .isEqualTo("n\n0\n");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void anImportASampleAndAnOptimizedCopyOnHiveAreRecognised(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Object[] sample = {"downsample", rig.table("t"), "--size", 3, "--seed", 7};
            importSales(rig, rig.table("t")).succeeded();
            rig.run(sample).succeeded();
            rig.run("optimize", rig.table("t"), "--table", rig.table("copy")).succeeded();
            Release.markOnHive(rig, "shop.sales", rig.table("t"));
            Release.markOnHive(rig, "shop.sales_sample", rig.table("t_sample"));
            Release.markOnHive(rig, "shop_orc.sales", rig.table("copy"));
            Object[] readCopy = {"sql", "-e", "SELECT * FROM " + rig.table("copy")};

            assertThat(rig.run(readCopy).err()).doesNotContain("out of date");
            rig.run(sample).succeeded();
            assertThat(importSales(rig, rig.table("t")).err()).contains("already holds these files");

            rig.sql("INSERT OVERWRITE TABLE DB.t PARTITION (city='Tromsø') SELECT 100, DATE '2024-02-02', 20");
            Release.markOnHive(rig, "shop.sales", rig.table("t"));
            assertThat(importSales(rig, rig.table("t")).failed(1)).contains("--replace");
            assertThat(rig.rowsOf(rig.table("t"))).anyMatch(row -> row.startsWith("100|"));
            assertThat(rig.run(readCopy).err()).contains("is out of date");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"nyctaxidb", "seen"})
    void aLoadOnHiveIsRecognised(String released, @TempDir Path plain) throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            Files.copy(TaxiData.EDGE.files().resolve("trip_fare_10.csv"), plain.resolve("trip_fare_10.csv"));
            String folder = (released.equals("seen") ? "file://" : "") + plain;
            rig.runPack("load", "taxi", folder).succeeded();
            Release.markOnHive(rig, released + ".fare", rig.table("fare"));
            assertThat(rig.runPack("load", "taxi", folder).err()).contains("already holds these files");

            Release.markOnHive(rig, released + ".fare", rig.table("fare"));
            rig.sql(
                    "INSERT OVERWRITE TABLE DB.fare PARTITION (month=10) SELECT 'mine', hack_license, vendor_id, pickup_datetime, payment_type, fare_amount, surcharge, mta_tax, tip_amount, tolls_amount, total_amount FROM DB.fare");
            assertThat(rig.runPack("load", "taxi", folder).failed(1)).contains("month=10 are not those of the files");
            assertThat(rig.sql("SELECT medallion FROM DB.fare")).isEqualTo("medallion\nmine\n");
        }
    }
}
