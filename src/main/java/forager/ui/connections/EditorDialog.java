package forager.ui.connections;

import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.Edits;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.DialogPane;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;

/** A form with Test, Cancel and Save. It stays open until what it holds is saved. */
final class EditorDialog {
    private EditorDialog() {}

    static void open(AppContext app, String heading, EditorViewModel editor, Node form, Consumer<String> whenSaved) {
        ButtonType test = new ButtonType("Test", ButtonBar.ButtonData.LEFT);
        ButtonType save = new ButtonType("Save", ButtonBar.ButtonData.OK_DONE);
        Label status = named("editor-status", paragraph(""));
        VBox content = new VBox(12, form, shownIf(status.textProperty().isNotEmpty(), status));
        Dialog<ButtonType> dialog = app.dialogs().dialog(heading, content, test, ButtonType.CANCEL, save);
        DialogPane pane = dialog.getDialogPane();
        pane.setPrefWidth(640);
        intercept(pane.lookupButton(test), editor::startTest);
        intercept(pane.lookupButton(save), editor::startSave);
        editor.test.state().subscribe((before, now) -> describe(now, status));
        editor.save.state().subscribe((before, now) -> {
            if (now instanceof AsyncState.Failed) {
                describe(now, status);
            }
        });
        editor.save.whenDone(saved -> {
            dialog.setResult(save);
            app.settings().set(saved.settings());
            whenSaved.accept(saved.name());
            if (!saved.secretKept()) {
                app.scope()
                        .warn("This desktop has no key ring, so Forager will ask for the secret of " + saved.name()
                                + " each time it starts.");
            }
        });
        Edits.onEdit(content, editor.test::reset);
        Edits.onEdit(content, () -> status.setText(""));
        dialog.setOnHidden(event -> editor.test.cancel());
        // Fields come and go with the choices made.
        content.heightProperty().subscribe((before, now) -> fitWindow(pane));
        form.layoutBoundsProperty().subscribe((before, now) -> fitWindow(pane));
        dialog.show();
    }

    private static void fitWindow(DialogPane pane) {
        Platform.runLater(() -> {
            if (pane.getScene() != null) {
                pane.getScene().getWindow().sizeToScene();
            }
        });
    }

    private static void intercept(Node button, Runnable action) {
        button.addEventFilter(ActionEvent.ACTION, event -> {
            event.consume();
            action.run();
        });
    }

    private static void describe(AsyncState.State<?> state, Label status) {
        status.getStyleClass().removeAll(Styles.SUCCESS, Styles.DANGER);
        if (state instanceof AsyncState.Failed<?> failed) {
            styled(status, Styles.DANGER).setText(failed.failure().getMessage());
        } else if (state instanceof AsyncState.Done<?> done) {
            styled(status, Styles.SUCCESS).setText(String.valueOf(done.value()));
        } else {
            status.setText(state instanceof AsyncState.Running ? "Testing…" : "");
        }
    }
}
