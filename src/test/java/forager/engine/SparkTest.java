package forager.engine;

import static forager.engine.Dialects.SPARK;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Waiting;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What is particular to Spark. The other tests with a case for it compare its answers with Local's. */
@Tag("spark")
class SparkTest {
    private Rig rig;

    @BeforeEach
    void connect() {
        rig = new Rig(Target.SPARK);
        rig.sql("""
                CREATE DATABASE DB; CREATE TABLE DB.visits (id int, url string) USING parquet PARTITIONED BY (site string);
                INSERT INTO DB.visits VALUES (1, 'a', 'x/y'), (2, 'b', NULL); CREATE VIEW DB.ids AS SELECT id FROM DB.visits""");
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aPartitionColumnIsListedExportedAndProfiledOnce() {
        Table table = rig.inSession(session -> session.catalog().get(rig.table("visits")));
        assertThat(table.allColumns()).extracting(Column::name).containsExactly("id", "url", "site");
        assertThat(table.format()).isEqualTo("Parquet");
        assertThat(rig.<List<Partition>>inSession(session -> session.catalog().partitions(table)))
                .hasSize(2);
        assertThat(rig.<List<Catalog.Entry>>inSession(
                        session -> session.catalog().tables(rig.database)))
                .extracting(Catalog.Entry::view)
                .containsExactly(true, false);
        assertThat(rig.rowsOf(table.name())).containsExactly("1|a|x/y", "2|b|∅");
        assertThat(rig.run("profile", table.name()).succeeded().lines().filter(line -> line.startsWith("site,")))
                .hasSize(1);
    }

    @Test
    void rowsThatAnotherSessionAddsAreSeen() {
        rig.sql("CREATE TABLE DB.flat USING parquet AS SELECT 1 AS id");
        assertThat(rig.rowsOf(rig.table("flat"))).hasSize(1);
        rig.sql("INSERT INTO DB.flat VALUES (2)");
        assertThat(rig.rowsOf(rig.table("flat"))).hasSize(2);
    }

    @Test
    void errorsAreShortAndPlaced() {
        assertThat(rig.run("sql", "-e", "SELECT 1;\nSELECT id,\n  nosuch FROM " + rig.table("visits"))
                        .failed(1))
                .contains("On line 3, column 3: ", "`nosuch` cannot be resolved")
                .doesNotContain("Exception", "Project");
        assertThat(rig.run("sql", "-e", "SELECT *\n FORM x.y").failed(1)).contains("line 2", "Syntax error");
        assertThatThrownBy(() -> rig.inSession(session -> session.query("SELECT * FROM no.such")))
                .isInstanceOf(MissingTableException.class);
    }

    @Test
    void theUsersSessionKeepsSparksOwnRules() {
        assertThat(rig.run("sql", "-e", "SELECT cast('x' AS int)").failed(1)).contains("cannot be cast");
    }

    @Test
    void nestedValuesAreJson() {
        assertThat(rig.run(
                                "sql",
                                "-e",
                                "SELECT array('a\"b', NULL) AS a, named_struct('at', TIMESTAMP '2024-01-02 03:04:05.5', 'like', '2024-01-02 03:04:05.000000', 'b', X'00FF') AS a")
                        .succeeded())
                .isEqualTo(
                        "a,a_2\n\"[\"\"a\\\"\"b\"\",null]\",\"{\"\"at\"\":\"\"2024-01-02 03:04:05.5\"\",\"\"like\"\":\"\"2024-01-02 03:04:05.000000\"\",\"\"b\"\":\"\"AP8=\"\"}\"\n");
    }

    @Test
    void aQueryCanBeCancelled() {
        Job<Result> job = Waiting.start(progress -> {
            try (Session session = rig.warehouse().open(progress)) {
                progress.step("Querying");
                return session.query("SELECT max(md5(cast(id AS string))) FROM range(0, 100000000000, 1, 1)");
            }
        });
        Waiting.until(
                "the server has the query", () -> Waiting.log(job.progress()).contains("Querying"));
        new Progress().sleep(Duration.ofSeconds(1));
        job.progress().cancel();
        assertThat(Waiting.ending(job)).isInstanceOf(Outcome.Cancelled.class);
        assertThat(Waiting.log(job.progress())).noneMatch(line -> line.contains("did not confirm"));
    }

    @Test
    void aTableWhoseNameSparkTakesForASecretIsStillForagersOwn() {
        for (String seed : List.of("1", "2")) {
            rig.run(
                            "downsample",
                            rig.table("visits"),
                            "--fraction",
                            1,
                            "--seed",
                            seed,
                            "--table",
                            rig.table("urls"),
                            "--replace")
                    .succeeded();
        }
        assertThat(rig.tables()).containsExactly("ids", "urls", "visits");
    }

    @Test
    void aTableThatHasBeenPointedAtOtherFilesIsNotReplaced() throws IOException {
        rig.importing(rig.write("a.csv", "id,word\n1,a\n")).succeeded();
        Path theirs = rig.write("theirs/precious", "x");
        rig.sql("ALTER TABLE DB.t SET LOCATION '" + theirs.getParent().toUri() + "'");
        assertThat(rig.importing(rig.write("a.csv", "id,word\n2,b\n")).failed(1))
                .contains("pointed at other files");
        assertThat(theirs).exists();
    }

    @Test
    void aCopyKeepsItsTypesAndIsKnownToBeOutOfDate() {
        rig.sql("CREATE TABLE DB.times USING csv AS SELECT TIMESTAMP '2024-11-03 09:30:00Z' AS moment");
        rig.run("optimize", rig.table("times"), "--table", rig.table("copy")).succeeded();
        assertThat(rig.sql("SELECT unix_seconds(moment) AS s FROM DB.copy")).isEqualTo("s\n1730626200\n");
        rig.sql("INSERT INTO DB.times VALUES (TIMESTAMP '2025-01-01')");
        assertThat(rig.run("sql", "-e", "SELECT * FROM " + rig.table("copy")).err())
                .contains("is out of date");
    }

    @Test
    void oddNamesAndWideStructsSurviveAnExportAndASample() {
        String fields =
                IntStream.range(0, 30).mapToObj(i -> "'f" + i + "', " + i).collect(joining(", "));
        rig.sql("CREATE TABLE DB.odd USING parquet AS SELECT 1 AS id, 2 AS `# of trips`, named_struct(" + fields
                + ", 'first name', TIMESTAMP '2024-01-02 03:04:05') AS s");
        rig.run("downsample", rig.table("odd"), "--fraction", 1).succeeded();
        assertThat(rig.rowsOf(rig.table("odd_sample")))
                .isEqualTo(rig.rowsOf(rig.table("odd")))
                .singleElement()
                .asString()
                .startsWith("1|2|{\"f0\":0,")
                .endsWith("\"f29\":29,\"first name\":\"2024-01-02 03:04:05\"}");
    }

    @Test
    void filesInStorageAreNotAddedToAManagedTable() throws IOException {
        Path files = rig.edgeFiles();
        rig.withoutStorage()
                .runPack("load", "taxi", files.resolve("trip_data_3.csv"))
                .succeeded();
        assertThat(rig.onS3()
                        .runPack("load", "taxi", files, "--storage", "sandbox-s3")
                        .failed(1))
                .contains("was loaded over the connection");
    }

    @Test
    void aTableInHivesFormatKeepsItsTimes() {
        rig.sql("CREATE TABLE DB.times STORED AS ORC AS SELECT TIMESTAMP '2024-01-02 03:04:05' AS moment");
        rig.run("downsample", rig.table("times"), "--fraction", 1).succeeded();
        assertThat(rig.rowsOf(rig.table("times_sample"))).containsExactly("2024-01-02 03:04:05");
    }

    @Test
    void aHeaderThatSparkDoesNotSkipIsPointedOut() {
        rig.sql("CREATE TABLE DB.text (a string) STORED AS TEXTFILE TBLPROPERTIES ('skip.header.line.count' = '1')");
        assertThat(rig.run("profile", rig.table("text")).err()).contains("Spark reads them as rows");
    }

    @Test
    void aFileIsImportedThroughS3() throws IOException {
        rig.onS3()
                .importing(rig.write("a.csv", "id,word\n1,a\n"), "--storage", "sandbox-s3")
                .succeeded();
        assertThat(rig.rowsOf(rig.table("t"))).containsExactly("1|a");
    }

    @Test
    void itSaysWhatItWillNotAttempt() {
        assertThat(rig.runPack("load", "taxi", "wasb://sandbox@devstoreaccount1/raw")
                        .failed(2))
                .contains("Download the files first");
        rig.warehouse().identify(new Progress());
        assertThat(rig.warehouse().describe()).contains("Spark SQL", "Python transforms");
        assertThat(rig.warehouse().dialect()).isEqualTo(SPARK);
    }
}
