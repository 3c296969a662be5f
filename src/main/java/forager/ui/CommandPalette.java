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
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.ObservableList;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.ListView;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;

/** Finds a command, a table or a column by some of its words. */
final class CommandPalette {
    private CommandPalette() {}

    /** @param names finds the tables and columns for what is typed */
    static void open(DialogService dialogs, ObservableList<Command> commands, Function<String, List<Command>> names) {
        StringProperty typed = new SimpleStringProperty("");
        TextField field = field("palette", typed, "A table, a column, a command or saved work");
        ListView<Command> list = dense("palette-matches", "Matches", new ListView<>());
        list.setPlaceholder(muted("Nothing matches"));
        list.setPrefHeight(320);
        cells(list, command -> {
            String keys = command.shortcut().map(KeyCombination::getDisplayText).orElse("");
            return spoken(
                    command.title(), row(label(command.title()), caption(command.group()), spacer(), muted(keys)));
        });
        MultipleSelectionModel<Command> selection = list.getSelectionModel();
        Runnable match = () -> {
            String text = typed.get();
            Stream<Command> matches =
                    Stream.concat(names.apply(text).stream(), commands.stream().filter(each -> each.matches(text)));
            list.getItems()
                    .setAll(matches.sorted(Comparator.comparing(each -> each.distanceFrom(text)))
                            .toList());
            selection.selectFirst();
            list.scrollTo(0);
        };
        typed.subscribe(text -> match.run());
        commands.subscribe(match);
        field.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.DOWN || event.getCode() == KeyCode.UP) {
                selection.select(
                        Math.max(0, selection.getSelectedIndex() + (event.getCode() == KeyCode.DOWN ? 1 : -1)));
                list.scrollTo(selection.getSelectedIndex() - 4);
                event.consume();
            }
        });
        Dialog<ButtonType> dialog =
                dialogs.dialog("Search", new VBox(8, field, list), ButtonType.CANCEL, ButtonType.OK);
        dialog.getDialogPane().setPrefWidth(640);
        list.setOnMouseClicked(event -> dialog.setResult(ButtonType.OK));
        whenAnswered(dialog, ButtonType.OK, () -> {
            if (!selection.isEmpty()) {
                Platform.runLater(selection.getSelectedItem().action());
            }
        });
    }
}
