package forager.ui.common;

import javafx.scene.Node;
import javafx.scene.layout.VBox;

/** Nodes, one below the other. */
public class ColumnPane extends VBox {
    public ColumnPane(String... classes) {
        getStyleClass().addAll(classes);
    }

    public final void add(Node... nodes) {
        getChildren().addAll(nodes);
    }
}
