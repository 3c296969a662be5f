package forager.ui.query;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.scene.Node;

/** Says where the keyboard is. JavaFX's own focusWithin also counts the focused cell of a list that does not have it. */
final class KeyboardFocus {
    private KeyboardFocus() {}

    static boolean isWithin(Node node) {
        return node.getScene() != null
                && Stream.iterate(node.getScene().getFocusOwner(), Objects::nonNull, Node::getParent)
                        .anyMatch(node::equals);
    }
}
