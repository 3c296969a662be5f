package forager.ui.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import forager.ui.WindowlessTest;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.control.TreeItem;
import org.junit.jupiter.api.Test;

class CatalogTreeViewModelTest extends WindowlessTest {
    @Test
    void aColumnIsFoundInADatabaseThatWasNeverOpened() {
        sales();
        CatalogViewModel local = new CatalogViewModel(scope, connection, workbench.indexer(Optional.empty()));
        CatalogTreeViewModel model = new CatalogTreeViewModel();
        model.show(List.of(local));
        model.search.set("PRIC");
        assertThat(model.caveat.get()).isEqualTo("Open Local to search it too.");
        local.connect();
        assertThat(model.caveat.get()).isEmpty();
        assertThat(Stream.<TreeItem<CatalogItem>>iterate(
                                model.bestMatch().orElseThrow(), line -> line.getParent() != null, TreeItem::getParent)
                        .map(line -> line.getValue().text()))
                .containsExactly("price", "sales", "shop", "Local");
        model.search.set("nothing");
        assertThat(model.bestMatch()).isEmpty();
        model.search.set("");
        assertThat(model.root.getChildren()).containsExactly(local.root);
    }
}
