package forager.ui.query;

import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;

import atlantafx.base.theme.Styles;
import forager.feature.editor.Completer;
import java.util.EnumSet;
import javafx.application.Platform;
import javafx.geometry.Bounds;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import org.jspecify.annotations.Nullable;

/** The list of completions, which floats over the tab. It opens on Ctrl+Space and after a dot, and follows what is typed. */
final class CompletionBox extends ListView<Completer.Suggestion> {
    private static final KeyCombination ASK = KeyCombination.valueOf("Ctrl+Space");
    private static final int WIDTH = 340;
    private static final int LINE = 24;

    private final QueryViewModel model;
    private final CodeEditor editor;
    private boolean wanted;
    private int from;
    private int askedAt;

    CompletionBox(QueryViewModel model, CodeEditor editor) {
        this.model = model;
        this.editor = editor;
        setId("completions");
        getStyleClass().add(Styles.DENSE);
        setManaged(false);
        setVisible(false);
        setFocusTraversable(false);
        setFixedCellSize(LINE);
        setCellFactory(list -> new SuggestionCell());
        editor.addEventFilter(KeyEvent.KEY_PRESSED, this::press);
        editor.addEventHandler(KeyEvent.KEY_TYPED, event -> {
            String typed = event.getCharacter();
            if (typed.equals(".") || (wanted && typed.matches("[\\p{L}\\w]"))) {
                askOnceTyped();
            } else if (typed.matches("[\\p{Punct} ]") && !event.isControlDown()) {
                dismiss();
            }
        });
        editor.addEventFilter(MouseEvent.MOUSE_PRESSED, event -> dismiss());
        editor.focusedProperty().subscribe(focused -> {
            if (!focused) {
                dismiss();
            }
        });
        model.completions.whenDone(this::offer);
    }

    private void press(KeyEvent event) {
        if (ASK.match(event)) {
            event.consume();
            ask();
        } else if (isVisible()
                && !event.isShortcutDown()
                && EnumSet.of(KeyCode.UP, KeyCode.DOWN, KeyCode.ENTER, KeyCode.TAB, KeyCode.ESCAPE)
                        .contains(event.getCode())) {
            event.consume();
            switch (event.getCode()) {
                case UP, DOWN ->
                    select(getSelectionModel().getSelectedIndex() + (event.getCode() == KeyCode.UP ? -1 : 1));
                case ESCAPE -> dismiss();
                default -> accept(getSelectionModel().getSelectedItem());
            }
        } else if (wanted && event.getCode() == KeyCode.BACK_SPACE && editor.getCaretPosition() > from) {
            askOnceTyped();
        } else if (event.getCode().isNavigationKey()
                || event.getCode().isWhitespaceKey()
                || event.getCode() == KeyCode.BACK_SPACE) {
            dismiss();
        }
    }

    /** A fast typist may have left the word by then. */
    private void askOnceTyped() {
        wanted = true;
        Platform.runLater(() -> {
            if (wanted) {
                ask();
            }
        });
    }

    private void ask() {
        wanted = true;
        askedAt = editor.getCaretPosition();
        model.complete(askedAt);
    }

    private void offer(Completer.Suggestions found) {
        from = found.from();
        getItems().setAll(found.all());
        setVisible(wanted && !found.all().isEmpty() && askedAt == editor.getCaretPosition());
        if (isVisible()) {
            select(0);
            Bounds caret =
                    editor.getCaretBounds().map(getParent()::screenToLocal).orElse(editor.getBoundsInParent());
            double left =
                    Math.min(caret.getMinX(), getParent().getLayoutBounds().getWidth() - WIDTH);
            resizeRelocate(
                    Math.max(0, left),
                    caret.getMaxY() + 2,
                    WIDTH,
                    Math.min(8, getItems().size()) * LINE + 4);
        }
    }

    private void select(int index) {
        int within = Math.floorMod(index, getItems().size());
        getSelectionModel().select(within);
        scrollTo(Math.max(0, within - 4));
    }

    private void accept(Completer.Suggestion suggestion) {
        editor.replaceText(Math.min(from, editor.getCaretPosition()), editor.getCaretPosition(), suggestion.text());
        dismiss();
    }

    void dismiss() {
        wanted = false;
        setVisible(false);
    }

    private final class SuggestionCell extends ListCell<Completer.Suggestion> {
        SuggestionCell() {
            setPrefWidth(0);
            // A filter, so that the list does not take the focus from the editor.
            addEventFilter(MouseEvent.MOUSE_PRESSED, event -> {
                event.consume();
                if (!isEmpty()) {
                    accept(getItem());
                }
            });
        }

        @Override
        protected void updateItem(Completer.@Nullable Suggestion item, boolean empty) {
            super.updateItem(item, empty);
            setGraphic(item == null ? null : row(label(item.text(), "code"), spacer(), caption(item.detail())));
        }
    }
}
