package forager.ui.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.sql.TableName;
import forager.feature.dashboard.Picking;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class SelectionViewModelTest extends DashboardFixture {
    private final DashboardViewModel dashboard = open();
    private final SelectionViewModel model =
            new SelectionViewModel(scope, dialogs, dashboard.counts, workbench.localCopy(), () -> {});

    @Test
    void theRowsAndTheSqlAreThoseOfTheSelection() {
        click(dashboard, "bars kind", "a", Picking.EXCLUDE);
        click(dashboard, "histogram price", "0 to under 10", Picking.ONLY);
        model.fetchRows();
        assertThat(valueOf(model.rows).firstColumn()).containsExactly("1", "2", "3");
        List<String> written = new ArrayList<>();
        model.withSql(written::add);
        model.withSqlOf(answer(dashboard, "bars kind"), written::add);
        assertThat(rig.sql(written.get(0)).lines()).hasSize(4);
        assertThat(rig.sql(written.get(1)).lines()).containsExactlyInAnyOrder("kind,rows", "a,2", "b,3");

        execute("DELETE FROM shop.sales WHERE id = 1");
        connection.tablesChanged();
        assertThat(model.rows.isIdle()).isTrue();
    }

    @Test
    void aSampleIsDrawnRowByRowEvenWhereRowsAreEqual() {
        execute("CREATE TABLE shop.equal AS SELECT 'k' || i % 2 AS kind FROM range(20000) r(i)");
        DashboardViewModel equal = open(new TableName("shop", "equal"));
        click(equal, "bars kind", "k1", Picking.ONLY);
        var selection = new SelectionViewModel(scope, dialogs, equal.counts, workbench.localCopy(), () -> {});
        List<TableName> made = new ArrayList<>();
        selection.sample("1,000", "kept.some", made::add);
        // Ten standard deviations.
        assertThat(rig.rowsOf(made.get(0))).hasSizeBetween(700, 1300).containsOnly("k1");
        assertThatThrownBy(() -> selection.sample("many", "kept.some", made::add))
                .hasMessageContaining("whole number");
        assertThatThrownBy(() -> selection.sample("5", "shop.equal", made::add)).hasMessageContaining("being explored");
    }
}
