package forager.feature.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Workbench;
import forager.core.home.ScratchFolder;
import forager.core.job.Consent;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.files.ReadOptions;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Loading files that the cluster already sees. */
class ClusterLoadTest {
    private static String upload(Rig rig, Path files) {
        rig.run("upload", files, "--to", "sandbox/raw/" + rig.database, "--replace")
                .succeeded();
        return "wasb://sandbox@devstoreaccount1/raw/" + rig.database + "/";
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void theyGiveTheRightAnswersAndStayWhereTheyAre(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path files = rig.edgeFiles();
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(files.resolve("trip_fare_3.csv.gz")))) {
                Files.copy(files.resolve("trip_fare_3.csv"), out);
            }
            Files.delete(files.resolve("trip_fare_3.csv"));
            rig.write("edge/notes.txt", "not data");
            String address = upload(rig, files);
            String storage = rig.environment.remove(Workbench.STORAGE_VARIABLE);

            assertThat(rig.runPack("load", "taxi", address).err()).contains("Loaded 47 rows from 8 files", "notes.txt");
            assertThat(rig.runPack("load", "taxi", address).succeeded())
                    .contains("unchanged")
                    .doesNotContain("loaded");
            assertThat(rig.runPack("explore", "taxi/bad-coordinates").succeeded())
                    .isEqualTo(TaxiData.EDGE.expected("bad-coordinates"));
            rig.runPack("downsample", "taxi", "--fraction", 1, "--out", rig.folder.resolve("sample.csv"))
                    .succeeded();
            TaxiData.assertSameRows(
                    Files.readString(rig.folder.resolve("sample.csv")), TaxiData.EDGE.expected("sample"));
            assertThat(rig.tables()).containsExactly("fare", "nyctaxi_downsampled_dataset", "trip");

            rig.environment.put(Workbench.STORAGE_VARIABLE, storage);
            assertThat(rig.run("upload", files, "--to", "sandbox/raw/" + rig.database)
                            .succeeded())
                    .doesNotContain("uploaded");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void brokenRowsFailOrAreSetAsideAndAReplacedPartitionLeavesNoFiles(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            String whole = Files.readString(TaxiData.EDGE.files().resolve("trip_fare_3.csv"));
            Path file = rig.write(
                    "in/trip_fare_3.csv",
                    whole.replace("2013-03-02", "2013-02-30")
                                    .replace("2013-03-03 23:59:59,CRD,10", "2013-03-03 23:59:59,CRD,ten")
                            + "CUT_OFF,DRI");
            // The sandbox's servers share this machine's disk, so this stands for hdfs:// and the rest.
            Path shared = Files.createTempDirectory("cluster-files");
            try (ScratchFolder folder = new ScratchFolder(shared)) {
                Files.copy(file, folder.file("trip_fare_3.csv"));
                String address = "file://" + shared;
                assertThat(rig.runPack("load", "taxi", address).failed(1))
                        .contains("trip_fare_3.csv, 3 rows cannot be read", "--set-aside");
                assertThat(rig.tables()).isEmpty();

                Rig.Outcome outcome = rig.runPack("load", "taxi", address, "--set-aside");
                assertThat(outcome.succeeded()).contains("month=3,loaded,5,3");
                assertThat(Path.of(outcome.err()
                                .replaceFirst("(?s).*trip_fare_3.csv in ", "")
                                .strip()))
                        .content()
                        .contains("CUT_OFF,DRI", "cannot be \"\"ten", "2013-02-30");
                String old = rig.inSession(session -> LoadCleaner.locations(session.catalog(), rig.table("fare"))
                        .get("month=3"));

                Files.writeString(folder.file("trip_fare_3.csv"), whole);
                assertThat(rig.runPack("load", "taxi", address).failed(1)).contains("--replace");
                assertThat(rig.runPack("load", "taxi", address, "--replace").succeeded())
                        .contains("month=3,replaced,7,0");
                assertThat(Path.of(URI.create(old))).doesNotExist();
                assertThat(folder.file("trip_fare_3.csv")).hasContent(whole);
            }
        }
    }

    @Test
    void anInterruptedLoadDoesNotCopyTheRowsAgain() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            String address = upload(rig, TaxiData.EDGE.files().resolve("trip_data_3.csv"));
            Job<LoadReport> job = Waiting.start(progress ->
                    rig.loader().load(rig.taxi(), address, rig.database, ReadOptions.DEFAULT, Consent.GIVEN, progress));
            assertThat(Waiting.cancelAt("Checking " + rig.database, job)).isInstanceOf(Outcome.Cancelled.class);
            assertThat(rig.tables()).isEmpty();
            assertThat(rig.runPack("load", "taxi", address).err())
                    .contains("Resuming an earlier load", "Loaded 6 rows")
                    .doesNotContain("Copying");
        }
    }

    @Test
    void aWrongHeaderOrAnEmptyFolderIsNamed() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            String address = upload(rig, rig.write("in/trip_fare_1.csv", "medallion,tip\na,1\n"));
            assertThat(rig.runPack("load", "taxi", address).failed(1))
                    .contains("trip_fare_1.csv", "It lacks hack_license");
            assertThat(rig.runPack("load", "taxi", address + "absent").failed(1))
                    .contains("The cluster finds no files named");
            assertThat(rig.runAsIs("load", "taxi", address).failed(2)).contains("Local cannot read");
        }
    }

    /** A pack with one table, {@code t}, whose files are {@code t_1.csv} and so on. */
    private static String pack(Rig rig, String columns) throws IOException {
        rig.write(
                "home/packs/shop/tables/t.hql",
                "-- files: t_{part}.csv\n-- partition: part 1..9\nCREATE TABLE t (" + columns + ")");
        rig.write(
                "home/packs/shop/pack.hql",
                "-- title: Shop\n-- description: Orders.\n-- param: database database = shop\n");
        return "shop";
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void everyNumberThatFitsItsTypeLoadsAsFromThisComputer(Target target) throws IOException {
        try (Rig rig = new Rig(target);
                Rig local = new Rig(Target.LOCAL)) {
            String good = """
                    i,b,d
                    2147483647,9223372036854775807,1.7976931348623157e308
                    -2147483648,-9223372036854775808,-1e-300
                    +0000000000007,-00000000000000000000000000000000000000009,0000000000000000000000000000000001.5
                    1000000000.00,1234567890123456789.,.5
                    1e3,1.5E+3,1e100
                    """;
            String bad = """
                    2147483648,1,1
                    -2147483649,1,1
                    1,9223372036854775808,1
                    1,-9223372036854775809,1
                    1,1e40,1
                    1.5,1,1
                    --1,1,1
                    1,1,1e309
                    """;
            String address = upload(rig, rig.write("in/t_1.csv", good + bad));
            String columns = "i INT, b BIGINT, d DOUBLE";

            assertThat(rig.runPack("load", pack(rig, columns), address, "--set-aside")
                            .succeeded())
                    .contains("part=1,loaded,5,8");
            local.runPack(
                            "load",
                            pack(local, columns),
                            local.write("in/t_1.csv", good).getParent())
                    .succeeded();
            assertThat(rig.rowsOf(rig.table("t")))
                    .isEqualTo(local.rowsOf(local.table("t")))
                    .contains("-2147483648|-9223372036854775808|-1.0E-300|1", "7|-9|1.5|1");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void aRowThatLooksLikeTheHeaderIsData(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path files = rig.write("in/t_1.csv", "\uFEFFid,status\nord-1,paid\nstatus,id\nid,status\n")
                    .getParent();
            try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(files.resolve("t_2.csv.gz")))) {
                out.write("\n\nStatus, ID\r\nvoid,ord-2\r\nStatus, ID\r\n".getBytes(UTF_8));
            }
            rig.write("in/t_3.csv", "Orders,March\nid,status\nord-3,paid\n");
            String address = upload(rig, files);
            String pack = pack(rig, "id STRING, status STRING");

            assertThat(rig.runPack("load", pack, address).failed(1)).contains("t_3.csv, 1 row", "above the header");
            rig.runPack("load", pack, address, "--set-aside").succeeded();
            assertThat(rig.rowsOf(rig.table("t")))
                    .containsExactly(
                            "ID|Status|2",
                            "id|status|1",
                            "ord-1|paid|1",
                            "ord-2|void|2",
                            "ord-3|paid|3",
                            "status|id|1");
        }
    }

    @Test
    void aFileWithNoHeaderIsRefusedAndOneColumnNeedsNoSeparator() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            String pack = pack(rig, "id STRING");

            assertThat(rig.runPack("load", pack, upload(rig, rig.write("in/t_1.csv", "paid\nvoid\n")))
                            .failed(1))
                    .contains("In t_1.csv, no header was found", "name the columns id");
            rig.runPack("load", pack, upload(rig, rig.write("in/t_1.csv", "id\npaid\nvoid\n")))
                    .succeeded();
            assertThat(rig.rowsOf(rig.table("t"))).containsExactly("paid|1", "void|1");
        }
    }
}
