package forager.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Progress;
import forager.engine.duckdb.DuckDbSql;
import forager.present.chart.ChartSpec;
import forager.present.chart.Charts;
import forager.present.chart.Labels;
import forager.present.chart.Palette;
import forager.present.results.ResultStore;
import forager.present.results.SortAndFilter;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.StreamSupport;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

class OldDatesTest {
    private static final String FAR = """
            SELECT x::DATE AS d, x::TIMESTAMP AS t, 1 AS n
            FROM unnest(['-infinity', '0100-01-01 (BC)', '0044-03-15 (BC)', '1582-10-09', '12000-01-01', 'infinity']) u(x)""";

    private static final String FAR_AS_CSV = """
            d,t,n
            -infinity,-infinity,1
            -0099-01-01,-0099-01-01 00:00:00,1
            -0043-03-15,-0043-03-15 00:00:00,1
            1582-10-09,1582-10-09 00:00:00,1
            +12000-01-01,+12000-01-01 00:00:00,1
            infinity,infinity,1
            """;

    private static String local(Rig rig, String query) {
        return rig.runAsIs("sql", "-e", query, "--format", "csv").succeeded();
    }

    private static String saved(Rig rig, Path file) throws IOException {
        if (file.toString().endsWith(".csv")) {
            return Rig.read(file).replace("\r", "");
        }
        if (file.toString().endsWith(".parquet")) {
            return local(rig, "FROM " + DuckDbSql.parquet(file));
        }
        try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)))) {
            return StreamSupport.stream(book.getSheetAt(0).spliterator(), false)
                    .map(row -> StreamSupport.stream(row.spliterator(), false)
                            .map(cell -> cell.getCellType() == CellType.STRING
                                    ? cell.getStringCellValue()
                                    : cell.getNumericCellValue() % 1 == 0
                                            ? String.valueOf((long) cell.getNumericCellValue())
                                            : Row.of(cell.getLocalDateTimeCellValue())
                                                    .text(0))
                            .collect(joining(",", "", "\n")))
                    .collect(joining());
        }
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void oldDatesStayAsWrittenEverywhere(Target target) throws IOException {
        String written = "id,d,t\n1,1582-10-09,1969-12-31 23:59:59.25\n";
        try (Rig rig = new Rig(target)) {
            assertThat(rig.importing(Path.of("src/test/resources/files/old-dates.csv"))
                            .succeeded())
                    .contains("d,date", "t,timestamp");

            assertThat(rig.sql("SELECT * FROM DB.t ORDER BY id")).isEqualTo(written);
            for (String name : List.of("a.csv", "a.parquet", "a.xlsx")) {
                rig.run("export", rig.table("t"), "--out", rig.folder.resolve(name))
                        .succeeded();
                assertThat(saved(rig, rig.folder.resolve(name))).as(name).isEqualTo(written);
            }
            rig.run("export", rig.table("t"), "--keep-locally", rig.table("copy"))
                    .succeeded();
            assertThat(local(rig, "FROM " + rig.table("copy"))).isEqualTo(written);
            rig.run("downsample", rig.table("t"), "--fraction", 1).succeeded();
            assertThat(rig.sql("SELECT * FROM DB.t_sample")).isEqualTo(written);
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void orcKeepsTheDaysThatTheJulianCalendarLacks(Target target) throws IOException {
        String written = "d,t\n1582-10-09,1582-10-09 01:00:00\n1600-01-01,1970-01-01 00:00:00\n";
        try (Rig rig = new Rig(target)) {
            rig.importing(rig.write("a.csv", written)).succeeded();
            rig.run("downsample", rig.table("t"), "--fraction", 1).succeeded();

            assertThat(rig.sql("SELECT * FROM DB.t_sample ORDER BY d")).isEqualTo(written);
            assertThat(rig.<String>inSession(session ->
                            session.catalog().get(rig.table("t_sample")).format()))
                    .isEqualTo("ORC");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void parquetKeepsThemToo(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.inSession(session -> {
                WritePermit permit = WritePermit.of(session.catalog(), rig.table("t"), TableOwnership.Role.IMPORTED);
                TableOwnership ownership = TableOwnership.ofWholeTable(
                        permit.role(), Provenance.of(Origin.UNKNOWN, ""), List.of(), TableOwnership.Data.REAL);
                NewRows rows =
                        NewRows.counted(Column.listOf("d date"), 0, List.of("SELECT DATE '1582-10-09'"), List.of(1L));
                session.writer().replaceTable(permit, rows.inParquet(), ownership);
                return true;
            });

            assertThat(rig.rowsOf(rig.table("t"))).containsExactly("1582-10-09");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void aTableThatOrcCannotHoldKeepsItsOtherValuesAndItsPartitions(Target target) {
        String query = """
                FROM (VALUES (TIMESTAMP '1969-12-31 23:59:59.5', '', 'a'::BLOB, [1, NULL], 'a'),
                  (TIMESTAMP '2013-03-10 02:30:00', e'\\\\N\\n', '\\xFF'::BLOB, [], NULL), (NULL, NULL, NULL, NULL, 'a')) v(t, s, b, l, p)""";
        try (Rig rig = new Rig(target)) {
            Path file = rig.folder.resolve("a.parquet");
            rig.runAsIs("sql", "-e", query, "--out", file).succeeded();

            assertThat(rig.importing(file, "--partition-by", "p").err())
                    .contains("is stored as RCFile", "Imported 3 rows");
            assertThat(rig.rowsOf(rig.table("t")))
                    .containsExactly(
                            "1969-12-31 23:59:59.5||YQ==|[1,null]|a",
                            "2013-03-10 02:30:00|\\N\n|/w==|[]|∅",
                            "∅|∅|∅|∅|a");
            assertThat(rig.tables()).containsExactly("t");
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3})
    void aYearThatHiveCannotHoldIsRefusedBeforeTheUpload(Target target) {
        try (Rig rig = new Rig(target)) {
            Path file = rig.folder.resolve("a.parquet");
            rig.runAsIs("sql", "-e", "SELECT DATE '0044-03-15 (BC)' AS d, TIMESTAMP '12000-01-01' AS t", "--out", file)
                    .succeeded();

            assertThat(rig.importing(file, "--type", "t=string").failed(1))
                    .contains("forager: The column d has 0044-03-15 (BC)", "--type d=string")
                    .doesNotContain("Uploading");
            assertThat(rig.importing(file, "--type", "d=string").failed(1))
                    .contains("The column t has 12000-01-01 00:00:00");
            rig.importing(file, "--type", "d=string", "--type", "t=string").succeeded();
            assertThat(rig.rowsOf(rig.table("t"))).containsExactly("0044-03-15 (BC)|12000-01-01 00:00:00");
        }
    }

    @Test
    void localPrintsAndSavesBcAndInfinity() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            assertThat(rig.sql(FAR)).isEqualTo(FAR_AS_CSV);
            assertThat(
                            rig.sql(
                                    "SELECT 'infinity'::TIMESTAMP_NS a, '-infinity'::TIMESTAMP_MS b, 'infinity'::TIMESTAMPTZ c, ['infinity'::TIMESTAMP] d"))
                    .endsWith("infinity,-infinity,infinity,\"[\"\"infinity\"\"]\"\n");
            for (String name : List.of("a.csv", "a.parquet", "a.xlsx")) {
                rig.run("sql", "-e", FAR, "--out", rig.folder.resolve(name)).succeeded();
                assertThat(saved(rig, rig.folder.resolve(name))).as(name).isEqualTo(FAR_AS_CSV);
            }
            assertThat(rig.run("sql", "-e", "SELECT 'infinity'::TIMESTAMP_S AS s")
                            .failed(1))
                    .contains("the infinity in s");
            rig.sql("CREATE SCHEMA DB; CREATE TABLE DB.t AS " + FAR);
            assertThat(rig.run("profile", rig.table("t")).succeeded())
                    .contains(
                            "d,date,6,0,6,-infinity,-0099-01-01,-0043-03-15,1582-10-09,infinity,",
                            "t,timestamp,6,0,6,-infinity,-0099-01-01 00:00:00,");
        }
    }

    @Test
    void infinityIsSavedBesideNanoseconds() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path file = rig.folder.resolve("a.parquet");
            rig.run(
                            "sql",
                            "-e",
                            "SELECT unnest(['infinity', '2024-01-01 00:00:00.000000001'])::TIMESTAMP_NS AS t",
                            "--out",
                            file)
                    .succeeded();

            assertThat(saved(rig, file)).isEqualTo("t\ninfinity\n2024-01-01 00:00:00.000000001\n");
        }
    }

    @Test
    void theGridSortsAndFiltersThemAndChartsLeaveInfinityOut() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Result far = rig.inSession(session -> session.query(FAR));
            for (int column = 0; column < 2; column++) {
                SortAndFilter sorted = new SortAndFilter(Optional.of(new SortAndFilter.Sort(column, false)), "");
                assertThat(ResultStore.arrange(rig.workbench.home(), far, sorted, new Progress())
                                .read(0, 6, new Progress()))
                        .isEqualTo(far.rows());
            }
            assertThat(ResultStore.arrange(
                                    rig.workbench.home(),
                                    far,
                                    new SortAndFilter(Optional.empty(), "d > 2000"),
                                    new Progress())
                            .size())
                    .isEqualTo(2);

            assertThat(far.rows().get(0).position(0)).isEqualTo(Double.NEGATIVE_INFINITY);
            for (String spec : List.of(
                    "line x=d y=n",
                    "scatter x=t y=n",
                    "histogram x=d",
                    "histogram x=t",
                    "bar x=d y=n",
                    "heatmap x=d y=t by=n")) {
                assertThat(Charts.png(List.of(Charts.prepare(ChartSpec.parse(spec), far, Labels.NONE)
                                .draw(Palette.LIGHT))))
                        .as(spec)
                        .isNotEmpty();
            }
        }
    }
}
