package forager.present.results;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.present.export.HtmlPage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnFormatTest {
    private static List<Row> rows(Column column, String values) {
        return Stream.of(values.split(" ", -1))
                .map(text -> Row.of(column.kind().parse(text)))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            trips bigint           | READABLE | 14776615 -1200 0              | 14,776,615 -1,200 0
            big bigint             | READABLE | 9007199254740993              | 9,007,199,254,740,993
            fare double            | READABLE | 1234.56789 2.5 3.0            | 1,234.57 2.50 3.00
            price double           | READABLE | 2.675 10.0                    | 2.675 10.000
            price decimal(8,2)     | READABLE | 1.50 2000.00                  | 1.50 2,000.00
            net decimal(38,18)     | READABLE | 1.500000000000000000          | 1.5
            share double           | READABLE | 0.123456 0.5 0.0412345        | 0.123 0.500 0.041
            fare double            | READABLE | 12.345678 20.1 -0.00001234    | 12.35 20.10 -0.000012
            odd double             | READABLE | NaN -Infinity 1.23456E20 -0.0 | NaN -Infinity 1.235E+20 0
            pickup_latitude double | READABLE | 40.7127753                    | 40.712775
            checkout_year int      | READABLE | 2013                          | 2013
            y int                  | READABLE | 1999 2024                     | 1999 2024
            sold int               | READABLE | 20240131 20240201             | 20240131 20240201
            VendorID bigint        | READABLE | 123456                        | 123456
            pulocationid double    | READABLE | 123456.0                      | 123456
            zip int                | READABLE | 90210                         | 90210
            order_no int           | READABLE | 100234                        | 100234
            prepaid int            | READABLE | 100234                        | 100,234
            count(id) bigint       | READABLE | 2013 2014                     | 2,013 2,014
            trips_per_year int     | READABLE | 52000                         | 52,000
            share double           | PERCENT  | 0.123456 1.0 0.0000001        | 12.3% 100.0% 0.00001%
            fare double            | EXACT    | 1234.56789                    | 1234.56789
            zip string             | READABLE | 08100                         | 08100
            """)
    void numbersAreReadableAndCodesAreLeftAlone(
            String declaration, NumberDisplay display, String values, String expected) {
        Column column = Column.listOf(declaration).get(0);
        List<Row> rows = rows(column, values);
        ColumnFormat format = ColumnFormat.of(column, rows, 0, display);

        assertThat(rows.stream().map(row -> format.text(row, 0)).collect(joining(" ")))
                .isEqualTo(expected);
    }

    @Test
    void aLaterValueRaisesTheDecimals() {
        Column column = new Column("fare", "double");
        ColumnFormat format = ColumnFormat.of(column, rows(column, "1.0 2.0"), 0, NumberDisplay.READABLE);

        assertThat(format.fitting(2.5).text(Row.of(2.5), 0)).isEqualTo("2.5");
        assertThat(format.fitting(2.123456).text(Row.of(1.0), 0)).isEqualTo("1.00");
    }

    @Test
    void noValueShowsAsZeroOrLosesItsSign() {
        Random random = new Random(18);
        Column column = new Column("amount", "double");
        for (int round = 0; round < 200; round++) {
            List<Row> rows = Stream.generate(
                            () -> Row.of(random.nextGaussian() * Math.pow(10, random.nextInt(40) - 20)))
                    .limit(5)
                    .toList();
            ColumnFormat format =
                    ColumnFormat.of(column, rows, 0, round % 2 == 0 ? NumberDisplay.READABLE : NumberDisplay.PERCENT);
            for (Row row : rows) {
                assertThat(new BigDecimal(format.text(row, 0).replaceAll("[,%]", "")).signum())
                        .isEqualTo((int) Math.signum(row.position(0)));
            }
        }
    }

    @Test
    void aReportShowsReadableNumbersAndKeepsTheExactOnes(@TempDir Path folder) throws IOException {
        HtmlPage page = new HtmlPage("Sales", "");
        page.add(new HtmlPage.Section(
                "By year",
                "",
                "",
                "",
                "",
                Result.of("year int, total double", List.of(Row.of(2024L, 1234567.891234))),
                ""));
        page.save(folder.resolve("page.html"));

        assertThat(folder.resolve("page.html"))
                .content()
                .contains("<td class=\"number\">2024</td>", "title=\"1234567.891234\">1,234,567.89</td>");
    }
}
