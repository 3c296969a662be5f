package forager.engine;

import static forager.engine.Dialects.DUCKDB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.Progress;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

/** A table of Forager's that has changed since it was written is replaced only with consent, and always with it. */
class EditedTablesTest {
    private static final String CSV = "id,amount\n1,10\n2,20\n3,\n4,-1\n";
    private static final List<String> ROWS = List.of("1|10", "2|20", "3|∅", "4|-1");

    /** Hive cannot update an external table, but this does the same on both. */
    private static void setAmount(Rig rig, String table, String expression) {
        rig.sql(
                rig.warehouse().dialect() == DUCKDB
                        ? "UPDATE DB." + table + " SET amount = " + expression
                        : "INSERT OVERWRITE TABLE DB." + table + " SELECT id, " + expression + " FROM DB." + table);
    }

    @Targets
    void anImportNoticesAnyEditAndReplaceUndoesIt(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            Path file = rig.write("a.csv", CSV);
            Object[] again = {"import", file, "--table", rig.table("t")};
            rig.run(again).succeeded();
            assertThat(rig.run(again).err()).contains("already holds these files");
            assertThat(rig.importing(file).err()).contains("Imported 4 rows");

            // Hive's own hash adds up to the same after each of these.
            for (String edit : List.of(
                    "CASE WHEN id < 3 THEN 30 - amount ELSE amount END",
                    "coalesce(amount, 0)",
                    "CASE WHEN amount = -1 THEN 0 ELSE amount END")) {
                setAmount(rig, "t", edit);
                List<String> edited = rig.rowsOf(rig.table("t"));
                assertThat(rig.run(again).failed(1)).contains("has been changed since Forager wrote it", "--replace");
                assertThat(rig.rowsOf(rig.table("t"))).isEqualTo(edited).isNotEqualTo(ROWS);
                rig.importing(file).succeeded();
                assertThat(rig.rowsOf(rig.table("t"))).isEqualTo(ROWS);
            }
        }
    }

    @Targets
    void aLoadNoticesAnEditAndReplaceRewritesEveryPartition(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.write("home/packs/shop/pack.hql", "-- title: Shop\n-- param: database database = shop\n");
            rig.write(
                    "home/packs/shop/tables/t.hql",
                    "-- files: t_{year}.csv\n-- partition: year 2000..2099\nCREATE TABLE t (id BIGINT, amount BIGINT)");
            rig.write("raw/t_2023.csv", CSV);
            Path raw = rig.write("raw/t_2024.csv", CSV).getParent();
            rig.runPack("load", "shop", raw).succeeded();
            List<String> loaded = rig.rowsOf(rig.table("t"));
            assertThat(rig.runPack("load", "shop", raw, "--replace").succeeded())
                    .contains("year=2023,replaced", "year=2024,replaced");

            rig.sql(
                    target == Target.LOCAL
                            ? "UPDATE DB.t SET amount = 30 - amount WHERE year = 2024"
                            : "INSERT OVERWRITE TABLE DB.t PARTITION (year=2024) SELECT id, 30 - amount FROM DB.t WHERE year = 2024");
            assertThat(rig.runPack("load", "shop", raw).failed(1))
                    .contains("year=2024 have been changed since")
                    .doesNotContain("year=2023");
            assertThat(rig.rowsOf(rig.table("t"))).contains("1|20|2024");

            List<String> asked = new ArrayList<>();
            rig.loader()
                    .load(
                            rig.workbench.packs().get("shop"),
                            raw.toString(),
                            rig.database,
                            ReadOptions.DEFAULT,
                            asked::add,
                            new Progress());
            assertThat(asked).hasSize(1);
            assertThat(rig.rowsOf(rig.table("t"))).isEqualTo(loaded);
            rig.sql(
                    target == Target.LOCAL
                            ? "ALTER TABLE DB.t ADD note VARCHAR; UPDATE DB.t SET note = 'mine' WHERE year = 2024"
                            : "ALTER TABLE DB.t ADD COLUMNS (note STRING) CASCADE; INSERT OVERWRITE TABLE DB.t PARTITION (year=2024) SELECT id, amount, 'mine' FROM DB.t WHERE year = 2024");
            assertThat(rig.runPack("load", "shop", raw).failed(1))
                    .contains("year=2024 have been changed since")
                    .doesNotContain("year=2023");
            rig.write("raw/t_2024.csv", CSV + "broken\n");
            rig.runPack("load", "shop", raw, "--replace", "--set-aside").succeeded();
            assertThat(rig.runPack("load", "shop", raw).err())
                    .contains("already holds these files", "t_2024.csv was loaded with 1 broken row set aside.");
            assertThat(rig.sql("SELECT count(*) AS n, count(note) AS notes FROM DB.t"))
                    .isEqualTo("n,notes\n8,0\n");
        }
    }

    @Targets
    void theSameSampleAgainKeepsWhatTheUserAddedToIt(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.importing(rig.write("a.csv", CSV)).succeeded();
            Object[] sample = {"downsample", rig.table("t"), "--fraction", 1};
            rig.run(sample).succeeded();
            rig.run(sample).succeeded();
            boolean local = target == Target.LOCAL;
            List<Runnable> edits = List.of(
                    () -> setAmount(rig, "t_sample", "amount + 1"),
                    () -> rig.sql(
                            local
                                    ? "ALTER TABLE DB.t_sample ADD label VARCHAR"
                                    : "ALTER TABLE DB.t_sample ADD COLUMNS (label STRING)"),
                    () -> rig.sql(
                            local
                                    ? "COMMENT ON COLUMN DB.t_sample.id IS 'checked'"
                                    : "ALTER TABLE DB.t_sample CHANGE id id BIGINT COMMENT 'checked'"));
            for (Runnable edit : edits) {
                edit.run();
                List<String> edited = rig.rowsOf(rig.table("t_sample"));
                assertThat(rig.run(sample).failed(1)).contains("has been changed since Forager wrote it");
                assertThat(rig.rowsOf(rig.table("t_sample"))).isEqualTo(edited);
                rig.run("downsample", rig.table("t"), "--fraction", 1, "--replace")
                        .succeeded();
                assertThat(rig.rowsOf(rig.table("t_sample"))).isEqualTo(ROWS);
            }
        }
    }

    @Targets
    void anEditWhileTheNewRowsAreBeingMadeIsNoticedAtTheSwitch(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.importing(rig.write("a.csv", CSV)).succeeded();
            WritePermit permit = rig.inSession(
                    session -> WritePermit.of(session.catalog(), rig.table("t"), TableOwnership.Role.IMPORTED));
            setAmount(rig, "t", "7");
            Table table = permit.existing().orElseThrow();
            NewRows same = NewRows.counted(
                    table.columns(),
                    0,
                    List.of("SELECT cast(1 AS bigint) AS id, cast(2 AS bigint) AS amount"),
                    List.of(1L));
            assertThatThrownBy(() -> rig.inSession(session -> {
                        session.writer()
                                .replaceTable(permit, same, table.ownership().orElseThrow());
                        return true;
                    }))
                    .isInstanceOf(ConsentNeededException.class);
            assertThat(rig.rowsOf(rig.table("t"))).containsExactly("1|7", "2|7", "3|7", "4|7");
            assertThat(rig.tables()).containsExactly("t");
        }
    }

    @Test
    void aSampleThatWasKeptLocallyAndLabelledThereIsKept() throws IOException {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            rig.importing(rig.write("a.csv", CSV)).succeeded();
            Object[] sample = {"downsample", rig.table("t"), "--fraction", 1, "--keep-locally"};
            rig.run(sample).succeeded();
            rig.run(sample).succeeded();
            rig.runAsIs("sql", "-e", "UPDATE " + rig.table("t_sample") + " SET amount = 5")
                    .succeeded();
            assertThat(rig.run(sample).failed(1)).contains("On Local, " + rig.table("t_sample") + " has been changed");
        }
    }

    @Test
    void generatedTripsAreReplacedUnaskedOnlyWhileNobodyHasChangedThem() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            rig.run("demo", "--rows", 120).succeeded();
            rig.sql("UPDATE demo.fare SET tip_amount = 99 WHERE month = 2");
            assertThat(rig.run("demo", "--rows", 100).failed(1)).contains("demo.fare month=2 have been changed");
            rig.run("demo", "--rows", 100, "--replace").succeeded();
            assertThat(rig.sql("SELECT count(*) AS n FROM demo.fare")).isEqualTo("n\n100\n");
        }
    }

    /** If a new DuckDB hashes otherwise, every table that users have would count as edited. */
    @Test
    void localsChecksumOfTheSameRowsNeverChanges() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql(
                    "CREATE SCHEMA DB; CREATE TABLE DB.t AS SELECT 1 AS i, 2.5::DOUBLE AS d, 1.25 AS m, 'Tromsø and more text' AS s, DATE '2024-02-03' AS day, [1, NULL] AS l");
            String checksum = rig.inSession(
                    session -> TableContents.ofTable(session, session.catalog().get(rig.table("t")))
                            .checksum());
            assertThat(checksum).isEqualTo("a3c9cd47aad93064");
        }
    }

    @Test
    void aRecordIsStoredAsNamedFieldsWithAVersion() {
        Provenance record = new Provenance(
                Origin.UNKNOWN.with("seed", "7").with("key", "å&b"), "3 rows", OptionalLong.of(3), "abc", false);
        assertThat(record.encode())
                .isEqualTo("v=2&checksum=abc&description=3+rows&from.key=%C3%A5%26b&from.seed=7&rows=3");
        assertThat(Provenance.decode(record.encode(), TableOwnership.Role.SAMPLE))
                .isEqualTo(record);
        for (String unreadable : List.of("v=3&rows=3", "v=2&rows=many", "v=2&description=%", "none")) {
            assertThat(Provenance.decode(unreadable, TableOwnership.Role.LOADED))
                    .isEqualTo(Provenance.UNKNOWN);
        }
        String digest = "ab".repeat(32);
        assertThat(Provenance.decode("switching to " + digest + " MONTH_FIRST latin-1", TableOwnership.Role.LOADED))
                .isEqualTo(Provenance.switchingTo(ReadOptions.DEFAULT
                        .with(ReadOption.DATE_ORDER, "Month-First")
                        .with(ReadOption.ENCODING, "cp1252")
                        .origin()
                        .with("files", digest)));
    }
}
