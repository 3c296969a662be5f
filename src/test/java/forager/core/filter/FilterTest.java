package forager.core.filter;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FilterTest {
    private static final List<Column> COLUMNS = List.of(
            new Column("fare", "double"),
            new Column("hr", "int"),
            new Column("vendor", "string"),
            new Column("sold on", "timestamp"),
            new Column("paid", "boolean"),
            new Column("not", "int"),
            new Column("tip_amount", "decimal(5,2)"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        FARE>10 AND Vendor=CMT                     | fare > 10 and vendor = CMT
        hr in (3,4) or not paid = TRUE             | hr = 3 or hr = 4 or not (paid = true)
        hr not in (3, 4)                           | not (hr in (3, 4))
        (hr = 1 or hr > 5) and fare between 1 and 2.5 | (hr = 1 or hr > 5) and fare between 1 and 2.5
        hr = 1 or hr = 2 and fare != 3             | hr = 1 or (hr = 2 and fare <> 3)
        vendor = New York and hr == 2              | vendor = 'New York' and hr = 2
        vendor = 'a and b' or vendor = "c"         | vendor in ('a and b', c)
        vendor = 'O'Brien'                         | vendor = 'O''Brien'
        (vendor = Acme (UK))                       | vendor = 'Acme (UK)'
        vendor = OR                                | vendor = 'OR'
        vendor in (Salt and Pepper, 'a,b')         | vendor in ('Salt and Pepper', 'a,b')
        vendor =                                   | vendor = ''
        vendor not like C%                         | not (vendor like 'C%')
        sold on >= 2024/3/5T7:30                   | `sold on` >= '2024-03-05 07:30'
        "Sold On":HOUR in (07, 8)                  | `sold on`:hour in (7, 8)
        vendor:month = 2024-03 and fare is not null | vendor:month = 2024-03 and fare is not null
        except (fare = nan)                        | except (fare = NaN)
        not = 1                                    | `not` = 1
        """)
    void aFilterIsReadAsPeopleTypeItAndWrittenSoThatItReadsBack(String typed, String written) {
        Filter filter = Filter.parse(typed, COLUMNS);
        assertThat(filter.text()).isEqualTo(written);
        assertThat(Filter.parse(written, COLUMNS)).isEqualTo(filter);
        assertThat(Filter.isMeant(typed)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
        tip_amout > 10         | There is no column tip_amout. Did you mean tip_amount?
        colour = red           | The columns are fare, hr
        fare > ten             | Compare fare with a number
        fare > 1e400           | can hold
        fare > 10 hr = 3       | as one value
        fare => 10             | as one value
        (fare > 10             | needs ")" at its end
        hr in (3, )            | needs a value
        fare > 10 and          | needs a column
        vendor = null          | vendor is null
        vendor = 'open         | Close its quote
        hr like 1%             | is not text
        sold on = 2024-02-30   | a time such as
        sold on:hour = 24      | from 0 to 23
        sold on:week = 2       | no part "week"
        fare:hour = 2          | fare has no hour
        paid = yes             | true or false
        """)
    void whatCannotBeReadIsNamed(String typed, String message) {
        assertThatThrownBy(() -> Filter.parse(typed, COLUMNS))
                .isInstanceOf(BadRequest.class)
                .hasMessageContaining(message);
    }

    @Test
    void anyTextSurvivesBeingWrittenAndRead() {
        Random random = new Random(1);
        List<String> pieces =
                List.of("'", "\"", " and ", " or ", ")", "(", ",", "=", "null", " ", "\\", "é", "a", "`", "\n");
        Supplier<Filter> test = () -> Filter.is(
                Field.of(COLUMNS.get(2)),
                random.ints(random.nextInt(5), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(joining()));
        for (int i = 0; i < 2000; i++) {
            Filter filter = new Filter.Except(Filter.anyOf(List.of(test.get(), test.get()))).and(test.get());
            assertThat(Filter.parse(filter.text(), COLUMNS)).isEqualTo(filter);
        }
    }

    @Test
    void ordinaryWordsAreNoFilterAndEndlessOnesAreRefused() {
        assertThat(Stream.of("CMT", "made in Italy", "I like it", "between us")).noneMatch(Filter::isMeant);
        assertThatThrownBy(() -> Filter.parse("(".repeat(5000) + "hr = 1", COLUMNS))
                .hasMessageContaining("levels of brackets");
        assertThatThrownBy(() -> Filter.parse("hr = 1 or ".repeat(9000), COLUMNS))
                .hasMessageContaining("at most 50,000 characters");
    }
}
