package forager.ui.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Partition;
import forager.engine.Session;
import forager.ui.WindowlessTest;
import java.util.List;
import java.util.Optional;
import javafx.scene.control.TreeItem;
import org.junit.jupiter.api.Test;

class CatalogViewModelTest extends WindowlessTest {
    private final CatalogViewModel model = new CatalogViewModel(scope, connection, workbench.indexer(Optional.empty()));

    static List<String> lines(TreeItem<CatalogItem> parent) {
        return parent.getChildren().stream()
                .map(child -> child.getValue().text())
                .toList();
    }

    @Test
    void nothingIsListedUntilItIsOpenedAndThenTheTreeAndTheIndexFollowChanges() {
        connection.tablesChanged();
        assertThat(model.databases.isIdle()).isTrue();
        model.connect();
        assertThat(lines(model.root)).containsExactly("main");
        sales();
        connection.tablesChanged();
        assertThat(lines(model.root)).containsExactly("main", "shop");
        assertThat(model.tableNames("SAL")).containsExactly("shop.sales");
        assertThat(new CatalogViewModel(scope, connection, workbench.indexer(Optional.empty()))
                        .search("price", 5)
                        .count())
                .as("from the kept index")
                .isOne();
    }

    @Test
    void aTableThatHasGoneSaysSoInPlaceOfItsChildren() {
        sales();
        model.connect();
        TreeItem<CatalogItem> shop = model.root.getChildren().get(1);
        shop.setExpanded(true);
        execute("DROP TABLE shop.sales");
        TreeItem<CatalogItem> table = shop.getChildren().get(0);
        table.setExpanded(true);
        assertThat(table.getChildren().get(0).getValue())
                .isEqualTo(new CatalogItem.Problem("There is no table shop.sales."));
    }

    @Test
    void aCancelledLoginIsTriedAgainOnceAnotherJobHasConnected() {
        cancel(model.databases, model::connect);
        assertThat(lines(model.root)).containsExactly("Cancelled");
        scope.runMinor("Anything", connection.inSession(Session::dialect), dialect -> {});
        assertThat(lines(model.root)).containsExactly("main");
    }

    @Test
    void everyLineWithANameGivesItAsSql() {
        TableName odd = new TableName("shop", "My Table");
        assertThat(model.nameOf(new CatalogItem.TableEntry(new Catalog.Entry(odd, false))))
                .contains("shop.\"My Table\"");
        assertThat(model.nameOf(new CatalogItem.ColumnEntry(odd, new Column("order", "int"))))
                .contains("\"order\"");
        assertThat(model.nameOf(new CatalogItem.PartitionEntry(
                        odd, new Partition(List.of(new Partition.Value(new Column("k", "varchar"), "it's"))))))
                .contains("\"k\" = 'it''s'");
    }
}
