package forager.ui;

import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.cells;
import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.whenAnswered;

import forager.ui.common.DialogService;
import java.util.List;
import javafx.application.Platform;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** Finds a command by some of its words. */
final class CommandPalette {
    private CommandPalette() {}

    static void open(DialogService dialogs, List<Command> commands) {
        StringProperty typed = new SimpleStringProperty("");
        TextField field = field("palette", typed, "A command, a connection or an exploration");
        ListView<Command> list = dense("palette-matches", "Matching commands", new ListView<>());
        list.setPlaceholder(muted("Nothing matches"));
        list.setPrefHeight(320);
        cells(list, command -> {
            String keys = command.shortcut().map(KeyCombination::getDisplayText).orElse("");
            return spoken(
                    command.title(), row(label(command.title()), caption(command.group()), spacer(), muted(keys)));
        });
        MultipleSelectionModel<Command> selection = list.getSelectionModel();
        typed.subscribe(text -> {
            List<Command> matches =
                    commands.stream().filter(each -> each.matches(text)).toList();
            list.getItems().setAll(matches);
            selection.selectFirst();
        });
        field.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.UP) {
                selection.select(
                        Math.max(0, selection.getSelectedIndex() + (event.getCode() == KeyCode.DOWN ? 1 : -1)));
                list.scrollTo(selection.getSelectedIndex() - 4);
                event.consume();
            }
        });
        Dialog<ButtonType> dialog =
                dialogs.dialog("Find a command", new VBox(8, field, list), ButtonType.CANCEL, ButtonType.OK);
        list.setOnMouseClicked(event -> dialog.setResult(ButtonType.OK));
        whenAnswered(dialog, ButtonType.OK, () -> {
            if (!selection.isEmpty()) {
                Platform.runLater(selection.getSelectedItem().action());
            }
        });
        field.requestFocus();
    }
}
