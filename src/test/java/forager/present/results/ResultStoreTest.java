package forager.present.results;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.home.Home;
import forager.core.job.Progress;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultStoreTest {
    private static final Result ROWS = Result.of(
            "name string, big bigint, exact decimal(38,2), moment timestamp",
            List.of(
                    Row.of(
                            "b",
                            9007199254740993L,
                            new BigDecimal("100000000000000000000.02"),
                            LocalDateTime.parse("2013-03-10T02:30:00.123456789")),
                    Row.of(
                            "",
                            9007199254740992L,
                            new BigDecimal("100000000000000000000.01"),
                            LocalDateTime.parse("2013-02-01T00:00")),
                    Row.of(null, null, null, null),
                    Row.of("It's 50%", -10L, new BigDecimal("9.00"), LocalDateTime.parse("2013-03-31T23:59"))));

    @TempDir
    private Path home;

    private List<Integer> arranged(Optional<SortAndFilter.Sort> sort, String filter) throws IOException {
        Rows rows = ResultStore.arrange(new Home(home), ROWS, new SortAndFilter(sort, filter), new Progress());
        return rows.read(0, 10, new Progress()).stream()
                .map(ROWS.rows()::indexOf)
                .toList();
    }

    @Test
    void valuesStayExactAndSortExactlyWithNullLast() throws IOException {
        assertThat(arranged(Optional.of(new SortAndFilter.Sort(0, false)), "")).containsExactly(1, 3, 0, 2);
        assertThat(arranged(Optional.of(new SortAndFilter.Sort(1, false)), "")).containsExactly(3, 1, 0, 2);
        assertThat(arranged(Optional.of(new SortAndFilter.Sort(2, false)), "")).containsExactly(3, 1, 0, 2);
        assertThat(arranged(Optional.of(new SortAndFilter.Sort(3, true)), "")).containsExactly(3, 0, 1, 2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            IT'S 5                                  | [3]
            %                                       | [3]
            ') OR true --                           | []
            big > 9007199254740992                  | [0]
            big < -9.5                              | [3]
            exact = 100000000000000000000.01        | [1]
            name = ''                               | [1]
            name is null                            | [2]
            name is null or big in (1, 2) or name like 'It%' | [2, 3]
            name != 'b and c' and big < 0           | [3]
            name = It's 50% and big < 0             | [3]
            moment = 2013-03 and NAME != b          | [3]
            """)
    void aFilterIsConditionsOrElseText(String filter, String expected) throws IOException {
        assertThat(arranged(Optional.empty(), filter)).hasToString(expected);
    }

    @Test
    void aLimitOfTenCutsOffElevenRowsButNotTen() throws IOException {
        for (int rows : List.of(11, 10)) {
            ResultStore store = new ResultStore(new Home(home), 10);
            Result.of("n bigint", LongStream.range(0, rows).mapToObj(Row::of).toList())
                    .sendTo(store);
            store.finish(true);

            assertThat(store.size()).isEqualTo(10);
            assertThat(store.isCutOff()).isEqualTo(rows == 11);
            store.release();
        }
        assertThat(home.resolve("scratch")).isEmptyDirectory();
    }

    @Test
    void onTheClipboardTextStaysText() {
        Result rows = Result.of("=head string, n bigint", List.of(Row.of("=1+1", -5L), Row.of("<b>\t\"x\"", null)));

        ClipboardCells copied =
                ClipboardCells.of(Rows.of(rows), new ClipboardCells.Range(0, 1, 0, 1), true, new Progress());

        assertThat(copied.text()).isEqualTo("'=head\tn\n'=1+1\t-5\n\"<b>\t\"\"x\"\"\"\t");
        assertThat(copied.html())
                .contains(">'=1+1<", "&lt;b&gt;", "<td>-5</td>")
                .doesNotContain("<b>");
    }
}
