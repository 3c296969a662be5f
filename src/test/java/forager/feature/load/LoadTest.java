package forager.feature.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.Consent;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.engine.TableOwnership;
import forager.engine.Warehouse;
import forager.engine.duckdb.DuckDbSql;
import forager.files.ReadOptions;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class LoadTest {
    private static final String COUNTS = "SELECT month, count(*) AS n FROM DB.trip GROUP BY month ORDER BY month";
    private static final String EDGE_COUNTS = "month,n\n1,14\n3,6\n10,2\n12,1\n";

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void loadingTwiceEqualsLoadingOnceAndOtherFilesNeedConsent(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path files = rig.edgeFiles();
            rig.runPack("load", "taxi", files).succeeded();
            List<String> blobs = target == Target.LOCAL ? List.of() : rig.loadedBlobs();
            assertThat(rig.runPack("load", "taxi", files).succeeded())
                    .contains("unchanged")
                    .doesNotContain("loaded");

            dropLastLine(files.resolve("trip_data_3.csv"));
            assertThat(rig.runPack("load", "taxi", files).failed(1))
                    .contains(rig.database + ".trip month=3", "--replace");
            assertThat(rig.sql(COUNTS)).isEqualTo(EDGE_COUNTS);

            assertThat(rig.loader()
                            .load(
                                    rig.taxi(),
                                    files.toString(),
                                    rig.database,
                                    ReadOptions.DEFAULT,
                                    agreed -> {},
                                    new Progress())
                            .summary())
                    .startsWith("Loaded 5 rows from 1 file");
            assertThat(rig.sql(COUNTS)).isEqualTo(EDGE_COUNTS.replace("3,6", "3,5"));
            if (target != Target.LOCAL) {
                assertThat(rig.loadedBlobs())
                        .as("only the replaced partition's file is new")
                        .hasSize(8)
                        .filteredOn(blobs::contains)
                        .hasSize(7);
            }
        }
    }

    @Targets
    void tripsWithoutFaresLoadAndCanBeExplored(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path folder = rig.write(
                            "some/trip_data_3.csv",
                            Files.readString(TaxiData.EDGE.files().resolve("trip_data_3.csv")))
                    .getParent();
            rig.write("some/notes.txt", "");
            assertThat(rig.runPack("load", "taxi", folder).err()).contains("Loaded 6 rows", "notes.txt");
            assertThat(rig.runPack("explore", "taxi/monthly-counts").succeeded())
                    .isEqualTo("month,trips,fares\n3,6,0\n");
            assertThat(rig.runPack("downsample", "taxi", "--fraction", 1).succeeded())
                    .contains("left out: no fare,5", "kept,0");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4"})
    void aCutOffFileFailsTheWholeLoadUnlessBadRowsAreSetAside(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path files = rig.edgeFiles();
            Files.writeString(files.resolve("trip_data_12.csv"), "CUT_OFF,DRIV", StandardOpenOption.APPEND);
            assertThat(rig.runPack("load", "taxi", files).failed(1))
                    .contains("trip_data_12.csv", "line 3 ", "--set-aside");
            assertThat(rig.tables()).isEmpty();

            Rig.Outcome outcome = rig.runPack("load", "taxi", files, "--set-aside");
            assertThat(outcome.succeeded()).contains("trip,month=12,loaded,1,1");
            Path kept = Path.of(outcome.err()
                    .replaceFirst("(?s).*bad row of trip_data_12.csv in ", "")
                    .strip());
            assertThat(kept).content().contains("3,", "\"CUT_OFF,DRIV\"");
            assertThat(rig.sql(COUNTS)).isEqualTo(EDGE_COUNTS);
        }
    }

    @Test
    void theRealCutOffFileIsRefusedByLine() {
        Path files = TaxiData.shared().resolve("data/taxi-real-trips-only");
        try (Rig rig = new Rig(Target.LOCAL)) {
            assertThat(rig.runPack("load", "taxi", files).failed(1)).contains("trip_data_12.csv", "line 12211 ");
            rig.runPack("load", "taxi", files, "--set-aside").succeeded();
            assertThat(rig.sql(COUNTS)).isEqualTo("month,n\n6,14300\n12,12209\n");
        }
    }

    @ParameterizedTest
    @CsvSource({"HIVE_4,Reading", "HIVE_4,Uploading", "HIVE_4,Checking t", "HIVE_3,Checking t", "LOCAL,Reading"})
    @Hive3InMatrix
    void aCancelledLoadChangesNoTableAndCanBeDiscarded(Target target, String step) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path files = rig.edgeFiles();
            String at = step.equals("Checking t") ? "Checking " + rig.database : step;
            Job<LoadReport> job = Waiting.start(progress -> rig.loader()
                    .load(rig.taxi(), files.toString(), rig.database, ReadOptions.DEFAULT, Consent.GIVEN, progress));

            assertThat(Waiting.cancelAt(at, job)).isInstanceOf(Outcome.Cancelled.class);
            List<String> databases = rig.inSession(session -> session.catalog().databases());
            assertThat(databases).doesNotContain(rig.database);

            for (Loader.Unfinished load : Loader.unfinished(rig.workbench.home(), warning -> {})) {
                rig.loader().discard(rig.taxi(), load.request(), new Progress());
            }
            assertThat(Loader.unfinished(rig.workbench.home(), warning -> {})).isEmpty();
            if (target != Target.LOCAL) {
                assertThat(rig.loadedBlobs()).isEmpty();
            }
        }
    }

    @Test
    void aCrashedLoadOnLocalResumesFromItsWorkingTablesWithOnlyTheFilesThatAreStillThere() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path files = rig.folder.resolve("raw");
            rig.run("demo", "--rows", 1200, "--out", files).succeeded();
            // An Error gets past every clean-up, as a crash does.
            Warehouse crashing = (Warehouse) Proxy.newProxyInstance(
                    getClass().getClassLoader(), new Class<?>[] {Warehouse.class}, (proxy, method, arguments) -> {
                        try (Stream<Path> journals =
                                Files.walk(rig.workbench.home().area("loads"))) {
                            if (journals.anyMatch(file -> file.endsWith("journal.json")
                                    && Rig.read(file).contains("trip-12"))) {
                                throw new InternalError("crash");
                            }
                        }
                        return method.invoke(rig.warehouse(), arguments);
                    });
            assertThatThrownBy(() -> new Loader(
                                    rig.workbench.home(),
                                    crashing,
                                    () -> null,
                                    (pack, database, written, progress) -> {})
                            .load(
                                    rig.taxi(),
                                    files.toString(),
                                    rig.database,
                                    ReadOptions.DEFAULT,
                                    Consent.GIVEN,
                                    new Progress()))
                    .hasMessage("crash");
            assertThat(rig.tables()).hasSize(2).allMatch(name -> name.startsWith("forager_"));

            Files.delete(files.resolve("trip_data_1.csv"));
            dropLastLine(files.resolve("trip_data_2.csv"));
            assertThat(rig.runPack("load", "taxi", files).err()).contains("which had read 22 files", "Reading 1 file");
            assertThat(rig.tables()).containsExactly("fare", "trip");
            rig.sql("CREATE TABLE expected AS FROM read_csv("
                    + DuckDbSql.fileToRead(files).replaceFirst("'$", "/trip_data_*.csv')"));
            String sums = "SELECT count(*) AS n, sum(hash(medallion, pickup_datetime)) AS h FROM ";
            assertThat(rig.sql(sums + "DB.trip")).isEqualTo(rig.sql(sums + "expected"));
        }
    }

    @Test
    void anAnswerForOneFileLeavesTheOthersLoaded() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path files = rig.edgeFiles();
            Path fares = files.resolve("trip_fare_1.csv");
            Files.writeString(fares, "Total,,,,,1,2,3,4,5,6\n", StandardOpenOption.APPEND);
            assertThat(rig.runPack("load", "taxi", files).failed(1)).contains("--last-line 15");
            assertThat(rig.runPack("load", "taxi", files, "--last-line", 15).failed(2))
                    .contains("only one file");
            rig.runPack("load", "taxi", fares, "--last-line", 15).succeeded();
            assertThat(rig.runPack("load", "taxi", files).succeeded())
                    .contains("fare,month=1,unchanged", "trip,month=1,loaded");
            Files.delete(fares);
            assertThat(rig.runPack("load", "taxi", files, "--decimal", "point").err())
                    .contains("Nothing to do");
            assertThat(rig.runPack("load", "taxi", files, "--missing", "1").failed(1))
                    .contains("--replace");
        }
    }

    @Test
    void aWorkbookStandsForTheCsvFileOfItsNameAndOffsetsBecomeUtc() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path book = rig.write(
                            "in/trip_fare_1.csv",
                            Files.readString(TaxiData.EDGE.files().resolve("trip_fare_1.csv"))
                                    .replaceAll("\\d\\d:\\d\\d:\\d\\d", "10:00:00+02:00"))
                    .resolveSibling("trip_fare_2.xlsx");
            String hours =
                    "SELECT month, hour(pickup_datetime) AS hour, count(*) AS n FROM DB.fare GROUP BY ALL ORDER BY ALL";
            rig.runPack("load", "taxi", book.getParent(), "--ignore-offsets").succeeded();
            rig.run("sql", "-e", "SELECT * EXCLUDE (month) FROM " + rig.table("fare"), "--out", book)
                    .succeeded();
            Files.copy(book, book.resolveSibling("trip_fare_1.xlsx"));
            assertThat(rig.runPack("load", "taxi", book.getParent(), "--replace")
                            .err())
                    .contains("stored as UTC", "trip_fare_1.xlsx.");
            assertThat(rig.sql(hours)).isEqualTo("month,hour,n\n1,8,14\n2,10,14\n");
        }
    }

    @Test
    void aWrongClusterAddressIsFoundBeforeAnythingIsUploaded() {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            String error = rig.runPack(
                            "load",
                            "taxi",
                            TaxiData.EDGE.files(),
                            "--cluster-address",
                            "wasb://sandbox@devstoreaccount1/elsewhere")
                    .failed(1);
            assertThat(error).contains("The cluster cannot read").doesNotContain("Reading");
            assertThat(rig.loadedBlobs()).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4"})
    void aCopyOfForagersTableIsTheUsersOwn(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            rig.sql("ALTER TABLE DB.trip RENAME TO " + (target == Target.LOCAL ? "" : "DB.") + "mine");
            Optional<TableOwnership> mark = rig.inSession(
                    session -> session.catalog().get(rig.table("mine")).ownership());
            assertThat(mark).isEmpty();
        }
    }

    @Test
    void aPartitionThatTheUserDeletedIsLoadedAgain() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            rig.sql("DELETE FROM DB.trip WHERE month = 3");
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            assertThat(rig.sql(COUNTS)).isEqualTo(EDGE_COUNTS);
        }
    }

    @Test
    void aPartitionThatLostRowsIsNotTakenAsLoaded() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
            rig.sql("DELETE FROM DB.trip WHERE medallion = 'SWAPPED'");
            assertThat(rig.runPack("load", "taxi", TaxiData.EDGE.files()).failed(1))
                    .contains("trip month=3", "--replace");
            rig.runPack("load", "taxi", TaxiData.EDGE.files(), "--replace").succeeded();
            assertThat(rig.sql(COUNTS)).isEqualTo(EDGE_COUNTS);
        }
    }

    @Test
    void aTableThatTheUserRenamedAfterAnInterruptedLoadKeepsItsFiles() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            Path files = rig.edgeFiles();
            rig.runPack("load", "taxi", files).succeeded();
            dropLastLine(files.resolve("trip_data_3.csv"));
            Job<LoadReport> job = Waiting.start(progress -> rig.loader()
                    .load(rig.taxi(), files.toString(), rig.database, ReadOptions.DEFAULT, Consent.GIVEN, progress));
            assertThat(Waiting.cancelAt("Checking " + rig.database, job)).isInstanceOf(Outcome.Cancelled.class);

            rig.sql("ALTER TABLE DB.trip RENAME TO DB.backup");
            rig.runPack("load", "taxi", files).succeeded();
            assertThat(rig.sql(COUNTS.replace("trip", "backup"))).isEqualTo(EDGE_COUNTS);
        }
    }

    @Test
    void generatedRowsAreNeverPutAmongRealOnes() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("CREATE SCHEMA demo; CREATE TABLE demo.mine AS SELECT 1");
            assertThat(rig.run("demo", "--rows", 50).failed(1)).contains("demo.mine");
            rig.sql("DROP TABLE demo.mine");
            rig.run("demo", "--rows", 1000).succeeded();
            assertThat(
                            rig.sql(
                                    "SELECT count(*) AS n FROM demo.trip JOIN demo.fare USING (medallion, hack_license, pickup_datetime)"))
                    .isEqualTo("n\n1000\n");
            assertThat(rig.run("downsample", "taxi", "--param", "database=demo", "--table", "main.s")
                            .failed(2))
                    .contains("Generated rows stay");
        }
    }

    @Test
    void generatedFilesDoNotOverwriteRealOnesUnasked() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path files = rig.edgeFiles();
            assertThat(rig.run("demo", "--out", files).failed(1)).contains("trip_data_1.csv", "--replace");
            assertThat(files.resolve("trip_data_1.csv"))
                    .hasSameBinaryContentAs(TaxiData.EDGE.files().resolve("trip_data_1.csv"));
        }
    }

    private static void dropLastLine(Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        Files.write(file, lines.subList(0, lines.size() - 1));
    }
}
