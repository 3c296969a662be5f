package forager.feature.load;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.TaxiData;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them load as clean ones do, or are refused with the cause. */
class RawFilesTest {
    private static final String FILE = "trip_fare_1.csv";
    private static final String ROWS = "FROM DB.fare ORDER BY ALL";

    private static String clean;
    private static String cleanRows;

    @BeforeAll
    static void loadTheCleanFile() throws IOException {
        clean = Files.readString(TaxiData.EDGE.files().resolve(FILE))
                .replace("\r", "")
                .replace(", ", ",");
        cleanRows = rowsOf(FILE, clean.getBytes(UTF_8));
        assertThat(cleanRows.lines()).hasSize(15);
    }

    private static Named<UnaryOperator<String>> form(String name, UnaryOperator<String> change) {
        return named(name, change);
    }

    static Stream<Named<UnaryOperator<String>>> harmlessForms() {
        return Stream.of(
                form("CRLF", text -> text.replace("\n", "\r\n")),
                form("CR", text -> text.replace("\n", "\r")),
                form("mixed line ends", text -> text.replaceFirst("\n", "\r\n")),
                form("BOM", text -> "\uFEFF" + text),
                form("no last line end", String::stripTrailing),
                form("tabs", text -> text.replace(',', '\t')),
                form(
                        "semicolons and decimal commas",
                        text -> text.replace(',', ';').replace('.', ',')),
                form("spaces around fields", text -> text.replace(",", " , ")),
                form("all quoted", text -> text.replaceAll("[^,\n]+", "\"$0\"")),
                form(
                        "a header in words",
                        text -> text.replace("hack_license", "Hack License").replace("medallion", "MEDALLION")),
                form("a title", text -> "Fares, January\n\n" + text),
                form("a padded title", text -> "Fares,,,,,,,,,,\n,,,,,,,,,,\n" + text),
                form("empty rows", text -> text.replace("\nTIP_EMPTY", "\n\n,,,,,,,,,,\n  \nTIP_EMPTY") + "\n\n"),
                form("trailing separators", text -> text.replace("\n", ",\n")),
                form("columns in another order", text -> text.replaceAll("(?m)^([^,]*),(.*)$", "$2,$1")),
                form("a column of remarks", text -> text.replace("\n", ",remarks\n")),
                form("quoted names with spaces", text -> text.replaceAll("(?m)(?<=^|,)([a-z_]+)(?=,|$)", "\" $1\"")),
                form("NA", text -> text.replace(",,", ",NA,")),
                form("T in times", text -> text.replaceAll("(\\d) (\\d)", "$1T$2")),
                form("month first", text -> text.replaceAll("2013-01-(\\d\\d)", "1/$1/2013")),
                form(
                        "day first, no seconds",
                        text -> text.replaceAll("2013-01-(\\d\\d) (\\d\\d:\\d\\d):00", "$1.01.2013 $2")),
                form("two-digit years", text -> text.replaceAll("2013-01-(\\d\\d)", "01/$1/13")),
                form("named months and short years", text -> text.replaceAll("2013-01-(\\d\\d)", "$1-Jan-13")),
                form("named months", text -> text.replaceAll("2013-01-(\\d\\d)", "$1-Jan-2013")));
    }

    @ParameterizedTest
    @MethodSource("harmlessForms")
    void anotherSpellingGivesTheSameRows(UnaryOperator<String> change) throws IOException {
        assertThat(rowsOf(FILE, change.apply(clean).getBytes(UTF_8))).isEqualTo(cleanRows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tip_amount          | tip                 | It lacks tip_amount. It has tip instead.
            \\z                 | Total,,,,,1,2,3,4,5,6 | line 16 could be a total or a row
            (?s)^[^\\n]*\\n     | ``                  | no header was found
            (?s).*              | ``                  | the file is empty
            -1.5                | lots                | line 10 is broken: tip_amount cannot be "lots"
            -1.5                | 1,5                 | line 10 is broken: it has more fields than the header
            -1.5                | inf                 | line 10 is broken: tip_amount cannot be "inf"
            TIP_NEGATIVE        | "TIP                | line 10 is broken: a quote is never closed
            2013-01-15 08:00:00 | 2013-02-30 08:00:00 | line 10 is broken: pickup_datetime cannot be
            2013-01-15 08:00:00 | NA                  | line 10 is broken: pickup_datetime cannot be empty
            2013-01-\\d\\d      | 01/02/2013          | could have the day or the month first
            """)
    void aBrokenFileIsRefusedWithItsCause(String pattern, String replacement, String message) throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path folder = rig.write("in/" + FILE, clean.replaceAll(pattern, replacement))
                    .getParent();
            assertThat(rig.runPack("load", "taxi", folder).failed(1)).contains(FILE, message);
            assertThat(rig.tables()).isEmpty();
        }
    }

    @Test
    void linesAreCountedFromTheTopOfTheFile() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path folder = rig.write(
                            "in/" + FILE, "Title\n\n" + clean.replace("\nTIP_NEGATIVE", "\n\nbroken\nTIP_NEGATIVE"))
                    .getParent();
            assertThat(rig.runPack("load", "taxi", folder).failed(1)).contains("line 13 ");
        }
    }

    @Test
    void aFractionOfAPassengerIsNotRounded() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            String trips = Files.readString(TaxiData.EDGE.files().resolve("trip_data_3.csv"))
                    .replace(",2,600", ",1.5,600");
            assertThat(rig.runPack(
                                    "load",
                                    "taxi",
                                    rig.write("in/trip_data_3.csv", trips).getParent())
                            .failed(1))
                    .contains("passenger_count cannot be \"1.5\"");
        }
    }

    @Test
    void anOptionSettlesWhatTheFileCannot() throws IOException {
        assertThat(rowsOf(
                        FILE,
                        clean.replaceAll("2013-01-\\d\\d", "01/02/2013").getBytes(UTF_8),
                        "--date-order",
                        "day-first"))
                .contains("2013-02-01 ");
        assertThat(rowsOf(FILE, ("\uFEFF" + clean).getBytes(StandardCharsets.UTF_16LE), "--encoding", "utf-16"))
                .isEqualTo(cleanRows);
        assertThat(rowsOf(
                        FILE,
                        clean.replace("DRIVER_B", "José").getBytes(StandardCharsets.ISO_8859_1),
                        "--encoding",
                        "latin-1"))
                .contains("José");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-16LE", "ISO-8859-1"})
    void anotherEncodingIsNamedAsTheCause(String charset) throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Files.writeString(rig.write("in/" + FILE, ""), clean.replace("DRIVER_B", "José"), Charset.forName(charset));
            assertThat(rig.runPack("load", "taxi", rig.folder.resolve("in"), "--set-aside")
                            .failed(1))
                    .contains("--encoding");
        }
    }

    @Test
    void archivesLoadAsTheirContents() throws IOException {
        assertThat(rowsOf("TRIP_FARE_01.CSV.GZ", gzip(clean))).isEqualTo(cleanRows);
        assertThat(rowsOf("fares.zip", zip("fares/" + FILE, clean))).isEqualTo(cleanRows);
    }

    @Test
    void anArchiveIsTheSameSourceAsItsFileAndMayLieBesideIt() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path plain = rig.write("in/" + FILE, clean);
            Files.write(plain.resolveSibling(FILE + ".zip"), zip(FILE, clean));
            assertThat(rig.runPack("load", "taxi", plain.getParent()).succeeded())
                    .contains("loaded,14");
            Files.delete(plain);
            assertThat(rig.runPack("load", "taxi", plain.getParent()).succeeded())
                    .contains("unchanged");

            rig.write("in/" + FILE, clean + "\n");
            assertThat(rig.runPack("load", "taxi", plain.getParent()).failed(1)).contains("both hold fare month=1");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {".gz", ".zip"})
    void anArchiveThatWasCutShortIsRefused(String extension) throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            byte[] whole = extension.equals(".gz") ? gzip(clean) : zip(FILE, clean);
            Files.write(rig.write("in/" + FILE + extension, ""), Arrays.copyOf(whole, whole.length - 30));
            assertThat(rig.runPack("load", "taxi", rig.folder.resolve("in")).failed(1))
                    .contains("damaged or cut short");
        }
    }

    @Test
    void aFolderWithoutTheFilesSaysWhatWasLookedFor() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            assertThat(rig.runPack("load", "taxi", rig.write("in/a.txt", "").getParent())
                            .failed(1))
                    .contains("trip_data_{month}.csv", "a.txt");
            assertThat(rig.runPack("load", "taxi", rig.folder.resolve("absent")).failed(1))
                    .contains("There is no file or folder");
            assertThat(rig.runPack(
                                    "load",
                                    "taxi",
                                    rig.write("in/trip_data_13.csv", "").getParent())
                            .failed(1))
                    .contains("trip_data_13.csv", "up to 12");
        }
    }

    private static String rowsOf(String name, byte[] content, Object... options) throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            Path folder = Files.write(rig.write("in/" + name, ""), content).getParent();
            rig.runPack(Stream.concat(Stream.of("load", "taxi", folder), Stream.of(options))
                            .toArray())
                    .succeeded();
            return rig.sql(ROWS);
        }
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(String entry, String text) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            out.putNextEntry(new ZipEntry(entry));
            out.write(text.getBytes(UTF_8));
        }
        return bytes.toByteArray();
    }
}
