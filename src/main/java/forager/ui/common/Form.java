package forager.ui.common;

import atlantafx.base.theme.Styles;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextInputControl;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Labelled fields, one below the other. */
public final class Form extends VBox {
    public Form() {
        getStyleClass().add("form");
    }

    public HBox add(String title, Node... fields) {
        Label label = Controls.label(title, "form-label");
        label.setLabelFor(fields[0]);
        for (int i = 1; i < fields.length; i++) {
            if (fields[i - 1] instanceof Label own) {
                own.setLabelFor(fields[i]);
            }
        }
        if (fields[0] instanceof TextInputControl) {
            HBox.setHgrow(fields[0], Priority.ALWAYS);
        }
        HBox row = Controls.row(label);
        row.getChildren().addAll(fields);
        getChildren().add(row);
        return row;
    }

    /** A line that is there only while a condition holds. */
    public HBox addIf(ObservableValue<Boolean> shown, String title, Node... fields) {
        return Controls.shownIf(shown, add(title, fields));
    }

    public HBox hint(String text) {
        return add("", Controls.paragraph(text, Styles.TEXT_MUTED, Styles.TEXT_SMALL));
    }

    /** A line under the fields that is there only while it has something to say. */
    public void message(ObservableValue<String> text, String... classes) {
        Label message = Controls.message(text, classes);
        addIf(message.visibleProperty(), "", message);
    }

    public void problem(ObservableValue<String> text) {
        message(text, Styles.DANGER, "problem");
    }

    /** Shows the form in a dialog, with Cancel and one other button, and returns that button. */
    public Node ask(DialogService dialogs, String heading, String action, Runnable submit) {
        ButtonType type = new ButtonType(action, ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog = dialogs.dialog(heading, this, ButtonType.CANCEL, type);
        dialog.getDialogPane().setPrefWidth(540);
        Controls.whenAnswered(dialog, type, submit);
        return dialog.getDialogPane().lookupButton(type);
    }

    /** A tab for one task: its title, its form, and its outcome below them. */
    public Node page(String title, String explanation, Node outcome) {
        VBox heading =
                new VBox(4, Controls.label(title, Styles.TITLE_4), Controls.paragraph(explanation, Styles.TEXT_MUTED));
        return Controls.scrolling(Controls.styled(new VBox(heading, this, outcome), "page", "task-page"));
    }
}
