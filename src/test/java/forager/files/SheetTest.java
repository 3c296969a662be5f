package forager.files;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.job.Failure;
import forager.core.job.Progress;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.logging.log4j.LogManager;
import org.apache.poi.hssf.record.crypto.Biff8EncryptionKey;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.usermodel.FormulaError;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.apache.poi.ss.util.CellRangeAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SheetTest {
    @TempDir
    Path folder;

    private final Map<String, String> parts = new HashMap<>(Map.of(
            "[Content_Types].xml",
            """
            <Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">
            <Default Extension="xml" ContentType="application/xml"/>
            <Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>
            </Types>""",
            "_rels/.rels",
            links("officeDocument"),
            "_rels/officeDocument.xml.rels",
            links("worksheet", "chartsheet", "styles", "sharedStrings"),
            "officeDocument.xml",
            workbook("false")));

    @ParameterizedTest
    @CsvSource(delimiterString = " -> ", textBlock = """
            blank-style -> 1:id 2:#4
            declared-totals -> 1:item|amt 2:a|#10 3:b|#20 4:Total|#30(total)
            formula-gives-empty -> 1:id|stock|flag 2:#1|#0|order 3:#2|#7|null
            iso-date -> 1:id|day 2:#1|2022-06-30
            merged-cells -> 1:region|item|amt 2:East|a|#1 3:East|b|#2 4:West|a|#3 5:West|b|#4
            no-styles -> 1:id|item 2:#1|kettle 3:#2|toaster
            strict -> 1:id|item 2:#1|kettle 3:#2|toaster
            rich-text -> 1:id|code 2:#1|K17
            text-cells -> 1:section|qty|amount 2:1.1|3|1.234,5 3:1.10|1.500|19,99
            two-header-rows -> 1:Ballot on the new bridge|null|null|null|null 2:|Yes||No| 3:|no.|%|no.|% 4:North|#600|#60|#400|#40 5:South|#300|#30|#700|#70
            """)
    void theSavedWorkbooksGiveTheirCells(String name, String lines) throws IOException {
        assertThat(read(Path.of("src/test/resources/files", name + ".xlsx"))).isEqualTo(lines);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
            General | 0.10000000000000001 | #0.1
            General | 2E+23 | #200000000000000000000000
            General | 282879384806159010 | #282879384806159000
            General | 9007199254740993 | #9007199254740993
            General | 1E-300 | #1E-300
            General | n/a | n/a
            0.0% | 0.125 | #0.125
            [$€-407] #,##0.00;[Red]-0.00 | -3.5 | #-3.5
            0.00 USD | 12 | #12
            0 "days" | 12 | #12
            00000 | 501 | 00501
            00000 | 12345 | 12345
            00000 | 1.5 | #1.5
            yyyy\\-mm\\-dd;@ | 44742 | 2022-06-30
            mmm | 44742.5 | 2022-06-30T12:00:00
            d/m/yy h:mm | 44742 | 2022-06-30T00:00:00
            d/m/yy | 59 | 1900-02-28
            d/m/yy | 60 | 1900-02-29
            d/m/yy | 61 | 1900-03-01
            d/m/yy | 20220630 | #20220630
            h:mm AM/PM | 0.75 | 18:00:00
            mm:ss.0 | 0.00001736111 | 00:00:01.5
            [h]:mm | 1.5 | 36:00:00
            [mm] | 1.5 | 36:00:00
            """)
    void aNumberIsReadByItsFormat(String format, String stored, String text) throws IOException {
        parts.put("styles.xml", """
                <styleSheet><numFmts><numFmt numFmtId="164" formatCode='%s'/></numFmts>
                <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="164"/></cellXfs></styleSheet>""".formatted(format));
        assertThat(read(xlsx("<row><c><v>" + stored + "</v></c></row>", ""))).isEqualTo("1:" + text);
    }

    @ParameterizedTest
    @CsvSource({
        "14, false, 44742, 2022-06-30", "14, 1, 43280, 2022-06-30", "14, true, 60, 1904-03-01",
        "31, false, 44742, 2022-06-30", "57, false, 44742, 2022-06-30", "32, false, 0.5, 12:00:00",
        "47, false, 0.5, 12:00:00", "44, false, 5, #5", "48, false, 5, #5"
    })
    void builtInFormatsAreKnownInBothDateSystems(int id, String from1904, String stored, String text)
            throws IOException {
        parts.put("officeDocument.xml", workbook(from1904));
        parts.put("styles.xml", "<styleSheet><cellXfs><xf numFmtId='" + id + "'/></cellXfs></styleSheet>");
        assertThat(read(xlsx("<row><c><v>" + stored + "</v></c></row>", ""))).isEqualTo("1:" + text);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", textBlock = """
            <c t="b"><v>0</v></c> | false
            <c t="e"><f>1/0</f><v>#DIV/0!</v></c> | #DIV/0!
            <c t="s"><v>0</v></c> | 東京 都
            <c t="s"><v>1</v></c> | a$_x0041_
            <c t="d"><v>2022-06-30T08:15:00</v></c> | 2022-06-30T08:15:00
            <c t="d"><v>12:29:59.9999999999995200</v></c> | 12:30:00
            <c t="d"><v>2022-06-30T23:59:59.99999999999</v></c> | 2022-07-01T00:00:00
            <c t="str"><f>""</f><v/></c> | null
            <c><v/></c> | null
            <x:c xmlns:x="urn:x"><x:v>7</x:v></x:c> | #7
            """)
    void eachKindOfCellGivesItsText(String cell, String text) throws IOException {
        parts.put("sharedStrings.xml", """
                <sst><si>
                  <r><t>東京 </t></r> <r><t>都</t></r> <rPh><t>トウキョウ</t></rPh>
                </si><si><t>a_x0024__x005F_x0041_</t></si></sst>""");
        assertThat(read(xlsx("<row>" + cell + "<c><v>1</v></c></row>", ""))).isEqualTo("1:" + text + "|#1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<c><f>1+1</f></c>", "<c><f>1+1</f><v/></c>", "<c t='str'><f>1+1</f></c>"})
    void aFormulaWithoutAValueIsRefusedOnlyWhenItsLineIsRead(String cell) throws IOException {
        Path file = xlsx("<row><c><v>1</v></c></row><row>" + cell + "</row>", "");
        try (Workbook book = open(file)) {
            sheet(book, ReadOptions.DEFAULT).read(1, line -> false);
        }
        assertRefused(file, "the formula in A2 has no value yet");
    }

    @Test
    void theWidthIsThatOfTheValuesAndAddressesMayBeLeftOut() throws IOException {
        Path file = xlsx(
                "<row><c r='B1'><v>1</v></c><c r='Z1' s='0'/></row><row r='5000'/>"
                        + "<row><c/><c r='C5001'><v>2</v></c><c><v>3</v></c></row>",
                "");
        assertThat(read(file)).isEqualTo("1:null|#1|null|null 5001:null|null|#2|#3");
    }

    @Test
    void mergedCellsAreFilledDownwardsAndHideWhatTheyStore() throws IOException {
        String row = "<row><c><v>%d</v></c><c><v>9</v></c><c><v>%d</v></c><c><v>9</v></c></row>";
        Path file = xlsx(
                row.formatted(1, 2) + row.formatted(9, 3) + "<row><c><v>9</v></c></row>",
                merge("C2:D2") + merge("A1:B3") + merge("C1:F1") + merge("A7:A8"));
        try (Workbook book = open(file)) {
            Sheet filled = sheet(book, ReadOptions.DEFAULT);
            Sheet plain = sheet(book, ReadOptions.DEFAULT.with(ReadOption.NO_FILL, "true"));
            assertThat(lines(filled, 1)).isEqualTo("1:#1|<null|#2 2:#1|<null|#3");
            assertThat(lines(filled, 2)).isEqualTo("2:#1|<null|#3");
            assertThat(filled.filledDown()).isOne();
            assertThat(lines(plain, 1)).isEqualTo("1:#1|<null|#2 2:null|<null|#3");
            assertThat(plain.filledDown()).isZero();
        }
    }

    @Test
    @Timeout(60)
    void aLongRepetitiveSheetWithManyMergedRangesIsRead() throws IOException {
        StringBuilder merged = new StringBuilder();
        for (int row = 1; row < 200_000; row += 2) {
            merged.append(merge("A" + row + ":A" + (row + 1)));
        }
        Path file = xlsx("<row><c><v>1</v></c><c><v>2</v></c></row>".repeat(200_000), merged.toString());
        Progress progress = new Progress();
        try (Workbook book = WorkbookFile.open(file, progress)) {
            Sheet sheet = Sheet.of(book, ReadOptions.DEFAULT, progress);
            assertThat(sheet.filledDown()).isEqualTo(100_000);
            assertThat(lines(sheet, 200_000)).isEqualTo("200000:#1|#2");
            progress.cancel();
            assertThatThrownBy(() -> lines(sheet, 1)).isInstanceOf(CancellationException.class);
            assertThatThrownBy(() -> Sheet.of(book, ReadOptions.DEFAULT, progress))
                    .isInstanceOf(CancellationException.class);
        }
    }

    @ParameterizedTest
    @CsvSource({"true, book.xlsx", "true, book.xls", "false, book.xls", "false, book.xlsx"})
    void bothFormatsAreReadAlikeByTheirContent(boolean xml, String name) throws IOException {
        Path file = folder.resolve(name);
        try (var book = WorkbookFactory.create(xml);
                OutputStream out = Files.newOutputStream(file)) {
            book.createSheet("Hidden").createRow(0).createCell(0).setCellValue("h");
            book.createSheet("Empty").createRow(0).createCell(0);
            var data = book.createSheet("Data");
            book.setSheetHidden(0, true);
            var row = data.createRow(1);
            row.createCell(0).setCellValue("East");
            row.createCell(1).setCellValue(44742);
            row.getCell(1).setCellStyle(book.createCellStyle());
            row.getCell(1).getCellStyle().setDataFormat((short) 31);
            row.createCell(2).setCellValue(true);
            row.createCell(3).setCellErrorValue(FormulaError.NA.getCode());
            row = data.createRow(2);
            row.createCell(1).setCellFormula("1/10");
            row.createCell(2).setCellFormula("\"\"");
            row.createCell(3).setCellFormula("1/0");
            data.addMergedRegion(CellRangeAddress.valueOf("A2:A3"));
            book.getCreationHelper().createFormulaEvaluator().evaluateAll();
            book.write(out);
        }
        try (Workbook book = open(file)) {
            Sheet first = sheet(book, ReadOptions.DEFAULT);
            Sheet named = sheet(book, ReadOptions.DEFAULT.with(ReadOption.SHEET, "HIDDEN"));
            assertThat(lines(first, 1)).isEqualTo("2:East|2022-06-30|true|#N/A 3:East|#0.1|null|#DIV/0!");
            assertThat(book.sheetNames()).containsExactly("Hidden", "Empty", "Data");
            assertThat(first.otherFilled()).containsExactly("Hidden");
            assertThat(named.name()).isEqualTo("Hidden");
            assertThatThrownBy(() -> sheet(book, ReadOptions.DEFAULT.with(ReadOption.SHEET, "Costs")))
                    .hasMessage("there is no sheet Costs. Choose one of: Hidden, Empty, Data.");
        }
        byte[] whole = Files.readAllBytes(file);
        assertRefused(Files.write(file, Arrays.copyOf(whole, whole.length / 2)), "cut short");
    }

    @Test
    void chartsStrayFilesAndFaultyPropertiesAreIgnored() throws IOException {
        parts.put("xl/.DS_Store", "");
        parts.put("docProps/core.xml", "<unclosed>");
        assertThat(Sheet.namesIn(xlsx("", ""))).containsExactly("Data");
    }

    @Test
    void aRefusalNamesWhatTheFileIs() throws IOException {
        assertRefused(xlsx("<row><c s='0'/></row>", ""), "every sheet is empty");
        assertRefused(xlsx("<row><c><v>1</v></c></row><row>", ""), "damaged");
        Path file = folder.resolve("other.xls");
        assertRefused(Files.writeString(file, ""), "the file is empty");
        assertRefused(Files.writeString(file, "a,b\n1,2\n"), "CSV");
        assertRefused(Files.writeString(file, "a\tb\n1\t2\n", UTF_16), "CSV");
        assertRefused(Files.writeString(file, "\n<TABLE><tr><td>1"), "HTML");
        assertRefused(Files.writeString(file, "<?xml version='1.0'?><Workbook><Table>"), "XML");
        assertRefused(Files.writeString(file, "%PDF-1.7"), "another kind of file");
        assertRefused(ole("Book"), "Excel 95");
        assertRefused(ole("EncryptedPackage"), "password");
        assertRefused(ole("WordDocument"), "another kind of file");
        assertRefused(zip(Map.of("mimetype", "", "content.xml", "")), "OpenDocument");
        assertRefused(zip(Map.of("xl/workbook.bin", "")), ".xlsb");
        assertRefused(zip(Map.of("a.csv", "")), "ZIP archive");
        Biff8EncryptionKey.setCurrentUserPassword("secret");
        try (HSSFWorkbook book = new HSSFWorkbook()) {
            book.createSheet();
            book.write(file.toFile());
        } finally {
            Biff8EncryptionKey.setCurrentUserPassword(null);
        }
        assertRefused(file, "password");
    }

    @Test
    void anExternalEntityIsNotRead() throws IOException {
        Path outside = Files.writeString(folder.resolve("outside.txt"), "7");
        parts.put(
                "worksheet.xml",
                "<!DOCTYPE worksheet [<!ENTITY e SYSTEM '" + outside.toUri()
                        + "'>]><worksheet><sheetData><row><c><v>&e;</v></c></row></sheetData></worksheet>");
        assertRefused(zip(parts), "damaged");
    }

    @Test
    void poisLogsGoWhereTheOtherLibrariesAreDropped() {
        assertThat(LogManager.getLogger(HSSFWorkbook.class).isFatalEnabled()).isFalse();
    }

    private static void assertRefused(Path file, String cause) {
        assertThatThrownBy(() -> read(file))
                .isInstanceOf(Failure.class)
                .hasMessageContaining(cause)
                .hasMessageMatching("[a-z].*\\. [A-Z].*\\.");
    }

    private static String read(Path file) throws IOException {
        try (Workbook book = open(file)) {
            return lines(sheet(book, ReadOptions.DEFAULT), 1);
        }
    }

    private static Workbook open(Path file) throws IOException {
        return WorkbookFile.open(file, new Progress());
    }

    private static Sheet sheet(Workbook book, ReadOptions options) {
        return Sheet.of(book, options, new Progress());
    }

    /** Puts # before a number, and a less-than sign before a cell that is merged with the one to its left. */
    private static String lines(Sheet sheet, long from) throws IOException {
        List<String> lines = new ArrayList<>();
        sheet.read(from, line -> {
            StringJoiner cells = new StringJoiner("|", line.number() + ":", line.declaredTotal() ? "(total)" : "");
            for (int i = 0; i < line.cells().size(); i++) {
                cells.add((line.numbers().get(i) ? "#" : "")
                        + (line.merged().get(i) ? "<" : "")
                        + line.cells().get(i));
            }
            return lines.add(cells.toString());
        });
        return String.join(" ", lines);
    }

    private static String links(String... types) {
        StringBuilder links = new StringBuilder(
                "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>");
        for (String type : types) {
            links.append("<Relationship Id='%1$s' Target='%1$s.xml' ".formatted(type))
                    .append("Type='http://schemas.openxmlformats.org/officeDocument/2006/relationships/" + type
                            + "'/>");
        }
        return links + "</Relationships>";
    }

    private static String workbook(String from1904) {
        return """
                <workbook xmlns:r="urn:r"><workbookPr date1904="%s"/><sheets>
                <sheet name="Chart" r:id="chartsheet"/><sheet name="Data" r:id="worksheet"/></sheets></workbook>""".formatted(from1904);
    }

    private static String merge(String range) {
        return "<mergeCell ref='" + range + "'/>";
    }

    private Path xlsx(String rows, String merged) throws IOException {
        parts.put(
                "worksheet.xml",
                "<worksheet><dimension ref='A1'/><sheetData>" + rows + "</sheetData><mergeCells>" + merged
                        + "</mergeCells></worksheet>");
        return zip(parts);
    }

    private Path zip(Map<String, String> entries) throws IOException {
        Path file = folder.resolve("book.xlsx");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(file))) {
            for (Map.Entry<String, String> entry : entries.entrySet()) {
                zip.putNextEntry(new ZipEntry(entry.getKey()));
                zip.write(entry.getValue().getBytes(UTF_8));
            }
        }
        return file;
    }

    private Path ole(String entry) throws IOException {
        Path file = folder.resolve("book.xls");
        try (POIFSFileSystem ole = new POIFSFileSystem();
                OutputStream out = Files.newOutputStream(file)) {
            ole.createDocument(new ByteArrayInputStream(new byte[8]), entry);
            ole.writeFilesystem(out);
        }
        return file;
    }
}
