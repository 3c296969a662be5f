package forager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.home.ScratchFolder;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Targets;
import forager.testing.TaxiData;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No table or database that Forager drops takes files with it that Forager does not mean to delete. */
class KeptFilesTest {
    private static final String COUNTS = "SELECT month, count(*) AS n FROM DB.trip GROUP BY month ORDER BY month";

    private static Rig onPurgingServer() {
        return new Rig(Servers.hive(4) + "?hive.external.table.purge.default=true");
    }

    private static Path month(Rig rig, int month) throws IOException {
        String name = "trip_data_" + month + ".csv";
        return rig.write(
                        "m" + month + "/" + name,
                        Files.readString(TaxiData.EDGE.files().resolve(name)))
                .getParent();
    }

    private static long trips(int month) throws IOException {
        return Files.readAllLines(TaxiData.EDGE.files().resolve("trip_data_" + month + ".csv"))
                        .size()
                - 1L;
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSecondMonthJoinsTheFirstOnAServerThatPurgesByDefault(boolean readByCluster) throws IOException {
        try (Rig rig = onPurgingServer()) {
            Path plain = Files.createTempDirectory("forager-raw");
            try (ScratchFolder unused = new ScratchFolder(plain)) {
                for (int month : List.of(1, 3)) {
                    Path folder = Files.move(month(rig, month), plain.resolve("m" + month));
                    rig.runPack("load", "taxi", readByCluster ? "file://" + folder : folder)
                            .succeeded();
                    assertThat(folder.resolve("trip_data_" + month + ".csv")).exists();
                }
            }
            assertThat(rig.sql(COUNTS)).isEqualTo("month,n\n1," + trips(1) + "\n3," + trips(3) + "\n");
        }
    }

    @Test
    void aWorkingTableThatWouldPurgeIsDroppedWithoutItsFiles() throws IOException {
        try (Rig rig = onPurgingServer()) {
            rig.runPack("load", "taxi", month(rig, 1)).succeeded();
            String live = rig.inSession(
                    session -> session.catalog().get(rig.table("trip")).location());
            rig.sql("CREATE EXTERNAL TABLE DB.left_over (x INT) LOCATION '" + live + "'");
            rig.inSession(session -> {
                session.writer().dropWorkingTable(rig.table("left_over"));
                return true;
            });
            assertThat(rig.tables()).containsExactly("fare", "trip");
            assertThat(rig.sql(COUNTS)).isEqualTo("month,n\n1," + trips(1) + "\n");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void replacingATableLeavesTheFilesOfAPartitionThatTheUserAdded(Target target, @TempDir Path own)
            throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.importing(rig.write("a.csv", "n,city\n1,Oslo\n"), "--partition-by", "city")
                    .succeeded();
            Path made = Path.of(URI.create(rig.inSession(
                    session -> session.catalog().get(rig.table("t")).location())));
            Path file = Files.writeString(own.resolve("mine"), "");
            rig.sql("ALTER TABLE DB.t ADD PARTITION (city='Rome') LOCATION '" + own.toUri() + "'");

            rig.importing(rig.write("a.csv", "n,city\n2,Oslo\n"), "--partition-by", "city")
                    .succeeded();

            assertThat(rig.rowsOf(rig.table("t"))).containsExactly("2|Oslo");
            assertThat(file).exists();
            assertThat(made).doesNotExist();
            assertThat(rig.tables()).containsExactly("t");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void aNewDatabaseIsTakenBackOnlyIfItsDirectoryHoldsNoFile(Target target, @TempDir Path directory)
            throws IOException {
        try (Rig rig = new Rig(target)) {
            Path earlier = Files.writeString(
                    Files.createDirectory(directory.resolve("orders")).resolve("000000_0"), "1\n");
            rig.sql("CREATE DATABASE DB LOCATION '" + directory.toUri() + "'");
            Function<Session, List<String>> takeBack = session -> {
                session.writer().dropDatabaseIfEmpty(rig.database);
                return session.catalog().databases();
            };
            assertThat(rig.inSession(takeBack)).contains(rig.database);
            assertThat(rig.tables()).isEmpty();
            Files.delete(earlier);
            assertThat(rig.inSession(takeBack)).doesNotContain(rig.database);
        }
    }
}
