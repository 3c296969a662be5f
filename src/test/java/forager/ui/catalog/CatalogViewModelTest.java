package forager.ui.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import forager.ui.WindowlessTest;
import java.util.List;
import javafx.scene.control.TreeItem;
import org.junit.jupiter.api.Test;

class CatalogViewModelTest extends WindowlessTest {
    private static List<String> lines(TreeItem<CatalogItem> parent) {
        return parent.getChildren().stream()
                .map(child -> child.getValue().text())
                .toList();
    }

    @Test
    void theFilterFindsTablesInDatabasesThatWereNeverOpenedAndTheTreeFollowsChanges() {
        CatalogViewModel model = new CatalogViewModel(scope, connection);
        assertThat(connection.databases()).doesNotContain("shop");
        sales();
        connection.tablesChanged();
        model.filter.set("SALE");
        assertThat(lines(model.root)).containsExactly("shop");
        assertThat(lines(model.root.getChildren().get(0))).containsExactly("sales");
    }

    @Test
    void aTableThatHasGoneSaysSoInPlaceOfItsChildren() {
        sales();
        CatalogViewModel model = new CatalogViewModel(scope, connection);
        model.filter.set("sales");
        execute("DROP TABLE shop.sales");
        TreeItem<CatalogItem> table =
                model.root.getChildren().get(0).getChildren().get(0);
        table.setExpanded(true);
        assertThat(table.getChildren().get(0).getValue())
                .isEqualTo(new CatalogItem.Problem("There is no table shop.sales."));
        cancel(model.databases, model::refresh);
    }
}
