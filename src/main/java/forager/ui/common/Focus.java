package forager.ui.common;

import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.Parent;
import javafx.scene.Scene;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.Region;
import org.jspecify.annotations.Nullable;

/** Gives the keyboard to what takes typing, and never to a button, which a stray space would press. */
public final class Focus {
    private Focus() {}

    /** A place for the keyboard that does nothing with it. Tab leads on to whatever follows. */
    public static Node restingPlace() {
        Region place = Controls.styled(new Region(), "resting-place");
        place.setManaged(false);
        place.addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode().isArrowKey()) {
                event.consume();
            }
        });
        return place;
    }

    public static boolean canTake(Node node) {
        return node.getScene() != null
                && !node.isDisabled()
                && withParents(node).allMatch(Node::isVisible);
    }

    /** Whether the keyboard is in a node. JavaFX's own focusWithin also counts the focused cell of a list that does not have it. */
    public static boolean isWithin(Node node) {
        return node.getScene() != null && isInside(node.getScene().getFocusOwner(), node);
    }

    public static boolean isInside(@Nullable Node node, Node outer) {
        return withParents(node).anyMatch(outer::equals);
    }

    private static Stream<Node> withParents(@Nullable Node node) {
        return Stream.iterate(node, Objects::nonNull, Node::getParent);
    }

    /** The topmost node for any of the selectors that can take the keyboard. A pane that was just added is laid out first, since until then it has no children. */
    public static Optional<Node> first(Parent pane, String... selectors) {
        pane.applyCss();
        pane.layout();
        return Stream.of(selectors)
                .flatMap(selector -> pane.lookupAll(selector).stream())
                .filter(node -> node.isFocusTraversable()
                        && canTake(node)
                        && !(node instanceof TextInputControl text && !text.isEditable()))
                .min(Comparator.<Node>comparingLong(
                                node -> Math.round(node.localToScene(0, 0).getY() / 16))
                        .thenComparingDouble(node -> node.localToScene(0, 0).getX()));
    }

    /**
     * When the control that has the keyboard is disabled, hidden or removed, JavaFX first clears the focus and then picks any other control.
     * The action has the last word.
     */
    public static void whenLost(Scene scene, Runnable giveElsewhere) {
        scene.focusOwnerProperty().subscribe((before, now) -> {
            if (now == null && before != null) {
                Platform.runLater(giveElsewhere);
            }
        });
    }
}
