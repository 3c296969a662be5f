package forager.core.home;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ActivityLogTest {
    @Test
    void itStaysSmallAndKeepsTheLatestLines(@TempDir Path folder) throws IOException {
        ActivityLog log = new ActivityLog(new Home(folder));
        IntStream.range(0, 1000).forEach(i -> log.accept("x".repeat(3000) + " " + i));
        assertThat(log.read())
                .hasSizeBetween((int) ActivityLog.MAX_BYTES, (int) (2 * ActivityLog.MAX_BYTES + 10_000))
                .endsWith(" 999\n");
    }

    @Test
    void itTellsWhatFailedOnAClusterWithoutAnyValue() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4).withoutStorage()) {
            rig.importing(rig.write("a.csv", "id,word,planted_column\n31337,planted,x\n"))
                    .succeeded();
            assertThat(rig.run("sql", "-e", "SELECT assert_true(word <> 'planted'), plantedword FROM " + rig.table("t"))
                            .failed(1))
                    .contains("plantedword");

            assertThat(rig.workbench.log().read())
                    .contains(
                            "forager import",
                            "Connected to Apache Hive 4.0.1",
                            "Sent: insert overwrite table",
                            "Sent: the user's select",
                            "Refused: SQLState 42000, code 10004",
                            "MissingColumnException")
                    .doesNotContain("planted", "31337", Base64.getEncoder().encodeToString("planted".getBytes(UTF_8)));
        }
    }
}
