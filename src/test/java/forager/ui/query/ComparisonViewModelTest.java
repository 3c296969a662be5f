package forager.ui.query;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Result;
import forager.core.job.Progress;
import forager.feature.editor.ResultDifferences;
import forager.present.results.ResultStore;
import forager.testing.Rig;
import forager.ui.WindowlessTest;
import forager.ui.common.Scope;
import java.util.List;
import org.junit.jupiter.api.Test;

class ComparisonViewModelTest extends WindowlessTest {
    private final Scope pane = scope.child();

    private ComparisonViewModel compare(String a, String b) {
        ResultTabsViewModel results = new ResultTabsViewModel(scope);
        results.add(fetch(a));
        results.add(fetch(b));
        ComparisonViewModel model = new ComparisonViewModel(pane, home, results);
        assertThat(model.differences.isIdle()).isTrue();
        model.showsDifferences.set(true);
        return model;
    }

    private static List<String> rows(ComparisonViewModel model) {
        ResultStore rows = valueOf(model.differences).rows();
        return Rig.spelled(new Result(rows.columns(), rows.read(0, 100, new Progress()), /* cutOff= */ false));
    }

    @Test
    void withNoKeyWholeRowsAreComparedAndRepeatsCount() {
        ComparisonViewModel model = compare(
                "FROM (VALUES (1, 'x'), (1, 'x'), (2, NULL), (3, '')) t(n, s)",
                "FROM (VALUES (NULL, 3), (NULL, 2), ('x', 1)) t(S, n)");
        assertThat(rows(model)).containsExactly("Only in A|1|x", "Only in A|3|", "Only in B|3|∅");
        assertThat(valueOf(model.differences).summary()).isEqualTo("2 only in A · 1 only in B · 2 the same");
    }

    @Test
    void aKeyShowsWhichValuesChanged() {
        ComparisonViewModel model = compare(
                "FROM (VALUES (1, 'a', 2), (2, 'b', 3), (NULL, 'c', 4), (4, 'd', 5)) t(id, \"it's\", n)",
                "FROM (VALUES (1, 'a', 2.00, 0), (2, NULL, 3.50, 0), (NULL, 'c', 4, 0), (5, 'e', 6, 0)) t(id, \"it's\", n, extra)");
        ResultStore earlier = valueOf(model.differences).rows();
        model.key.add("id");
        assertThat(isReleased(earlier)).isTrue();
        assertThat(rows(model))
                .containsExactly("Changed|2|it's, n|b|∅|3|3.5", "Only in A|4||d|∅|5|∅", "Only in B|5||∅|e|∅|6");
        ResultDifferences found = valueOf(model.differences);
        assertThat(found.summary()).isEqualTo("1 changed · 1 only in A · 1 only in B · 2 the same");
        assertThat(found.caveats()).singleElement().asString().contains("extra");
        pane.close();
        assertThat(isReleased(found.rows())).isTrue();
    }

    @Test
    void aKeyThatRepeatsIsRefusedWithAnExample() {
        ComparisonViewModel model = compare("SELECT 7 AS id, 1 AS n", "SELECT 7 AS id, range AS n FROM range(3)");
        model.key.add("id");
        assertThat(problemOf(model.differences)).contains("B has 3 rows with id = 7");
    }

    @Test
    void cutOffAndUnrelatedResultsSaySo() {
        ResultDifferences found = valueOf(compare("FROM range(100000)", "FROM range(100001)").differences);
        assertThat(found.summary()).isEqualTo("No differences in 100,000 rows");
        assertThat(found.caveats()).containsExactly("B was cut off, so only the fetched rows are compared.");
        assertThat(problemOf(compare("SELECT 1 AS a", "SELECT 1 AS b").differences))
                .contains("no column name in common");
    }
}
