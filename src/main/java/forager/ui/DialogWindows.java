package forager.ui;

import static forager.ui.common.Controls.scrolling;
import static java.util.Objects.requireNonNullElse;

import forager.ui.common.Focus;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.event.EventTarget;
import javafx.event.EventType;
import javafx.geometry.Rectangle2D;
import javafx.scene.Node;
import javafx.scene.control.Dialog;
import javafx.scene.control.DialogPane;
import javafx.scene.control.ScrollPane;
import javafx.scene.input.ContextMenuEvent;
import javafx.scene.input.DragEvent;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.ScrollEvent;
import javafx.stage.Modality;
import javafx.stage.Screen;
import javafx.stage.Stage;
import javafx.stage.Window;
import javafx.stage.WindowEvent;

/** Keeps dialogs on the screen and in front of the window, and says where their keyboard starts. */
final class DialogWindows {
    /** To disable a window, JavaFX on GTK fixes its size, and a window manager then takes it out of the maximized state. */
    static final boolean DISABLING_RESIZES = System.getProperty("os.name").startsWith("Linux");

    private static final Set<EventType<?>> STARTS_OF_INPUT = Set.of(
            MouseEvent.MOUSE_PRESSED,
            MouseEvent.MOUSE_DRAGGED,
            MouseEvent.MOUSE_CLICKED,
            MouseEvent.DRAG_DETECTED,
            ScrollEvent.SCROLL,
            ContextMenuEvent.CONTEXT_MENU_REQUESTED,
            DragEvent.DRAG_OVER,
            DragEvent.DRAG_DROPPED,
            WindowEvent.WINDOW_CLOSE_REQUEST);

    private static final int OPENING_CHECKS = 20;

    /** The dialogs that hold the others up. The last is in front. */
    private final List<Stage> modal = new ArrayList<>();

    DialogWindows(Window owner) {
        holdUpBehindDialogs(owner);
    }

    void manage(Dialog<?> dialog, boolean isModal) {
        DialogPane pane = dialog.getDialogPane();
        Stage window = (Stage) pane.getScene().getWindow();
        // On GTK, a window that cannot be resized is held to whatever size it is first given.
        dialog.setResizable(!isModal || DISABLING_RESIZES);
        if (!isModal || DISABLING_RESIZES) {
            dialog.initModality(Modality.NONE);
        }
        if (isModal && DISABLING_RESIZES) {
            holdUpBehindDialogs(window);
            window.addEventHandler(WindowEvent.WINDOW_SHOWN, event -> modal.add(window));
            window.addEventHandler(WindowEvent.WINDOW_HIDING, event -> modal.remove(window));
            window.addEventHandler(WindowEvent.WINDOW_HIDDEN, event -> raiseFront());
        }
        window.addEventHandler(WindowEvent.WINDOW_SHOWN, event -> {
            Focus.first(pane, ".text-input", ".combo-box", ".list-view", ".table-view", ".check-box")
                    .orElse(pane.getContent())
                    .requestFocus();
            Platform.runLater(() -> keepOnScreen(window, pane));
        });
        window.heightProperty().subscribe((before, now) -> Platform.runLater(() -> keepOnScreen(window, pane)));
        keepSizeWhileOpening(window, pane);
    }

    /** A window manager may answer with the size that GTK gives every new window, after JavaFX has asked for the right one. */
    private static void keepSizeWhileOpening(Stage window, DialogPane pane) {
        Timeline checks = new Timeline(new KeyFrame(javafx.util.Duration.millis(50), event -> {
            double missing =
                    pane.prefHeight(pane.getWidth()) - window.getScene().getHeight();
            if (window.isShowing() && missing > 2 && !(pane.getContent() instanceof ScrollPane)) {
                window.setHeight(window.getHeight() + missing);
            }
        }));
        checks.setCycleCount(OPENING_CHECKS);
        window.addEventHandler(WindowEvent.WINDOW_SHOWN, event -> checks.play());
        window.addEventHandler(WindowEvent.WINDOW_HIDING, event -> checks.stop());
    }

    private Optional<Stage> inFront() {
        return modal.isEmpty() ? Optional.empty() : Optional.of(modal.get(modal.size() - 1));
    }

    /** Keys that are typed before the window manager has moved the keyboard belong to the dialog. */
    private void holdUpBehindDialogs(Window window) {
        Supplier<Optional<Stage>> blocker = () -> inFront().filter(front -> !front.equals(window));
        window.addEventFilter(
                Event.ANY,
                event -> blocker.get().ifPresent(front -> {
                    if (event instanceof KeyEvent key) {
                        event.consume();
                        EventTarget target = requireNonNullElse(
                                front.getScene().getFocusOwner(),
                                front.getScene().getRoot());
                        Event.fireEvent(target, key.copyFor(target, target));
                    } else if (STARTS_OF_INPUT.contains(event.getEventType())) {
                        event.consume();
                    }
                }));
        window.focusedProperty()
                .subscribe((before, focused) -> Platform.runLater(() -> {
                    if (window.isFocused() && blocker.get().isPresent()) {
                        raiseFront();
                    }
                }));
    }

    private void raiseFront() {
        inFront().ifPresent(front -> {
            front.toFront();
            front.requestFocus();
        });
    }

    /** What is taller than the screen scrolls. */
    private static void keepOnScreen(Stage window, DialogPane pane) {
        if (!window.isShowing()) {
            return;
        }
        Rectangle2D screen =
                Screen.getScreensForRectangle(window.getX(), window.getY(), window.getWidth(), window.getHeight())
                        .stream()
                        .findFirst()
                        .orElse(Screen.getPrimary())
                        .getVisualBounds();
        if (window.getHeight() > screen.getHeight()) {
            if (!(pane.getContent() instanceof ScrollPane)) {
                Node content = pane.getContent();
                Node focused = pane.getScene().getFocusOwner();
                pane.setContent(null);
                pane.setContent(scrolling(content));
                pane.setMinHeight(0);
                pane.applyCss();
                Optional.ofNullable(focused).ifPresent(Node::requestFocus);
            }
            window.setHeight(screen.getHeight());
        }
        double x = Math.max(screen.getMinX(), Math.min(window.getX(), screen.getMaxX() - window.getWidth()));
        double y = Math.max(screen.getMinY(), Math.min(window.getY(), screen.getMaxY() - window.getHeight()));
        if (x != window.getX() || y != window.getY()) {
            window.setX(x);
            window.setY(y);
        }
    }
}
