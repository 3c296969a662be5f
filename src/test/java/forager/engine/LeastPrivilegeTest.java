package forager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Workbench;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.feature.steps.Comparison;
import forager.feature.steps.Step;
import forager.feature.steps.StepRunner;
import forager.store.Account;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.TaxiData;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Hive with SQL-standard authorization. The administrator's table is transactional, and has been updated and deleted from. */
class LeastPrivilegeTest {
    private static final String DATA = Rig.uniqueName();
    private static final TableName SALES = new TableName(DATA, "sales");
    private static final List<String> ROWS = List.of("1|2.5|north", "2|99.0|north", "4|7.0|south", "5|∅|south");
    private static boolean created;

    private Rig rig;

    @BeforeEach
    void logIn() {
        rig = new Rig(Target.SECURED).withoutStorage();
        if (!created) {
            try (Rig admin = new Rig(Servers.secured())) {
                admin.sql("""
                        CREATE DATABASE X; CREATE TABLE X.sales (id int, price double) PARTITIONED BY (region string);
                        INSERT INTO X.sales VALUES (1, 2.5, 'north'), (2, 3, 'north'), (3, 4, 'south'), (4, 7, 'south'), (5, NULL, 'south');
                        UPDATE X.sales SET price = 99 WHERE id = 2; DELETE FROM X.sales WHERE id = 3;
                        CREATE VIEW X.dear AS SELECT id FROM X.sales WHERE price > 5; CREATE TABLE X.salaries (amount int);
                        CREATE TABLE X.lines AS SELECT i % 17 AS a, 2 * (i % 17) + i % 3 AS y FROM (SELECT 1) one LATERAL VIEW posexplode(split(space(300), ' ')) many AS i, v;
                        GRANT SELECT ON X.lines TO USER analyst; GRANT SELECT ON X.sales TO USER analyst; GRANT SELECT ON X.dear TO USER analyst""".replace("X", DATA));
            }
            created = true;
        }
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void selectIsEnoughToBrowseProfileAndExport() {
        assertThat(rig.rowsOf(SALES)).isEqualTo(ROWS);
        assertThat(rig.<String>inSession(session -> session.catalog().definition(SALES)))
                .contains("`price` double", "PARTITIONED BY (`region` string)");
        assertThat(rig.<String>inSession(session -> session.catalog().definition(SALES.sibling("dear"))))
                .contains("CREATE VIEW", "> 5");
        assertThat(rig.run("profile", SALES).succeeded()).contains("price", "99");
        assertThat(rig.run("sql", "-e", "SELECT * FROM " + DATA + ".salaries").failed(1))
                .contains("You lack the right SELECT on " + DATA + ".salaries.");
    }

    @Test
    void selectIsEnoughToRunStepsAndToTrain() {
        StepRunner runner = new StepRunner(
                rig.inSession(session -> session.catalog().get(SALES)),
                rig.workbench.packs().commonFragments());
        List<Step> steps = List.of(new Step.Filter("price", Comparison.GREATER, "50", ""));
        assertThat(rig.<List<String>>inSession(
                        session -> runner.over(session, steps, outcome -> Rig.spelled(session.query(outcome.query())))))
                .containsExactly("2|99.0|north");
        assertThat(rig.run("train", DATA + ".lines", "--target", "y", "--task", "regression")
                        .succeeded())
                .contains("r2");
    }

    @Test
    void selectIsEnoughToSampleToAFileAndToLocal() throws IOException {
        assertThat(rig.run("downsample", SALES).failed(1))
                .contains("You lack ownership of the database " + DATA, "--write-database", "--out", "--keep-locally")
                .doesNotContain("Drawing");

        Path file = rig.folder.resolve("sample.csv");
        assertThat(rig.run("downsample", SALES, "--size", 2, "--stratify", "region", "--out", file)
                        .succeeded())
                .contains("north,2,1,50.0,50.0", "south,2,1,50.0,50.0");
        assertThat(Files.readAllLines(file)).hasSize(3).first().isEqualTo("id,price,region");

        rig.run("downsample", SALES, "--fraction", 1, "--keep-locally", "--out", file)
                .succeeded();
        assertThat(Files.readAllLines(file)).hasSize(5);
        assertThat(rig.runAsIs("sql", "--format", "csv", "-e", "SELECT sum(price) AS total FROM " + SALES + "_sample")
                        .succeeded())
                .isEqualTo("total\n108.5\n");
    }

    @Test
    void aDatabaseOfOnesOwnIsEnoughToWrite() throws IOException {
        rig.run("downsample", SALES, "--fraction", 1, "--write-database", rig.database)
                .succeeded();
        assertThat(rig.rowsOf(rig.table("sales_sample"))).isEqualTo(ROWS);
        Path first = directoryOf("sales_sample");
        Rig.Outcome again = rig.run("downsample", SALES, "--size", 1, "--write-database", rig.database, "--replace");
        again.succeeded();
        assertThat(again.err()).doesNotContain("Could not remove");
        assertThat(first).doesNotExist();

        rig.run("optimize", SALES, "--write-database", rig.database).succeeded();
        assertThat(rig.rowsOf(rig.table("sales"))).isEqualTo(ROWS);
        rig.importing(rig.write("a.csv", "id,word\n1,one\n")).succeeded();
        Table source = rig.inSession(session -> session.catalog().get(SALES));
        new StepRunner(source, rig.workbench.packs().commonFragments())
                .write(
                        rig.warehouse(),
                        List.of(),
                        rig.table("stepped"),
                        Optional.of("region"),
                        Consent.GIVEN,
                        new Progress());
        assertThat(rig.rowsOf(rig.table("stepped"))).isEqualTo(ROWS);

        assertThat(rig.tables()).containsExactly("sales", "sales_sample", "stepped", "t");
        assertThat(rig.workbench.log().read()).contains("create external table").doesNotContain(" location ");
    }

    @Test
    void aMissingRightIsFoundBeforeAnyFileIsRead() throws IOException {
        assertThat(rig.run("import", rig.write("a.csv", "id,word\n1,one\n"), "--table", DATA + ".mine")
                        .failed(1))
                .contains("You lack ownership")
                .doesNotContain("Reading");
        assertThat(rig.run("load", "taxi", TaxiData.EDGE.files(), "--param", "database=" + DATA)
                        .failed(1))
                .contains("You lack ownership")
                .doesNotContain("Reading");
    }

    @Test
    void rowsGoOverTheConnectionForOneWhoMayNotPointATableAtFiles() throws IOException {
        rig.environment.put(Workbench.STORAGE_VARIABLE, Account.emulatorConnectionString());
        Rig.Outcome imported = rig.importing(
                rig.write("a.csv", "id,word\n1,one\n"), "--container", "sandbox/x", "--cluster-address", "file:///usr");
        imported.succeeded();
        assertThat(imported.err()).contains("You lack the right", "on the files in");
        assertThat(rig.rowsOf(rig.table("t"))).containsExactly("1|one");
    }

    private Path directoryOf(String table) {
        return Path.of(URI.create(rig.inSession(session -> session.catalog().get(rig.table(table)))
                .location()));
    }
}
