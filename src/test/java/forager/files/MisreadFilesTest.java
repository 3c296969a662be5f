package forager.files;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The small files in {@code src/test/resources/files}, each made after a real one that was misread. */
class MisreadFilesTest {
    private static final Path FILES = Path.of("src/test/resources/files");

    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    private Rig.Outcome importing(String file, String options) {
        return rig.importing(
                FILES.resolve(file), (Object[]) (options == null ? new String[0] : options.split(" ", -1)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            stray-quotes.tsv              #                         # id bigint, title string, n bigint # 1|plain|5 / 2|"Summer mix|6 / 3|third|7 / 4|single 12"|8 / 5|last|9 # plain text
            quoted-word.tsv               #                         # id bigint, title string, n bigint # 1|"Gold" edition|5 / 2|plain|6 # plain text
            backslash-quotes.csv          #                         # id bigint, review string # 1|the "large" size, too small / 2|fine # read as a quote
            backslash-quotes.csv          # --quote backslash       # id bigint, review string # 1|the "large" size, too small / 2|fine # 2 rows
            total-and-source.csv          #                         # museum string, visitors bigint # Castle|300 / Harbour|120 / Mill|80 # line 7 of total-and-source.csv, the total
            total-and-source.csv          # --last-line 7           # museum string, visitors bigint # Castle|300 / Harbour|120 / Mill|80 / Total|500 # Source: town office
            declared-totals.xlsx          #                         # item string, amt bigint # a|10 / b|20 # line 4
            footnote.csv                  #                         # name string, age bigint # Ada|31 / Bo|45 # see note 2
            two-header-rows.xlsx          #                         # column_1 string, yes_no bigint, yes_percent bigint, no_no bigint, no_percent bigint # North|600|60|400|40 / South|300|30|700|70 # Ballot
            two-header-rows.xlsx          # --header-line 2-3       # column_1 string, yes_no bigint, yes_percent bigint, no_no bigint, no_percent bigint # North|600|60|400|40 / South|300|30|700|70 # Ballot
            header-with-gaps.csv          #                         # name string, column_2 string, column_3 bigint # Ann|Boston|10 / Bob|Denver|20 # 2 rows
            header-with-gaps-all-text.csv #                         # name string, column_2 string, column_3 string # Ann|Boston|MA / Bob|Denver|CO / Cy|Austin|TX # 3 rows
            one-column.csv                #                         # name string # Doe, Jane / Roe, Al / Smith, John # 3 rows
            preamble.csv                  # --header-line 5         # column_1 string, column_2001 bigint, column_2002 bigint # Field 0|10|20 / Field 1|11|21 / Field 2|12|22 / Field 3|13|23 # lines 10 to 11
            preamble.csv                  #                         # column_1 string, column_2001 bigint, column_2002 bigint # Field 0|10|20 / Field 1|11|21 / Field 2|12|22 / Field 3|13|23 # lines 1 to 3
            merged-cells.xlsx             #                         # region string, item string, amt bigint # East|a|1 / East|b|2 / West|a|3 / West|b|4 # merged
            merged-cells.xlsx             # --no-fill               # region string, item string, amt bigint # East|a|1 / West|a|3 / ∅|b|2 / ∅|b|4 # 4 rows
            text-cells.xlsx               #                         # section string, qty bigint, amount double # 1.10|1500|19.99 / 1.1|3|1234.5 # 1.1 and 1.10 stay apart
            versions.csv                  #                         # pkg string, version double # a|1.1 / b|1.1 / c|2.2 # 1.1 and 1.10. To keep them apart, give it the type string
            money-and-percent.csv         #                         # shop string, takings double, growth double # north|1250.5|-0.045 / south|980.0|0.12 # are in $
            none-is-a-value.csv           #                         # id bigint, allergy string, dose bigint # 1|None|5 / 2|Penicillin|∅ / 3|∅|7 # In dose, None
            two-digit-year-first.csv      # --date-order year-first # d date, x bigint # 2024-03-15|1 / 2024-03-16|2 / 2024-04-02|3 # 3 rows
            births.csv                    # --years-from 1930       # name string, born date # A|1945-03-25 / B|1962-12-01 / C|1985-07-04 # 3 rows
            unicode-text.txt              #                         # name string, n bigint # Café|1 # 1 row
            big5.csv                      # --encoding Big5         # id bigint, name string # 1|台南 # 1 row
            """)
    void eachGivesTheRightTable(String file, String options, String columns, String rows, String reported) {
        Rig.Outcome outcome = importing(file, options);
        assertThat(outcome.succeeded())
                .isEqualTo("column,type\n" + columns.replace(", ", "\n").replace(' ', ',') + "\n");
        assertThat(rig.rowsOf(rig.table("t"))).containsExactly(rows.split(" / ", -1));
        assertThat(outcome.err()).contains(reported);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            formula-gives-empty.xlsx # 2 # |∅
            rich-text.xlsx           # 1 # K17
            no-styles.xlsx           # 2 # |
            strict.xlsx              # 2 # |
            iso-date.xlsx            # 1 # 2022-06-30
            blank-style.xlsx         # 1 # 4
            hive-output              # 2 # |
            """)
    void aSoundFileIsRead(String file, int rows, String value) {
        importing(file, null).succeeded();
        assertThat(rig.rowsOf(rig.table("t")))
                .hasSize(rows)
                .anyMatch(row -> row.contains(value) && row.equals(row.strip()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            two-digit-year-first.csv #                    # (--date-order day-first), or year first (--date-order year-first)
            births.csv               #                    # could be 1962 or 2062
            big5.csv                 #                    # line 2 has the byte 0xA5, which is not UTF-8 text. If the file is in another encoding
            stray-byte.csv           # --encoding latin-1 # line 3 has the byte 0x9D, which is not windows-1252 text. Fix that line.
            """)
    void whatTheFileLeavesOpenIsNamed(String file, String options, String message) {
        assertThat(importing(file, options).failed(1)).contains(message);
        assertThat(rig.tables()).isEmpty();
    }

    @Test
    void aParquetFileIsPreviewed() {
        assertThat(rig.run("import", FILES.resolve("hive-output"), "--preview")
                        .succeeded()
                        .lines())
                .hasSize(3);
    }

    @Test
    void aLoadSkipsATotalToo() {
        assertThat(rig.runPack("load", "checkouts", FILES.resolve("checkouts-with-total"))
                        .err())
                .contains("Skipped line 4 of co.csv, the total");
        assertThat(rig.sql("SELECT sum(checkouts)::BIGINT AS n FROM DB.checkouts"))
                .isEqualTo("n\n15\n");
    }
}
