package forager.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.engine.StatementRefusedException;
import forager.engine.StatementRefusedException.Reason;
import forager.engine.duckdb.DuckDbSql;
import forager.engine.duckdb.ScratchDb;
import forager.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetFilesTest {
    private static final Path RESOURCES = Path.of("src/test/resources");

    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    private Path write(String name, String query) throws IOException {
        Path file = rig.write(name, "");
        rig.inSession(session -> {
            session.execute(DuckDbSql.copy(query, file, "FORMAT parquet"));
            return true;
        });
        return file;
    }

    /** Returns the report. */
    private String imports(Path file, String... rows) {
        Rig.Outcome outcome = rig.importing(file);
        outcome.succeeded();
        assertThat(rig.rowsOf(rig.table("t"))).containsExactly(rows);
        return outcome.out() + outcome.err();
    }

    private String refusal(Path file) {
        String message = rig.importing(file).failed(1);
        assertThat(message).doesNotContain("Error", "Exception");
        return message;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            files/wide-decimals.parquet         | the column bignumeric has decimals of 76 digits
            parquet/nested-wide-decimal.parquet | the column prices has decimals of 40 digits
            files/byte-stream-split.parquet     | a column has the BYTE_STREAM_SPLIT encoding
            parquet/latin1.parquet              | the text "caf\\xE9" is not UTF-8
            parquet/bad-json.parquet            | a JSON column has a value that is not JSON
            parquet/far-millis.parquet          | a time is beyond the years
            parquet/int96-overflow.parquet      | the column t has a time beyond the years that INT96 holds
            """)
    void whatCannotBeReadIsRefusedByName(Path file, String cause) {
        assertThat(refusal(RESOURCES.resolve(file))).contains("In " + file.getFileName() + ", " + cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"nanos-int96.parquet", "nanos-zoned.parquet"})
    void digitsThatAreCutAreReported(String name) {
        assertThat(imports(
                        RESOURCES.resolve("files/" + name),
                        "2024-01-01 10:00:00.123456|1",
                        "2024-01-01 10:00:00.123456|2"))
                .contains("The times in ts are read to the microsecond. Any digits below that are cut.");
    }

    @Test
    void otherNanosecondsAreKept() {
        assertThat(
                        imports(
                                RESOURCES.resolve("parquet/nested-nanos.parquet"),
                                "[\"2024-01-01 10:00:00.123456789\"]|[\"2024-01-01 10:00:00.123456\"]|10:00:00.123456789|[\"2024-01-01 10:00:00.123456\"]|1969-12-31 23:59:59.999999999"))
                .contains(
                        "fine,array<string>",
                        "coarse,array<timestamp>",
                        "inside fine are text",
                        "in zoned are read to the microsecond");
    }

    @Test
    void halfFloatsAreFloats() {
        imports(RESOURCES.resolve("parquet/float16.parquet"), "-2.0", "1.5");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            18446744073709551615::UBIGINT                | 18446744073709551615
            4294967295::UINTEGER                         | 4294967295
            [255::UTINYINT]                              | [255]
            INTERVAL '14 months 1.5 seconds'             | 1 year 2 months 00:00:01.5
            '4892c532-d885-49ff-84a3-55df989c0f95'::UUID | 4892c532-d885-49ff-84a3-55df989c0f95
            '{"a": 1.10}'::JSON                          | {"a": 1.10}
            'a'::ENUM('a')                               | a
            'POINT(0.1 2)'::GEOMETRY                     | POINT (0.1 2)
            {'a': 'x', 'b': [1]}::VARIANT                | {"a":"x","b":[1]}
            NULL::VARIANT                                | ∅
            MAP {1: 'a'}                                 | {"1":"a"}
            MAP {[1, 2]: 'a'}                            | {"[1, 2]":"a"}
            {'a b': 12345678901234567890.123456789}      | {"a b":12345678901234567890.123456789}
            DATE '0044-03-15 (BC)'                       | -0043-03-15
            TIMESTAMP '290000-12-31 01:00:00'            | +290000-12-31 01:00:00
            """)
    void eachKindKeepsItsValue(String value, String expected) throws IOException {
        imports(write("a.parquet", "SELECT " + value + " AS x"), expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            16777217::INTEGER                            | 0.5::FLOAT
            [9007199254740993]                           | [0.5::DOUBLE]
            0.12345678901234567891                       | 0.5::DOUBLE
            TIMESTAMP '9999-12-31'                       | '2024-01-01'::TIMESTAMP_NS
            """)
    void partsWhoseCommonTypeWouldChangeAValueAreRefused(String first, String second) throws IOException {
        write("parts/a/0.parquet", "SELECT " + first + " AS x");
        write("parts/b/0.parquet", "SELECT " + second + " AS x");

        assertThat(refusal(rig.folder.resolve("parts")))
                .contains("In " + Path.of("a", "0.parquet") + ", the column x is", "no type holds");
    }

    @Test
    void partsNeedTheSameColumnsInAnyOrderCaseAndWidth() throws IOException {
        write("parts/a.parquet", "SELECT 1 AS x, 'a' AS y");
        write("parts/b.parquet", "SELECT 'b' AS Y, 2.5::DOUBLE AS X");
        imports(rig.folder.resolve("parts"), "1.0|a", "2.5|b");

        write("parts/c.parquet", "SELECT 3 AS x");
        assertThat(refusal(rig.folder.resolve("parts")))
                .contains("In c.parquet, the columns are not those of a.parquet: only one of the two has y.");
    }

    @Test
    void noColumnHidesTheNumbersOfTheFileAndTheRow() throws IOException {
        Path file = write("a.parquet", "SELECT 7 AS file_index, 8 AS file_row_number");
        try (ScratchDb db = ScratchDb.open(rig.workbench.home(), new Progress())) {
            ParquetFiles files = ParquetFiles.open(
                    db, List.of(file, write("b.parquet", "SELECT 9 AS file_index, 8 AS file_row_number")));

            assertThat(Rig.spelled(db.query("SELECT file_index, file_row_number, "
                            + files.fields().get(0).sql() + " FROM " + files.from())))
                    .containsExactly("0|0|7", "1|0|9");
        }
    }

    @Test
    void aLackOfMemoryIsPutInWords() throws IOException {
        Path file = write("a.parquet", "SELECT repeat('x', 30_000_000) AS x");
        try (ScratchDb db = ScratchDb.open(rig.workbench.home(), new Progress())) {
            db.execute("SET memory_limit = '10MB'");

            assertThat(ParquetFiles.explain(
                            db,
                            List.of(file),
                            refused(Reason.OUT_OF_MEMORY, "Out of Memory Error: failed to allocate")))
                    .hasMessageStartingWith("In a.parquet, a value or a row group is too large");
        }
    }

    @Test
    void anErrorThatIsNotAboutTheFilesStaysAsItIs() throws IOException {
        Path file = write("a.parquet", "SELECT 1 AS x");
        Failure other = refused(Reason.OTHER, "IO Error: No space left on device");
        try (ScratchDb db = ScratchDb.open(rig.workbench.home(), new Progress())) {
            assertThat(ParquetFiles.explain(db, List.of(file), other)).isSameAs(other);
        }
    }

    @Test
    void aPageThatDoesNotMatchItsChecksumIsRefused() throws IOException {
        Path sound = RESOURCES.resolve("parquet/checksums.parquet");
        imports(sound, "first", "second");

        assertThat(refusal(edited(sound, "second", "sekond"))).contains("In edited.parquet, the column s is damaged");
    }

    @Test
    void anEncryptedFileIsNotCalledDamaged() throws IOException {
        // Its last four bytes are what marks a file whose footer is encrypted.
        assertThat(refusal(edited(RESOURCES.resolve("parquet/float16.parquet"), "PAR1", "PARE")))
                .contains("In edited.parquet, the data is encrypted");
    }

    @Test
    void aCodecThatDuckDbLacksIsNamed() throws IOException {
        // In the footer, the codec follows the column's path. 1 is Snappy and 5 is Hadoop's LZ4, and Thrift doubles
        // them.
        assertThat(refusal(edited(RESOURCES.resolve("parquet/float16.parquet"), "\1x\25\2", "\1x\25\12")))
                .contains("In edited.parquet, the compression is LZ4");
    }

    private static Failure refused(Reason reason, String message) {
        return new StatementRefusedException(reason, message, new SQLException(message));
    }

    private Path edited(Path file, String bytes, String others) throws IOException {
        return Files.writeString(
                rig.folder.resolve("edited.parquet"),
                Files.readString(file, ISO_8859_1).replace(bytes, others),
                ISO_8859_1);
    }
}
