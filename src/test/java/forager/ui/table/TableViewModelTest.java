package forager.ui.table;

import static org.assertj.core.api.Assertions.assertThat;

import forager.ui.WindowlessTest;
import forager.ui.common.TableSection;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;

class TableViewModelTest extends WindowlessTest {
    private final TableViewModel model = new TableViewModel(scope, connection, this::fragments, sales());

    @Test
    void aSectionIsFetchedWhenItIsShownAndAgainWhenTablesChange() {
        assertThat(model.rows.isIdle()).isTrue();
        assertThat(model.facts.get()).isEqualTo("100 rows");
        model.section.set(TableSection.ROWS);
        assertThat(valueOf(model.rows).rows()).hasSize(100);
        execute("DELETE FROM shop.sales WHERE id > 0");
        connection.tablesChanged();
        assertThat(valueOf(model.rows).rows()).hasSize(1);
        model.section.set(TableSection.DDL);
        assertThat(valueOf(model.definition)).contains("CREATE TABLE");
        execute("DROP TABLE shop.sales");
        model.refresh();
        assertThat(problemOf(model.details)).isEqualTo("There is no table shop.sales.");
    }

    @Test
    void aProfileIsKeptUntilTheDescriptionChanges() {
        WeakReference<Object> first = new WeakReference<>(model.profileOf(valueOf(model.details)));
        model.refresh();
        assertThat(model.profileOf(valueOf(model.details))).isSameAs(first.get());
        execute("ALTER TABLE shop.sales DROP COLUMN day");
        model.refresh();
        model.profileOf(valueOf(model.details));
        assertCollected(first);
    }

    @Test
    void aTabThatIsOutOfSightWaitsWithMeasuringAgain() {
        model.setInFront(false);
        execute("DELETE FROM shop.sales WHERE id > 0");
        connection.tablesChanged();
        assertThat(model.facts.get()).isEqualTo("100 rows");
        model.setInFront(true);
        assertThat(model.facts.get()).isEqualTo("1 row");
    }

    @Test
    void aClosedTabNoLongerFollowsTheTable() {
        scope.close();
        execute("DROP TABLE shop.sales");
        connection.tablesChanged();
        assertThat(model.details.value()).isPresent();
    }
}
