package forager.ui.query;

import java.util.Objects;
import java.util.stream.Stream;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.SplitPane;
import javafx.scene.input.MouseEvent;
import javafx.scene.layout.Region;

/** The editor above the results. It is as high as its text needs, until the user drags the divider. A double click on that goes back. */
final class EditorSplit extends SplitPane {
    private static final double LARGEST_SHARE = 0.5;

    private final Region editor;
    private boolean dragged;
    private double fitted;

    EditorSplit(Region editor, Node results) {
        super(editor, results);
        this.editor = editor;
        setId("editor-split");
        setOrientation(Orientation.VERTICAL);
        setResizableWithParent(editor, false);
        addEventFilter(MouseEvent.MOUSE_DRAGGED, event -> dragged |= isOnDivider(event));
        addEventFilter(MouseEvent.MOUSE_CLICKED, event -> {
            if (event.getClickCount() == 2 && isOnDivider(event)) {
                dragged = false;
                fitted = 0;
                requestLayout();
            }
        });
    }

    private boolean isOnDivider(MouseEvent event) {
        return event.getTarget() instanceof Node target
                && Stream.iterate(target, Objects::nonNull, Node::getParent)
                        .anyMatch(node ->
                                equals(node.getParent()) && node.getStyleClass().contains("split-pane-divider"));
    }

    @Override
    protected void layoutChildren() {
        super.layoutChildren();
        double share = getHeight() > 0 ? Math.min(LARGEST_SHARE, editor.prefHeight(getWidth()) / getHeight()) : 0;
        if (!dragged && share != fitted) {
            fitted = share;
            setDividerPosition(0, share);
            super.layoutChildren();
        }
    }
}
