package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.engine.StatementRefusedException;
import forager.testing.Rig;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people save them. One reader serves both warehouses, so Local stands for them here. */
class SavedFilesTest {
    private static final String CLEAN = """
            id,full_name,zip,price,day
            1,"Ann, Jr",08123,1234.5,2024-01-31
            2,Bob,10115,,2024-02-01
            3,,99999,0.25,
            """;
    private static final String COLUMNS =
            "column,type\nid,bigint\nfull_name,string\nzip,string\nprice,double\nday,date\n";
    private static final List<String> ROWS =
            List.of("1|Ann, Jr|08123|1234.5|2024-01-31", "2|Bob|10115|∅|2024-02-01", "3|∅|99999|0.25|∅");

    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    private static String separated(String separator) {
        return CLEAN.replace(",", separator).replace("Ann" + separator, "Ann,");
    }

    private Rig.Outcome importing(String text, Object... options) throws IOException {
        return rig.importing(rig.write("file.csv", text), options);
    }

    private List<String> rows() {
        return rig.rowsOf(rig.table("t"));
    }

    static Stream<Named<String>> forms() {
        return Stream.of(
                Named.of("clean", CLEAN),
                Named.of(
                        "semicolons and decimal commas",
                        separated(";").replace("1234.5", "1.234,5").replace("0.25", "0,25")),
                Named.of("tabs", separated("\t")),
                Named.of("bars", separated("|")),
                Named.of("spaces after commas", separated(", ").replace(" \"Ann", "\"Ann")),
                Named.of("thousands", CLEAN.replace("1234.5", "\"1,234.50\"")),
                Named.of("BOM and CRLF", "\uFEFF" + CLEAN.replace("\n", "\r\n")),
                Named.of("CR", CLEAN.replace("\n", "\r")),
                Named.of("mixed line ends", CLEAN.replaceFirst("31\n", "31\r\n")),
                Named.of(
                        "a header of two lines in a cell",
                        CLEAN.replace("\n", "\r\n").replace("full_name", "\"Full\nname\"")),
                Named.of("the same with the line ends swapped", CLEAN.replace("full_name", "\"Full\r\nname\"")),
                Named.of("a title with another line end", "Sales\n" + CLEAN.replace("\n", "\r\n")),
                Named.of("a title as wide as the table", "Made by;Ann;of;our;team\n;;;;\n" + separated(";")),
                Named.of("no last line end", CLEAN.strip()),
                Named.of("a typed header", CLEAN.replace("id,full_name,zip", " ID ,Full Name,ZIP")),
                Named.of("empty rows", "\n" + CLEAN.replace("\n2", "\n\n,,,,\n  \n2") + ",,,,\n\n"),
                Named.of("a title", "Sales report, 2024\n\n" + CLEAN),
                Named.of("a title in CRLF", ("Sales\n\n" + CLEAN).replace("\n", "\r\n")),
                Named.of("padded titles", "Sales report;;;;\nPrinted:;today;;;\n;;;;\n" + separated(";")),
                Named.of("a title of two lines in a cell", "\"Sales\nreport\",,,,\n" + CLEAN),
                Named.of("Excel's separator line", "sep=;\n" + separated(";")),
                Named.of("a separator at each end of line", CLEAN.replace("\n", ",\n")),
                Named.of(
                        "a separator after each row", CLEAN.replace("\n", ",\n").replace("day,", "day")),
                Named.of(
                        "everything quoted",
                        CLEAN.replace("\"Ann, Jr\"", "A")
                                .replaceAll("(?m)(?<=^|,)([^,\n]*)(?=,|$)", "\"$1\"")
                                .replace("\"A\"", "\"Ann, Jr\"")),
                Named.of("NA", CLEAN.replace(",,", ",NA,").replace(",\n", ",NA\n")),
                Named.of("day first", CLEAN.replace("2024-01-31", "31.01.2024").replace("2024-02-01", "01.02.2024")),
                Named.of("month first", CLEAN.replace("2024-01-31", "1/31/24").replace("2024-02-01", "2/1/24")),
                Named.of(
                        "month names and short years",
                        CLEAN.replace("2024-01-31", "31 Jan 24").replace("2024-02-01", "1 February 24")),
                Named.of(
                        "month names",
                        CLEAN.replace("2024-01-31", "31-Jan-2024").replace("2024-02-01", "\"February 1, 2024\"")));
    }

    @ParameterizedTest
    @MethodSource("forms")
    void everyFormGivesTheSameTable(String text) throws IOException {
        assertThat(importing(text).succeeded()).isEqualTo(COLUMNS);
        assertThat(rows()).isEqualTo(ROWS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            9223372036854775807 -1                  # bigint         # -1 9223372036854775807
            9223372036854775808 1                   # decimal(38,0)  # 1 9223372036854775808
            0.30000000000000004 1e-3                # double         # 0.001 0.30000000000000004
            0.10000000000000001 2                   # double         # 0.1 2.0
            12345678901234567.89 1                  # decimal(19,2)  # 1.00 12345678901234567.89
            1,5 2,25                                # double         # 1.5 2.25
            +4420794600 +15551234567                # string         # +15551234567 +4420794600
            192.168.100.200 172.160.100.100         # string         # 172.160.100.100 192.168.100.200
            1.2.10 1.3.11                           # string         # 1.2.10 1.3.11
            1E5 2                                   # string         # 1E5 2
            1.0e999 2                               # string         # 1.0e999 2
            1.0e-999 2                              # string         # 1.0e-999 2
            1.23456789012345678901e5 2              # string         # 1.23456789012345678901e5 2
            2024-01-01T10:00Z                       # timestamp      # 2024-01-01_10:00:00
            TRUE false                              # boolean        # false true
            2024-02-28 2024-02-31                   # string         # 2024-02-28 2024-02-31
            2013-03-10T02:30:00 2013-03-11          # timestamp      # 2013-03-10_02:30:00 2013-03-11_00:00:00
            2024-01-01T00:30:00+01:00               # timestamp      # 2023-12-31_23:30:00
            2024-01-01T00:00:00.123456789           # string         # 2024-01-01T00:00:00.123456789
            NA DE FR                                # string         # DE FR NA
            """)
    void aColumnGetsTheTypeThatLosesNothing(String values, String type, String expected) throws IOException {
        assertThat(importing("x\n" + values.replace(" ", "\n") + "\n")
                        .succeeded()
                        .replace("\"", ""))
                .endsWith("x," + type + "\n");
        assertThat(rows())
                .isEqualTo(Stream.of(expected.split(" ", -1))
                        .map(value -> value.replace('_', ' '))
                        .toList());
    }

    @Test
    void aValueFarDownDecidesTheTypeAndIsNamed() throws IOException {
        Rig.Outcome outcome = importing("n,code\n" + "1,5\n".repeat(50_000) + "x,05\n");

        assertThat(outcome.succeeded()).contains("n,string", "code,string");
        assertThat(outcome.err()).contains("The column n is text, because of \"x\" in line 50002 of file.csv");
    }

    @Test
    void aColumnMayHaveTheNameOfDuckDbsRowNumber() throws IOException {
        assertThat(importing("RowID,n\n" + "a,1\n".repeat(200_000) + "b,x\n").err())
                .contains("\"x\" in line 200002");
        assertThat(rig.sql("SELECT rowid FROM DB.t WHERE n = 'x'")).isEqualTo("rowid\nb\n");
    }

    @Test
    void aFileAndItsArchiveAreNotBothImported() throws IOException {
        rig.write("parts/sales.csv", CLEAN);
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(rig.folder.resolve("parts/sales.csv.gz")))) {
            Files.copy(rig.folder.resolve("parts/sales.csv"), out);
        }

        assertThat(rig.importing(rig.folder.resolve("parts")).failed(1))
                .contains("sales.csv and sales.csv.gz may hold the same rows");
    }

    @Test
    void aNumberCanStandForNoValue() throws IOException {
        importing("temp,age\n-12.5,12\n-99.9,99\n", "--missing=-99.9,99").succeeded();

        assertThat(rows()).containsExactly("-12.5|12", "∅|∅");
    }

    @Test
    void theNumbersOfWorkbooksAndJsonHaveAPointWhateverTheirTextHas() throws IOException {
        Path book = rig.folder.resolve("a.xlsx");
        rig.run("sql", "-e", "SELECT '1,5' AS typed, 1.234 AS number", "--out", book)
                .succeeded();
        for (Object[] options : new Object[][] {{}, {"--decimal", "comma"}}) {
            rig.importing(book, options).succeeded();
            assertThat(rows()).containsExactly("1.5|1.234");
            rig.importing(rig.write("a.jsonl", "{\"p\": 1.234, \"a\": {\"id\": 18446744073709551615}}"), options)
                    .succeeded();
            assertThat(rows()).containsExactly("1.234|{\"id\":18446744073709551615}");
        }
        assertThat(rig.importing(rig.write("a.jsonl", "{\"c\": 1, \"c\": 2}")).failed(1))
                .contains("same key twice");
    }

    @Test
    void naIsACountryAmongCountriesThoughItIsNoNumber() throws IOException {
        assertThat(importing("country,n\nNA,NA\nDE,1\n").err())
                .contains("NA is kept as text in country", "name NA as a missing value");
        assertThat(rows()).containsExactly("DE|1", "NA|∅");

        importing("country,n\nNA,NA\nDE,1\n", "--missing", "NA").succeeded();
        assertThat(rows()).containsExactly("DE|1", "∅|∅");
    }

    @Test
    void whatIsAmbiguousIsRefusedWithTheOptionThatSettlesIt() throws IOException {
        assertThat(importing("a,day\n1,01/02/2024\n").failed(1)).contains("01/02/2024", "--date-order");
        assertThat(importing("a;b\nx;1.234\n").failed(1)).contains("1.234", "--decimal");
        assertThat(importing("tags,weight\n\"1,2\",1.250\n").failed(1)).contains("1.250", "--decimal");
        assertThat(importing("name,city,\nAnn,Oslo,moved\nBob,Rome,5\n").failed(1))
                .contains("line 1 or line 2", "--header-line");
        assertThat(importing("1,2.5\n3,4.5\n").failed(1)).contains("--header-line 0");
        assertThat(rig.tables()).isEmpty();

        importing("a,day\n1,01/02/2024\n", "--date-order", "month-first").succeeded();
        assertThat(rows()).containsExactly("1|2024-01-02");
        importing("a,day\n13/02/2024,01/02/2024\n").succeeded();
        assertThat(rows()).containsExactly("2024-02-13|2024-02-01");
        importing("a,day\n1,01/02/2024\n", "--type", "day=string").succeeded();
        assertThat(rows()).containsExactly("1|01/02/2024");
        importing("a;b\nx;1.234\n", "--decimal", "comma").succeeded();
        assertThat(rows()).containsExactly("x|1234");
        importing("1,2.5\n3,4.5\n", "--header-line", 0).succeeded();
        assertThat(rows()).containsExactly("1|2.5", "3|4.5");
    }

    @ParameterizedTest
    @CsvSource({"windows-1252, latin-1", "Shift_JIS, sjis", "UTF-16LE, utf-16"})
    void anotherEncodingIsNamedAndThenRead(String charset, String option) throws IOException {
        for (String name : List.of("a.csv", "a.jsonl")) {
            String word = charset.equals("Shift_JIS") ? "東京" : "Zoë €";
            String text =
                    (name.endsWith("csv") ? "id,name\n1,%s\n" : "{\"id\": 1, \"name\": \"%s\"}\n").replace("%s", word);
            Path file = Files.write(rig.folder.resolve(name), text.getBytes(charset));

            assertThat(rig.importing(file).failed(1)).contains("another encoding", "--encoding");
            rig.importing(file, "--encoding", option).succeeded();
            assertThat(rows()).containsExactly("1|" + word);
        }
    }

    @Test
    void aBrokenRowIsRefusedByLineOrSetAside() throws IOException {
        assertThat(importing(CLEAN + "4,Cut").failed(1)).contains("file.csv", "line 5", "too few fields");
        assertThat(importing(CLEAN.replace("Bob", "Bob, Sr")).failed(1)).contains("line 3", "more fields");
        assertThat(importing(CLEAN.replace("Bob", "\"Bob")).failed(1)).contains("line 3", "quote");
        assertThat(rig.tables()).isEmpty();

        assertThat(importing(CLEAN + "4,Cut", "--set-aside").err()).contains("Set aside 1 bad row");
        assertThat(rows()).isEqualTo(ROWS);
    }

    @Test
    void onlyTheCommandLineNamesAnOption() throws IOException {
        Path file = rig.write("a.csv", "a,b\n1,2\n3\n4,5\n");
        assertThat(rig.importing(file).failed(1)).contains("In a.csv, line 3", "or set bad rows aside (--set-aside).");
        try (RawRows raw = new RawRows(
                rig.workbench.home(), FileSet.find(List.of(file)), ReadOptions.DEFAULT, false, new Progress())) {
            raw.read(Optional.empty());
            assertThatThrownBy(() -> raw.badRows.check(true)).hasMessageEndingWith("or set bad rows aside.");
            Failure full = new StatementRefusedException(
                    StatementRefusedException.Reason.OUT_OF_MEMORY, "No room", new SQLException());
            Failure explained = raw.explain(raw.files.files().get(0).inThisFile(full));
            assertThat(explained).hasMessageContaining("Leave some columns out, or");
            assertThat(explained.commandLineMessage()).contains("Leave some columns out (--type COLUMN=skip), or");
        }
        assertThat(rig.importing(rig.write("a.csv", "a,b\n1,2\n3,\"x\n4,5\n")).failed(1))
                .contains("its quotes are plain text (--quote none).");
    }

    @Test
    void namesAndTypesCanBeChosenButNotSoThatAValueIsLost() throws IOException {
        assertThat(importing(CLEAN, "--type", "price=int").failed(1))
                .contains("price cannot be int", "\"1234.5\" in line 2 of file.csv");
        assertThat(importing(CLEAN, "--type", "price=decimal(9,1)").failed(1)).contains("\"0.25\" in line 4");
        assertThat(importing(CLEAN, "--rename", "id=zip").failed(2)).contains("Two columns");
        assertThat(importing(CLEAN, "--type", "nothing=int").failed(2)).contains("There is no column nothing");

        assertThat(importing(
                                CLEAN,
                                "--type",
                                "price=decimal(9,2)",
                                "--type",
                                "Full Name=skip",
                                "--rename",
                                "zip=Code",
                                "--type",
                                "zip=int",
                                "--partition-by",
                                "id")
                        .succeeded())
                .isEqualTo("column,type\ncode,int\nprice,\"decimal(9,2)\"\nday,date\nid,bigint\n");
        assertThat(rows()).contains("8123|1234.50|2024-01-31|1");
    }

    @Test
    void aFolderOfPartsIsOneTableWithItsFoldersValues() throws IOException {
        Path parts = rig.folder.resolve("parts");
        rig.sql("COPY (SELECT i, 2020 + i % 2 AS year FROM range(4) r(i)) TO " + DUCKDB.quoteLiteral(parts.toString())
                + " (FORMAT parquet, PARTITION_BY year)");
        rig.write("parts/_SUCCESS", "");
        rig.write("parts/_metadata", "x");
        rig.write("parts/_temporary/a.parquet", "x");
        assertThat(rig.importing(parts).succeeded()).isEqualTo("column,type\ni,bigint\nyear,bigint\n");
        assertThat(rows()).containsExactly("0|2020", "1|2021", "2|2020", "3|2021");

        rig.write("parts/year=2022/cut.parquet", "PAR1 and no more of it");
        assertThat(rig.importing(parts).failed(1)).contains("cut.parquet", "cut short");

        rig.write("texts/a.csv", "x,y\n1,a\n");
        rig.write("texts/b.csv", "Y;X\nb;2\n");
        rig.importing(rig.folder.resolve("texts")).succeeded();
        assertThat(rows()).containsExactly("1|a", "2|b");
        rig.write("texts/c.csv", "x,z\n1,a\n");
        assertThat(rig.importing(rig.folder.resolve("texts")).failed(1))
                .contains("In c.csv", "only one of the two has y, z");
    }

    @Test
    void jsonKeepsItsOwnTypesAndEveryKey() throws IOException {
        String lines = """
                {"id": 1, "code": "12", "tags": ["a"], "odd": {"a b": 1}, "mixed": 1, "day": "2024-01-31"}

                {"id": 9007199254740993, "Late/Key": true, "tags": [], "mixed": "x", "code": ""}
                """;
        for (String text :
                List.of(lines, "\uFEFF" + lines.replace("\n", "\r"), "[" + lines.replace("\n\n", ",") + "]")) {
            assertThat(rig.importing(rig.write("a.jsonl", text)).succeeded())
                    .isEqualTo(
                            "column,type\nid,bigint\ncode,string\ntags,array<string>\nodd,string\nmixed,string\nday,date\nlate_key,boolean\n");
            assertThat(rows())
                    .containsExactly("1|12|[\"a\"]|{\"a b\":1}|1|2024-01-31|∅", "9007199254740993||[]|∅|x|∅|true");
        }
        assertThat(rig.importing(rig.write("a.jsonl", "{\"a\": 1}\n{\"a\": 2}\n{\"a\": \n"))
                        .failed(1))
                .contains("line 3 is not JSON");
        assertThat(rig.importing(rig.write("a.jsonl", "{\"a\": \"01/02/2024\"}\n"))
                        .failed(1))
                .contains("--date-order");
    }

    @Test
    void aWorkbookGivesTheSameTable() throws IOException {
        Path file = rig.folder.resolve("book.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "test", null)) {
            book.newWorksheet("Empty");
            Worksheet sheet = book.newWorksheet("Sales");
            sheet.value(0, 1, "Sales report");
            Object[][] cells = {
                {"ID", "Full name", "zip", "price", "day"},
                {1, "Ann, Jr", 8123, 1234.5, 45322},
                {},
                {2, "Bob", 10115, null, 45323},
                {3, null, 99999, 0.25}
            };
            for (int row = 0; row < cells.length; row++) {
                for (int column = 0; column < cells[row].length; column++) {
                    if (cells[row][column] instanceof Number number) {
                        sheet.value(row + 2, column + 1, number);
                        sheet.style(row + 2, column + 1)
                                .format(List.of("0", "", "00000", "#,##0.00 \"days\"", "d/m/yy")
                                        .get(column))
                                .set();
                    } else if (cells[row][column] instanceof String text) {
                        sheet.value(row + 2, column + 1, text);
                    }
                }
            }
            book.newWorksheet("Notes").value(0, 0, "note");
        }

        Rig.Outcome outcome = rig.importing(file);

        assertThat(outcome.succeeded()).isEqualTo(COLUMNS);
        assertThat(outcome.err()).contains("Only the sheet Sales", "Notes");
        assertThat(rows()).isEqualTo(ROWS);
        assertThat(rig.importing(file, "--sheet", "none").failed(1)).contains("Choose one of: Empty, Sales, Notes");
        assertThat(rig.importing(rig.write("not.xlsx", "text")).failed(1)).contains("plain text");
    }

    @Test
    void whatIsPastALimitIsRefusedAndWhatIsBelowItIsNot() throws IOException {
        importing("a,b\n1," + "x".repeat(5_000_000) + "\n").succeeded();
        assertThat(rig.sql("SELECT length(b) AS n FROM DB.t")).isEqualTo("n\n5000000\n");
        assertThat(importing("a,b\n1,y\n1," + "x".repeat(17_000_000) + "\n").failed(1))
                .contains("16 MB");
        assertThat(importing("c,".repeat(2000) + "c\n").failed(1)).contains("more than 2,000 columns");
        assertThat(importing(
                                IntStream.rangeClosed(0, 1000)
                                        .mapToObj(i -> "x," + i + "\n")
                                        .collect(joining("", "a,p\n", "")),
                                "--partition-by",
                                "p")
                        .failed(1))
                .contains("more than 1,000 different values");
        assertThat(importing("").failed(1)).contains("empty");
        assertThat(importing("a,b\n").succeeded()).isEqualTo("column,type\na,string\nb,string\n");
    }
}
