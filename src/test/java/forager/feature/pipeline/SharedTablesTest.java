package forager.feature.pipeline;

import static forager.engine.Dialects.HIVE;
import static forager.feature.pipeline.PipelineTest.daily;
import static forager.feature.pipeline.PipelineTest.days;
import static forager.feature.pipeline.PipelineTest.pipeline;
import static forager.feature.pipeline.PipelineTest.states;
import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SharedTablesTest {
    private static final String FILL = "CREATE OR REPLACE TABLE stage AS SELECT '${hiveconf:Day}' AS day";

    /** The later activity fails on 4 May until the table "broken" is emptied. */
    private static Path staged(Rig rig, String fill, String table) throws IOException {
        rig.sql("CREATE TABLE t (day VARCHAR, rows_of VARCHAR); CREATE TABLE broken AS SELECT '2024-05-04'");
        return pipeline(
                rig,
                daily("fill", fill, ""),
                daily(
                        "use",
                        "SELECT error('broken') WHERE '${hiveconf:Day}' IN (FROM broken); INSERT INTO t SELECT '${hiveconf:Day}', day FROM "
                                + table,
                        ", \"dependsOn\": [{\"activity\": \"fill\"}]"));
    }

    @Test
    void aTableIsNotFilledAgainUntilItsFailedReaderHasRun() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path file = staged(rig, FILL, "main.STAGE");
            for (int attempt = 1; attempt <= 2; attempt++) {
                Rig.Outcome outcome = days(rig, "run", file, 5);
                assertThat(states(outcome)).containsExactly("done 1", "failed " + attempt, "waiting 0", "waiting 0");
                assertThat(outcome.failed(1))
                        .contains("It would fill stage, which use, 2024-05-04 to 2024-05-05 has yet to read");
            }
            rig.sql("DELETE FROM broken");
            assertThat(states(days(rig, "run", file, 5))).containsExactly("done 1", "done 3", "done 1", "done 1");
            days(rig, "run", file, 5, "--again").succeeded();
            assertThat(rig.sql("SELECT count(*) AS n, count_if(day = rows_of) AS own FROM t"))
                    .isEqualTo("n,own\n4,4\n");
        }
    }

    @Test
    void aReaderWhoseTableHasBeenFilledSinceRunsOnlyWithItsWholeWindow() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path file = staged(rig, FILL, "stage");
            days(rig, "run", file, 4).failed(1);
            rig.run("pipeline", "run", file, "--from", "2024-05-05", "--to", "2024-05-06")
                    .succeeded();
            rig.sql("DELETE FROM broken");
            assertThat(days(rig, "run", file, 5).failed(1))
                    .contains("it reads stage, which has been filled since by fill, 2024-05-05", "--again");
            days(rig, "run", file, 4, "--again").succeeded();
            assertThat(rig.sql("FROM t ORDER BY 1"))
                    .isEqualTo("day,rows_of\n2024-05-04,2024-05-04\n2024-05-05,2024-05-05\n");
        }
    }

    @Test
    void aTableThatIsTheSameForEveryWindowHoldsNothingUp() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path file = staged(rig, "CREATE OR REPLACE TABLE stage AS SELECT 'any' AS day", "stage");
            assertThat(states(days(rig, "run", file, 5))).containsExactly("done 1", "failed 1", "done 1", "done 1");
            rig.sql("DELETE FROM broken");
            days(rig, "run", file, 5).succeeded();
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            INSERT OVERWRITE TABLE `db`.`s` SELECT @                  | SELECT * FROM db.s                   | true
            FROM a INSERT OVERWRITE TABLE s PARTITION (p='x') SELECT @ | SELECT * FROM s                      | true
            DROP TABLE IF EXISTS s; CREATE EXTERNAL TABLE s LOCATION '@' | SELECT * FROM s                    | true
            TRUNCATE TABLE s; INSERT INTO s SELECT @                  | SELECT * FROM s                      | true
            LOAD DATA INPATH '@' OVERWRITE INTO TABLE s               | SELECT * FROM s                      | true
            ALTER TABLE s SET LOCATION '/@'                           | SELECT * FROM s                      | true
            INSERT OVERWRITE DIRECTORY '/tmp/s' SELECT @              | CREATE TABLE e LOCATION '/tmp/s/'    | true
            INSERT INTO s SELECT @                                    | SELECT * FROM s; DELETE FROM s       | true
            CREATE TABLE IF NOT EXISTS s (a INT); INSERT INTO s SELECT @ | SELECT * FROM s                   | false
            DELETE FROM s WHERE day = @; INSERT INTO s SELECT @       | SELECT * FROM s                      | false
            INSERT OVERWRITE TABLE s PARTITION (day='@') SELECT 1     | SELECT * FROM s                      | false
            INSERT OVERWRITE TABLE s PARTITION (p='x', day) SELECT @  | SELECT * FROM s                      | false
            CREATE TABLE s_@ AS SELECT 1                              | SELECT * FROM s_@                    | false
            CREATE TABLE s AS SELECT @                                | DROP TABLE s; CREATE TABLE s (a INT); SELECT * FROM s | false
            """)
    void aFixedTableIsKnownByTheScriptsWords(String filler, String reader, boolean shared) {
        BiFunction<String, String, TableUse> use =
                (script, day) -> TableUse.of(List.of(script.replace("@", day).split(";", -1)), HIVE);
        assertThat(use.apply(filler, "4").leftFor(use.apply(reader, "4")).stream()
                        .anyMatch(use.apply(filler, "5")::writes))
                .isEqualTo(shared);
    }
}
