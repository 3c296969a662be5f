package forager.ui.grid;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Progress;
import forager.present.chart.Labels;
import forager.present.results.NumberDisplay;
import forager.present.results.ShownRows;
import forager.ui.WindowlessTest;
import forager.ui.result.StatementResult;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridViewModelTest extends WindowlessTest {
    private static final String TRIPS =
            "SELECT i AS hr, i * 5 AS tip_amount, ['cash', 'card', NULL][i % 3 + 1] AS paid FROM range(6) r(i)";

    private GridViewModel open(String query) {
        StatementResult result = fetch(query);
        return GridViewModel.of(scope, result.store(), result.fetching());
    }

    /** The first call reads its page. */
    private static Row row(GridViewModel model, int index) {
        return model.row(index).or(() -> model.row(index)).orElseThrow();
    }

    private static String firstColumn(GridViewModel model) {
        return IntStream.range(0, model.size.get())
                .mapToObj(i -> row(model, i).text(0))
                .collect(joining(" "));
    }

    private static void filterBy(GridViewModel model, int row, int column, boolean keep) {
        row(model, row);
        model.selection.moveTo(row, column, /* extend= */ false);
        model.filterByValue(keep);
    }

    @Test
    void rowsAreReadAPageAtATimeSortedAndFiltered() {
        GridViewModel model = open("SELECT i AS n FROM range(5000) r(i)");
        assertThat(row(model, 4321).text(0)).isEqualTo("4321");
        assertThat(model.texts.text(row(model, 4321), 0)).isEqualTo("4,321");

        model.toggleSort(0, /* descending= */ true);
        model.filter.set("n < 10");
        assertThat(row(model, 0).text(0)).isEqualTo("9");
        assertThat(model.status.get()).isEqualTo("10 shown · 5,000 rows");

        model.toggleSort(0, /* descending= */ true);
        assertThat(row(model, 0).text(0)).isEqualTo("0");
    }

    @Test
    void onlyTheLatestFilterIsShown() {
        GridViewModel model = open(TRIPS);
        holdJobs();
        model.filter.set("hr < 5");
        assertThat(model.status.get()).startsWith("Sorting and filtering");
        model.filter.set("hr < 3");
        releaseJobs();

        assertThat(model.size.get()).isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            hr in (3,4)                                      | 3 4
            hr = 1 or tip_amount > 20                        | 1 5
            not hr > 1                                       | 0 1
            hr not in (0, 1, 2)                              | 3 4 5
            hr between 2 and 4                               | 2 3 4
            paid between card and cart                       | 1 4
            paid like 'ca_h'                                 | 0 3
            paid like card                                   | 1 4
            (hr < 2 or hr > 3) and (paid = card or hr = 0)   | 0 1 4
            'CAS' and hr > 0                                 | 3
            """)
    void theFilterReadsItsWholeLanguage(String filter, String expected) {
        GridViewModel model = open(TRIPS);
        model.filter.set(filter);

        assertThat(model.problem.get()).isEmpty();
        assertThat(firstColumn(model)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tip_amout > 10 | There is no column tip_amout. Did you mean tip_amount?
            hr in 3,4      | needs "(" at "3,4"
            hr in (3,4     | needs ")" at its end
            hr < many      | Compare hr with a number
            """)
    void aFilterThatCannotBeReadSaysWhyAndHidesNoRow(String filter, String problem) {
        GridViewModel model = open(TRIPS);
        for (int typed = 1; typed <= filter.length(); typed++) {
            model.filter.set(filter.substring(0, typed));
        }
        assertThat(model.problem.get()).contains(problem);
        assertThat(model.size.get()).isEqualTo(6);

        model.filter.set("tip_amount > 10");
        assertThat(model.problem.get()).isEmpty();
        assertThat(model.size.get()).isEqualTo(3);
    }

    @Test
    void aValueNarrowsTheFilterThatIsThere() {
        GridViewModel model = open(TRIPS);
        filterBy(model, 0, 2, /* keep= */ false);
        assertThat(firstColumn(model)).as("NULL is not cash").isEqualTo("1 2 4 5");
        filterBy(model, 1, 2, /* keep= */ true);
        assertThat(model.filter.get()).isEqualTo("except (paid = cash) and paid is null");

        model.filter.set("hr = 0 or hr > 2");
        filterBy(model, 2, 2, /* keep= */ true);
        assertThat(firstColumn(model)).isEqualTo("4");

        model.filter.set("car");
        filterBy(model, 0, 0, /* keep= */ false);
        assertThat(firstColumn(model)).isEqualTo("4");

        model.filter.set("gold");
        assertThat(model.whyEmpty.get()).isEqualTo("No rows containing \"gold\"");
    }

    @Test
    void everyValueFindsItsOwnRowAndNoOther() {
        GridViewModel model = open("""
                SELECT * FROM (VALUES
                  (0, 'O''Brien', 0.1::FLOAT, TIMESTAMP '2024-01-01 10:00:00', [1]),
                  (1, ''' or 1 = 1 --', 'nan', TIMESTAMP '2024-01-01 10:00:00.5', [1, 2]),
                  (2, '', 1e30, TIMESTAMP '2024-01-01 10:00:00.55', []),
                  (3, 'null', -0.5, NULL, NULL),
                  (4, NULL, NULL, TIMESTAMP '2024-01-02 00:00:00', [3]),
                  (5, ' "a") and b ', 2, TIMESTAMP '2024-01-03 00:00:00', [4]),
                  (6, '5%' || chr(10) || 'x\\', 3, TIMESTAMP '2024-01-04 00:00:00', [5])) t(n, "the name", f, moment, list)""");
        for (int row = 0; row < 7; row++) {
            for (int column = 1; column < 5; column++) {
                model.filter.set("");
                filterBy(model, row, column, /* keep= */ true);
                assertThat(firstColumn(model)).as(model.filter.get()).isEqualTo("" + row);
            }
        }
    }

    @Test
    void aSelectionIsAddedUpExactlyWithoutItsNulls() {
        GridViewModel model = open(
                "SELECT * FROM (VALUES (9223372036854775807, 0.1::DOUBLE, 'a'), (9223372036854775806, 0.2, 'b'), (NULL, 'nan', NULL)) t(big, d, word)");
        model.select(/* allRows= */ true, /* allColumns= */ false);
        assertThat(model.summary.exact.get())
                .isEqualTo("Count\t2\nSum\t18446744073709551613\nMean\t9223372036854775806.5");

        holdJobs();
        model.selection.moveTo(0, 1, /* extend= */ false);
        model.moveBy(2, 0, /* extend= */ true);
        model.moveBy(-1, 1, /* extend= */ true);
        assertThat(model.summary.readable.get()).isEqualTo("4 cells…");
        releaseJobs();
        assertThat(model.summary.readable.get()).isEqualTo("Count 4 · Sum 0.3 · Mean 0.15");

        model.moveBy(1, 0, /* extend= */ true);
        assertThat(model.summary.readable.get()).isEqualTo("Count 5 · Sum NaN · Mean NaN");
    }

    @Test
    void theShownRowsFollowTheFilterTheSortAndTheColumnsAndOutliveThem() throws IOException {
        GridViewModel model = open(TRIPS);
        model.filter.set("hr > 3");
        model.toggleSort(1, /* descending= */ true);
        model.pointAt(2);
        model.layout.toggleFrozen(2);
        assertThat(model.column()).as("the cursor stays with its column").isEqualTo(2);
        model.layout.shift(0, -1);
        model.layout.hide(List.of(1));
        model.layout.hide(List.of(0, 2));
        ShownRows shown = model.shownRows();
        assertThat(model.status.get()).isEqualTo("2 shown · 6 rows · 1 column hidden");

        model.filter.set("");
        model.layout.show(model.layout.hidden());
        model.layout.move(1, 0);
        Result.Collector rows = new Result.Collector(10);
        shown.source().apply(new Progress()).sendTo(rows);

        assertThat(rows.result().rows()).containsExactly(Row.of(null, 5L), Row.of("card", 4L));
        assertThat(shown.describe())
                .isEqualTo("2 of 6 rows where hr > 3, sorted by tip_amount descending, with 2 of 3 columns");
        assertThat(model.layout.shown.get()).containsExactly(2, 1, 0);
    }

    @Test
    void percentForAllLeavesWholeNumbersAlone() {
        Row row = Row.of(new BigDecimal(1200), 0.256);
        GridViewModel model =
                GridViewModel.of(scope, home, Result.of("n hugeint, share double", List.of(row)), Labels.NONE);
        model.texts.displayAll(NumberDisplay.PERCENT);
        assertThat(List.of(model.texts.text(row, 0), model.texts.text(row, 1))).containsExactly("1,200", "25.6%");

        model.texts.display(List.of(0), NumberDisplay.EXACT);
        assertThat(model.texts.text(row, 0)).isEqualTo("1200");
    }
}
