package forager.files;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Range;
import org.dhatim.fastexcel.Workbook;
import org.dhatim.fastexcel.Worksheet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where a table starts and ends. Lines are separated by " / ", and so are the expected rows, after the columns' names. */
class TableBoundsTest {
    @RegisterExtension
    static final SharedRig LOCAL = new SharedRig();

    private final Rig rig = LOCAL.get();

    private Rig.Outcome importing(String lines, Object... options) throws IOException {
        return rig.importing(
                rig.write(
                        "file.csv",
                        lines.replace(" / ", "\n").replace('→', '\t').replace("␣", "") + "\n"),
                options);
    }

    private void assertTable(Rig.Outcome outcome, String expected) {
        String names = outcome.succeeded()
                .lines()
                .skip(1)
                .map(line -> line.replaceFirst(",.*", ""))
                .collect(joining("|"));
        assertThat(names + " / " + String.join(" / ", rig.rowsOf(rig.table("t"))))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            city,2019,2020 / Oslo,5,6 / Rome,7,8                                  # city|column_2019|column_2020 / Oslo|5|6 / Rome|7|8
            city,1/22/20,1/23/20 / Oslo,5,6 / Rome,7,8                            # city|column_1_22_20|column_1_23_20 / Oslo|5|6 / Rome|7|8
            city,0-14,15-64 / Oslo,5,6 / Rome,7,8                                 # city|column_0_14|column_15_64 / Oslo|5|6 / Rome|7|8
            Report,Sales / Printed,2024-01-31 / ␣ / city,n / Oslo,5 / Rome,7      # city|n / Oslo|5 / Rome|7
            "Big" cities / city,n / Oslo,5 / Rome,7                               # city|n / Oslo|5 / Rome|7
            Customers,, / name,city,state / Ann,Boston,MA / Bob,Denver,CO         # name|city|state / Ann|Boston|MA / Bob|Denver|CO
            Our staff in 2024,, / Name,City,Team / Ann,Oslo,Red / Bob,Rome,Blue   # name|city|team / Ann|Oslo|Red / Bob|Rome|Blue
            name,height,weight / ,cm,kg / Ann,170,60 / Bob,180,80                 # name|height_cm|weight_kg / Ann|170|60 / Bob|180|80
            Area,Men,,Women, / ,2019,2020,2019,2020 / N,1,2,3,4 / S,5,6,7,8       # area|men_2019|men_2020|women_2019|women_2020 / N|1|2|3|4 / S|5|6|7|8
            ,Men,,Women, / area,n,%,n,% / N,1,2,3,4 / S,5,6,7,8                   # area|men_n|men_percent|women_n|women_percent / N|1|2|3|4 / S|5|6|7|8
            Exported,by Ann,, / id,city,a,b / 1,Oslo,2,3 / 2,Rome,4,5             # id|city|a|b / 1|Oslo|2|3 / 2|Rome|4|5
            name,age / Ann,unknown / Bob,30 / Cy,40                               # name|age / Ann|unknown / Bob|30 / Cy|40
            name,a,b / Ann,, / Bob,1,2 / Cy,3,4                                   # name|a|b / Ann|∅|∅ / Bob|1|2 / Cy|3|4
            name,a,b / Ann,2000,1999 / Bob,1,2 / Cy,3,4                           # name|a|b / Ann|2000|1999 / Bob|1|2 / Cy|3|4
            name / Ann / Smith, John / Bob                                        # name / Ann / Bob / Smith, John
            city,n / Oslo,5 / city,n / Rome,7                                     # city|n / Oslo|5 / Rome|7
            city,n / Oslo,5 / Total,12 / Rome,7                                   # city|n / Oslo|5 / Rome|7 / Total|12
            city,n,rate / Oslo,5,0.2 / Rome,7,0.4 / ␣ / TOTAL:,12,0.3             # city|n|rate / Oslo|5|0.2 / Rome|7|0.4
            stadt;betrag / Ulm;1.200,50 € / Kiel;300,25 € / Summe;1.500,75 €      # stadt|betrag / Kiel|300.25 / Ulm|1200.5
            city,n / Oslo,5000 / Rome,7000 / Bern,3000 / All cities,15001         # city|n / Bern|3000 / Oslo|5000 / Rome|7000
            film,n / Alien,5 / Heat,7 / Total Recall,9                            # film|n / Alien|5 / Heat|7 / Total Recall|9
            n,x / 1,1 / 2,2 / 3,3                                                 # n|x / 1|1 / 2|2 / 3|3
            sex,n / F,1 / Total,1 / M,5 / Total,5                                 # sex|n / F|1 / M|5 / Total|1 / Total|5
            name,age / Ada,31 / Bo,45 / Cy,                                       # name|age / Ada|31 / Bo|45 / Cy|∅
            film,n / Alien,5 / Heat,7 / Stand by Me,                              # film|n / Alien|5 / Heat|7 / Stand by Me|∅
            subject,n / Login,5 / Fees,6 / Update: server down,7                  # subject|n / Fees|6 / Login|5 / Update: server down|7
            zip,n / 10115,1 / 20095,2 / K1A 0B1,                                  # zip|n / 10115|1 / 20095|2 / K1A 0B1|∅
            born,died / 1950,2001 / 1790,1860 / 1885,1899                         # born|died / 1790|1860 / 1885|1899 / 1950|2001
            ,sales / Jan,2000 / Feb,2500 / Mar,3100                               # column_1|sales / Feb|2500 / Jan|2000 / Mar|3100
            lead,zinc / <0.1,<0.5 / 1,2 / 3,4                                     # lead|zinc / 1|2 / 3|4 / <0.1|<0.5
            Contacts / Who,Team / Ann,Red / Bob,Blue                              # who|team / Ann|Red / Bob|Blue
            Account;DE1 / From;01.01.2024 / To;31.01.2024 / ␣ / day;text;a;b / 02.01.2024;x;1;2 / 13.01.2024;y;3;4 # day|text|a|b / 2024-01-02|x|1|2 / 2024-01-13|y|3|4
            Area,Week,, / ,1,2,3 / N,5,7,9 / S,6,6,6                              # area|week_1|week_2|week_3 / N|5|7|9 / S|6|6|6
            k,a,b / ,(1),(2) / x,1,2 / y,3,4                                      # k|a_1|b_2 / x|1|2 / y|3|4
            day,to,n / 2024-01-01,Bar,20 / 2024-01-02,Inn,10 / 2024-01-03,Total Wine,30 # day|to|n / 2024-01-01|Bar|20 / 2024-01-02|Inn|10 / 2024-01-03|Total Wine|30
            k,n / a,10 / b,20 / Total: all,30 / Average,15                        # k|n / a|10 / b|20
            year,n / 2020,5 / 2021,7 / ␣ / 1,Figures are provisional.             # year|n / 2020|5 / 2021|7
            unit,geo→2019→2020 / NR,DE→1→2 / NR,FR→3→4                            # unit_geo|column_2019|column_2020 / NR,DE|1|2 / NR,FR|3|4
            name,age / Ada,31 / Bo,45 / Cy,not known                              # name|age / Ada|31 / Bo|45 / Cy|not known
            geo,a,b / DE,1,: / FR,2,3 / ␣ / Special value,, / :,not available,    # geo|a|b / DE|1|∅ / FR|2|3
            id,a,b / 1,2,3 / 2,3,4 / ␣ / 1,Provisional figures, / Source: us, 2024 # id|a|b / 1|2|3 / 2|3|4
            name,city / Ann,Oslo / Bob,Rome / (2 rows affected)                   # name|city / Ann|Oslo / Bob|Rome
            id→note→n / 1→"two / lines"→5 / 2→"a→b"→6                             # ~id|note|n / 1|two\\nlines|5 / 2|a\tb|6~
            id,path / 1,"C:\\\\dir \\"x\\"" / 2,D:\\dir                           # id|path / 1|C:\\dir "x" / 2|D:\\dir
            id,place,n / 1,"1 High St, 2 / Leeds, UK",5                           # ~id|place|n / 1|1 High St, 2\\nLeeds, UK|5~
            a,b / $5,x / €6,y                                                     # a|b / $5|x / €6|y
            a,b / "$1,200",x / ($30),y / -$4,z                                    # a|b / -30|y / -4|z / 1200|x
            a;b / 12,5 %;x / −3 %;y                                               # a|b / -0.03|y / 0.125|x
            a,b / 5.5-,x / ６．５,y                                                # a|b / -5.5|x / 6.5|y
            a,b / 1999-,x / 2001,y                                                # a|b / 1999-|x / 2001|y
            k,a,b / ,-,$ / x,1,2 / y,3,4                                          # k|a|b / x|1|2 / y|3|4
            a,b / 5%,x / 5,y                                                      # a|b / 5%|x / 5|y
            d,n / 15/03/24,1 / 16/03/24,2                                         # d|n / 2024-03-15|1 / 2024-03-16|2
            d,n / 99-03-15,1 / 98-03-16,2                                         # d|n / 1998-03-16|2 / 1999-03-15|1
            """)
    void theTableIsFound(String lines, String expected) throws IOException {
        assertTable(importing(lines), expected.replace("\\n", "\n"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
            city,n / Oslo,5 / Rome,7 / Total,20                       # --last-line 3   # city|n / Oslo|5 / Rome|7
            firm,n / BP,5 / Shell,7 / Total,6                         # --last-line 4   # firm|n / BP|5 / Shell|7 / Total|6
            city,n / Oslo,5 / Rome,7 / ,12                            # --last-line 3   # city|n / Oslo|5 / Rome|7
            name,height,weight / text,cm,kg / Ann,170,60 / Bob,180,80 # --header-line 1-2 # name_text|height_cm|weight_kg / Ann|170|60 / Bob|180|80
            Full name / Smith, John / Doe, Jane                       # --header-line 1 # full_name / Doe, Jane / Smith, John
            k,a,b / x,1,2 / y,3,4 / ␣ / k,c,d / z,5,6                 # --last-line 3   # k|a|b / x|1|2 / y|3|4
            name,age / Ada,31 / Bo,45 / ␣ / Mary Ann,                 # --last-line 5   # name|age / Ada|31 / Bo|45 / Mary Ann|∅
            Table 1,Births by area / Area,Births / N,5 / S,7          # --header-line 2 # area|births / N|5 / S|7
            Place of birth / Paris, France / Rome, Italy              # --header-line 1 # place_of_birth / Paris, France / Rome, Italy
            k,a,b,c / x,1,2,3 / y,4,5,6 / Some,,, / ,,more,           # --last-line 3   # k|a|b|c / x|1|2|3 / y|4|5|6
            k,n / a,5 / Total,1e999                                   # --last-line 2   # k|n / a|5
            k,n,tags / a,"1,200","1,2"                                # --decimal point # k|n|tags / a|1200|1,2
            2019,Ann / 2020,Bob                                       # --header-line 0 # column_1|column_2 / 2019|Ann / 2020|Bob
            Price, EUR;Qty / 1,5;2 / 2,5;3                            # --separator ;   # price_eur|qty / 1.5|2 / 2.5|3
            d,n / 24/03/15,1 / 24/03/16,2                             # --date-order year-first # d|n / 2024-03-15|1 / 2024-03-16|2
            id,size / 1,"12 / 2,13                                    # --quote none    # id|size / 1|"12 / 2|13
            """)
    void whatIsUnclearIsAskedAndTheAnswerSettlesIt(String lines, String answer, String expected) throws IOException {
        assertThat(importing(lines).failed(1)).contains("(" + answer + ")");
        assertTable(importing(lines, (Object[]) answer.split(" ", -1)), expected);
    }

    @Test
    void aValueSplitInTwoIsNotHiddenByAnEmptyLastField() throws IOException {
        for (int rows : List.of(3, 50_000)) {
            String clean = "1,Ann,Oslo,\n".repeat(rows);
            assertThat(importing("id,name,city,note\n" + clean + "2,Bob, Sr,Rome,\n" + clean)
                            .failed(1))
                    .contains("line " + (rows + 2) + " is broken: it has more fields");
        }
    }

    @Test
    void aFileThatWasCutOffHasNoNote() throws IOException {
        assertThat(importing("bank,n / Barclays,1 / Lloyds,2 / Royal Bank of Sc")
                        .failed(1))
                .contains("line 4", "cut off");
    }

    @Test
    void aLargeFileHasItsEndAndItsQuotesLookedAtToo() throws IOException {
        String rows = "a\tplain\t1\n".repeat(50_000);
        Rig.Outcome outcome = importing("k\ttitle\tn\n" + rows + "b\t\"Summer\t1\nc\t12\"\t1\n" + rows);
        assertThat(outcome.err()).contains("100,002 rows");
        assertThat(importing("k\ttitle\tn\n" + rows + "Total\t\t50000\n\nSource: us")
                        .err())
                .contains("50,000 rows", "line 50002 ", "line 50004 ");
    }

    @Test
    void aWorkbooksCoverIsSkippedAndItsMergedHeadingsAreJoined() throws IOException {
        Path file = rig.folder.resolve("report.xlsx");
        try (OutputStream out = Files.newOutputStream(file);
                Workbook book = new Workbook(out, "test", null)) {
            book.newWorksheet("Front").value(0, 0, "Visitors in 2024");
            Worksheet sheet = book.newWorksheet("Table 1");
            Object[][] cells = {
                {"Visitors by town"},
                {"Town", "Adults", null, "Children"},
                {null, "Day", "Night", "Day", "Night"},
                {"Oslo", 1, 2, 3, 4},
                {"Rome", 5, 6, "..", 8}
            };
            for (int row = 0; row < cells.length; row++) {
                for (int column = 0; column < cells[row].length; column++) {
                    if (cells[row][column] instanceof Number number) {
                        sheet.value(row, column, number);
                    } else {
                        sheet.value(row, column, (String) cells[row][column]);
                    }
                }
            }
            Stream.of(
                            sheet.range(0, 0, 0, 4),
                            sheet.range(1, 0, 2, 0),
                            sheet.range(1, 1, 1, 2),
                            sheet.range(1, 3, 1, 4))
                    .forEach(Range::merge);
        }
        Rig.Outcome outcome = rig.importing(file);
        assertTable(outcome, "town|adults_day|adults_night|children_day|children_night / Oslo|1|2|3|4 / Rome|5|6|∅|8");
        assertThat(outcome.err())
                .contains("Only the sheet Table 1", "for Front", "Skipped line 1 ", "\"..\" stood for no value");
    }

    @Test
    void oneLastLineDoesNotCutLongerFilesShort() throws IOException {
        rig.write("parts/a.csv", "k,n\na,1\n");
        rig.write("parts/b.csv", "k,n\nb,1\nc,2\nd,3\n");
        assertThat(rig.importing(rig.folder.resolve("parts"), "--last-line", 2).failed(1))
                .contains("In b.csv, there are rows below line 2");
    }

    @Test
    void hivesTextOutputHasNoHeader() throws IOException {
        rig.write("out/000000_0", "Ann\u0001\"Oslo\u0001\\N\nBob\u0001\u00015\n");
        rig.write("out/000001_0", "");
        assertTable(rig.importing(rig.folder.resolve("out")), "column_1|column_2|column_3 / Ann|\"Oslo|∅ / Bob||5");
        assertThat(rig.importing(rig.write("orc/000000_0", "ORC\n\u0005")).failed(1))
                .contains("ORC", "write Parquet or text");
    }
}
