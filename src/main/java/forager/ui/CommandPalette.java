package forager.ui;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static forager.ui.common.Controls.whenAnswered;

import atlantafx.base.theme.Styles;
import forager.ui.common.DialogService;
import java.util.List;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** Finds a command by some of its words. */
final class CommandPalette {
    private CommandPalette() {}

    static void open(DialogService dialogs, List<Command> commands) {
        StringProperty typed = new SimpleStringProperty("");
        TextField field = field("palette", typed, "A command, a connection or an exploration");
        ListView<Command> list = named("palette-matches", styled(new ListView<>(), Styles.DENSE));
        list.setAccessibleText("Matching commands");
        list.setPlaceholder(label("Nothing matches", Styles.TEXT_MUTED));
        list.setPrefHeight(320);
        list.setCellFactory(view -> new ListCell<>() {
            @Override
            protected void updateItem(@Nullable Command command, boolean empty) {
                super.updateItem(command, empty);
                setAccessibleText(command == null ? null : command.title());
                setGraphic(
                        command == null
                                ? null
                                : row(
                                        label(command.title()),
                                        label(command.group(), Styles.TEXT_MUTED, Styles.TEXT_SMALL),
                                        spacer(),
                                        label(
                                                command.shortcut()
                                                        .map(KeyCombination::getDisplayText)
                                                        .orElse(""),
                                                Styles.TEXT_MUTED)));
            }
        });
        MultipleSelectionModel<Command> selection = list.getSelectionModel();
        typed.subscribe(text -> {
            list.getItems()
                    .setAll(commands.stream()
                            .filter(command -> command.matches(text))
                            .toList());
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
        whenAnswered(
                dialog,
                ButtonType.OK,
                () -> Optional.ofNullable(selection.getSelectedItem())
                        .map(Command::action)
                        .ifPresent(Platform::runLater));
        field.requestFocus();
    }
}
