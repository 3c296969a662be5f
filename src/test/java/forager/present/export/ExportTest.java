package forager.present.export;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Progress;
import forager.engine.duckdb.DuckDbSql;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExportTest {
    private static final String TYPES =
            "id bigint, words string, big bigint, amount decimal(30,4), ratio double, day date, moment timestamp, flag boolean";
    private static final List<String> PIECES = List.of(
            ",", ";", "\"", "'", "\n", "\r\n", "\r", "\t", " ", "\\", "=1+1", "<b>", "é", "😀", "NA", "007", "_x0041_",
            "\u0001", "a", "${x}", "\\N");

    private final Rig rig = new Rig(Target.LOCAL);

    @AfterEach
    void close() {
        rig.close();
    }

    private static Row randomRow(long id, Random random) {
        Object[] values = {
            id,
            random.ints(random.nextInt(5), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(joining()),
            random.nextLong() >> random.nextInt(64),
            new BigDecimal(
                    new BigInteger(random.nextInt(49), random).multiply(BigInteger.valueOf(random.nextInt(3) - 1)), 4),
            random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30),
            LocalDate.ofEpochDay(random.nextInt(200_000) - 100_000),
            LocalDateTime.ofEpochSecond(
                    random.nextInt(), random.nextInt(3) * random.nextInt(400_000) * 1000, ZoneOffset.UTC),
            random.nextBoolean()
        };
        values[1 + random.nextInt(values.length - 1)] = null;
        return Row.of(values);
    }

    @ParameterizedTest
    @EnumSource
    void randomRowsComeBackFromEveryFormat(FileFormat format) throws IOException {
        for (int seed = 1; seed <= 4; seed++) {
            Random random = new Random(seed);
            Result rows = Result.of(
                    TYPES,
                    LongStream.range(0, 30L * seed * seed)
                            .mapToObj(id -> randomRow(id, random))
                            .toList());
            Path file = rig.folder.resolve(seed + "." + format.extension());
            rig.workbench.export().toFile(rows::sendTo, file, new Progress());

            assertThat(rig.importing(file, "--type", "amount=decimal(30,4)")
                            .succeeded()
                            .replace("\"", "")
                            .replace(",", " ")
                            .replace("\n", " "))
                    .isEqualTo("column type " + TYPES.replace(", ", " ").replace(",", " ") + " ");
            assertThat(rig.rowsOf(rig.table("t"))).as("seed " + seed).isEqualTo(Rig.spelled(rows));
        }
    }

    @Test
    void inAWorkbookTextStaysTextAndLongNumbersKeepTheirDigits() throws IOException {
        Path file = rig.folder.resolve("a.xlsx");
        rig.run(
                        "sql",
                        "-e",
                        "SELECT '=1+1' AS \"=a\", '08123' AS b, 9007199254740993 AS c, 2.5 AS d, TIMESTAMP '2013-03-10 02:30:00' AS e",
                        "--out",
                        file)
                .succeeded();

        try (XSSFWorkbook book = new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)))) {
            XSSFSheet sheet = book.getSheetAt(0);
            assertThat(sheet.getRow(0).getCell(0).getCellType()).isEqualTo(CellType.STRING);
            List<Cell> cells = new ArrayList<>();
            sheet.getRow(1).forEach(cells::add);
            assertThat(cells)
                    .extracting(Cell::getCellType)
                    .containsExactly(
                            CellType.STRING, CellType.STRING, CellType.STRING, CellType.NUMERIC, CellType.NUMERIC);
            assertThat(cells).extracting(Cell::toString).startsWith("=1+1", "08123", "9007199254740993", "2.5");
            assertThat(cells.get(4).getLocalDateTimeCellValue()).isEqualTo(LocalDateTime.of(2013, 3, 10, 2, 30));
        }
    }

    @Test
    void moreThanASheetHoldsIsRefusedAndLeavesTheOldFile() throws IOException {
        Path file = rig.write("a.xlsx", "old");
        rig.sql("CREATE SCHEMA DB; CREATE VIEW DB.many AS FROM range(1048576)");

        assertThat(rig.run("export", rig.table("many"), "--out", file, "--replace")
                        .failed(1))
                .contains("1,048,575");
        assertThat(rig.run("sql", "-e", "FROM " + rig.table("many"), "--out", file, "--replace")
                        .failed(1))
                .contains("1,048,575");
        assertThat(rig.run("sql", "-e", "SELECT repeat('x', 40000) AS long", "--out", file, "--replace")
                        .failed(1))
                .contains("40,000 characters in long");
        assertThat(file).hasContent("old");
    }

    @Test
    void anMlTableGoesToBlobStorageWithItsNestedColumnsAsText() {
        Servers.azurite();
        Object[] command = {
            "sql", "-e", "SELECT 1 AS n, [1, 2] AS list", "--out", "train.mltable", "--to", rig.database + "/ml"
        };
        rig.run(command).succeeded();
        command[2] = "SELECT 2 AS n";
        assertThat(rig.run(command).failed(1)).contains("--replace");

        rig.run("download", rig.database + "/ml/train.mltable", "--to", rig.folder)
                .succeeded();
        assertThat(Rig.read(rig.folder.resolve("MLTable"))).contains("- file: ./data.parquet", "- read_parquet:");
        assertThat(rig.sql("SELECT n, list, typeof(list) AS type FROM "
                        + DuckDbSql.parquet(rig.folder.resolve("data.parquet"))))
                .isEqualTo("n,list,type\n1,\"[1,2]\",VARCHAR\n");
        assertThat(Path.of("train.mltable")).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3"})
    @Hive3InMatrix
    void nestedValuesAreJsonOnEveryWarehouse(Target target) {
        try (Rig any = new Rig(target)) {
            String query = target == Target.LOCAL
                    ? "SELECT MAP {1.5: {'t': TIMESTAMP '2013-03-10 02:30:00', 's': ['it''s, \"x\"', 'NULL', NULL, '', 'a\\b]'], 'n': 'nan'::DOUBLE}} AS v"
                    : "SELECT map(1.5, named_struct('t', cast('2013-03-10 02:30:00' AS timestamp), 's', array('it\\'s, \"x\"', 'NULL', NULL, '', 'a\\\\b]'), 'n', sqrt(1e0) * cast('NaN' AS double))) AS v";
            Path file = any.folder.resolve("a.jsonl");
            any.run("sql", "-e", query, "--out", file).succeeded();

            assertThat(Rig.read(file).replace("nan", "NaN"))
                    .isEqualTo(
                            "{\"v\":{\"1.5\":{\"t\":\"2013-03-10 02:30:00\",\"s\":[\"it's, \\\"x\\\"\",\"NULL\",null,\"\",\"a\\\\b]\"],\"n\":\"NaN\"}}}\n");
        }
    }

    @Test
    void anyTextInsideANestedValueComesOutOfLocalAsDuckDbsOwnJsonHasIt() {
        Random random = new Random(1);
        List<String> pieces = Stream.concat(
                        PIECES.stream(), Stream.of("[", "]", "{", "}", "(", ")", "=", ":", "NULL", "null"))
                .toList();
        String texts = Stream.generate(() -> random.ints(random.nextInt(4), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(joining()))
                .limit(2000)
                .map(DUCKDB::quoteLiteral)
                .collect(joining(", "));
        Result both = rig.inSession(session -> session.query(
                "SELECT v, to_json(v)::VARCHAR FROM (SELECT {'a, b': [t, t], m: MAP {t: t}, j: [to_json(t)]} AS v FROM unnest(["
                        + texts + "]) u(t))"));

        assertThat(both.rows())
                .hasSize(2000)
                .allSatisfy(row -> assertThat(row.text(0)).isEqualTo(row.text(1)));
    }

    @Test
    void whatIsInsideNestedValuesSurvivesACopy() {
        String values =
                "SELECT ['{\"a\":1.5,\"t\":true}'::JSON] AS j, ['\\x00\\xFF'::BLOB] AS b, [12345678901234567890.12] AS d, [9007199254740993] AS n";
        rig.run("sql", "-e", values, "--keep-locally", rig.table("t")).succeeded();

        assertThat(rig.sql("FROM DB.t")).isEqualTo(rig.sql(values));
    }

    @Test
    void aScriptDoesNotBeginIfItsRowsMayNotReplaceAnEarlierCopy() {
        rig.sql("CREATE TABLE log (n INT)");
        String script = "INSERT INTO log VALUES (1); FROM log";
        rig.run("sql", "-e", script, "--keep-locally", rig.table("t")).succeeded();

        assertThat(rig.run("sql", "-e", script, "--keep-locally", rig.table("t"))
                        .failed(1))
                .contains("--replace");
        assertThat(rig.sql("FROM log")).isEqualTo("n\n1\n");
    }

    @Test
    void aReportIsOnePageInWhichTextStaysText() throws IOException {
        rig.write("home/packs/p/pack.hql", "-- title: <i>Shop</i>\n-- param: database database = main\n");
        rig.write(
                "home/packs/p/explorations/e.hql",
                "-- title: A \"<b>\"\n-- chart: bar x=name y=n\nSELECT '<script>alert(1)</script>' AS name, 2 AS n");
        Path page = rig.folder.resolve("report.html");

        rig.run("explore", "p", "--report", page).succeeded();

        assertThat(Files.readString(page))
                .contains("&lt;i&gt;Shop", "<td>&lt;script&gt;", "src=\"data:image/png;base64,iVBOR")
                .doesNotContain("<script", "<i>Shop", "\"<b>\"", "http://", "https://");
    }
}
