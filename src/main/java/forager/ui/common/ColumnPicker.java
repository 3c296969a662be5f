package forager.ui.common;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.showEach;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.data.Column;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.geometry.Point2D;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.skin.VirtualFlow;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import javafx.stage.Popup;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

/** A field for the names of columns, with a list of them that narrows as the user types. Down or a click opens the list. */
public final class ColumnPicker extends VBox {
    private static final int LINE_HEIGHT = 26;
    private static final int LINES = 9;

    /** @param remark shown beside the name, as a column's type is */
    public record Choice(String name, String remark) {
        public static List<Choice> of(List<Column> columns) {
            return columns.stream()
                    .map(column -> new Choice(column.name(), column.type().toLowerCase(Locale.ROOT)))
                    .toList();
        }

        /** In any letter case: the very name first, then those that start with the text, then those that have all its words. */
        public static List<Choice> matching(List<Choice> choices, String typed) {
            String sought = typed.strip().toLowerCase(Locale.ROOT);
            List<String> words = List.of(sought.split("\\s+", -1));
            return choices.stream()
                    .filter(choice -> words.stream().allMatch(choice.lower()::contains))
                    .sorted(Comparator.comparingInt(choice ->
                            choice.lower().equals(sought) ? 0 : choice.lower().startsWith(sought) ? 1 : 2))
                    .toList();
        }

        private String lower() {
            return name.toLowerCase(Locale.ROOT);
        }
    }

    private enum Mode {
        ONE,
        SEVERAL,
        FREE_TEXT
    }

    private final Mode mode;
    private final TextField field;
    private final ObservableList<Choice> choices;
    private final ObservableList<String> chosen;
    private final Popup popup = new Popup();
    private final ListView<Choice> list = new ListView<>() {
        /** The keyboard stays in the field. */
        @Override
        public void requestFocus() {}
    };

    private ColumnPicker(Mode mode, TextField field, ObservableList<Choice> choices, ObservableList<String> chosen) {
        this.mode = mode;
        this.field = field;
        this.choices = choices;
        this.chosen = chosen;
        styled(spoken("Matching names", list), Styles.DENSE, "picker-list").setFocusTraversable(false);
        list.setFixedCellSize(LINE_HEIGHT);
        list.setCellFactory(view -> new ChoiceCell());
        popup.getContent().add(list);
        popup.setAutoHide(true);
        popup.setHideOnEscape(false);
        popup.setConsumeAutoHidingEvents(false);
        field.setPrefColumnCount(6);
        field.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (press(event.getCode())) {
                event.consume();
            }
        });
        field.setOnMouseClicked(event -> offer(mode == Mode.SEVERAL ? field.getText() : ""));
        field.textProperty().subscribe((before, typed) -> {
            if (field.isFocused() && !typed.isEmpty()) {
                offer(typed);
            } else {
                popup.hide();
            }
        });
        field.focusedProperty().subscribe((before, focused) -> {
            if (!focused) {
                popup.hide();
                addWhatIsTyped();
            }
        });
        getStyleClass().add("picker");
        getChildren().add(field);
    }

    /** @param name whatever is typed, which may be none of the choices */
    public static ColumnPicker one(String id, ObservableList<Choice> choices, StringProperty name, String prompt) {
        return new ColumnPicker(Mode.ONE, field(id, name, prompt), choices, FXCollections.observableArrayList());
    }

    /** For a text that may be a name. No choice is taken unless the user goes to it. */
    public static ColumnPicker orText(String id, ObservableList<Choice> choices, StringProperty text, String prompt) {
        return new ColumnPicker(Mode.FREE_TEXT, field(id, text, prompt), choices, FXCollections.observableArrayList());
    }

    /** @param names in the order in which they were chosen */
    public static ColumnPicker several(
            String id, ObservableList<Choice> choices, ObservableList<String> names, String prompt) {
        ColumnPicker picker =
                new ColumnPicker(Mode.SEVERAL, field(id, new SimpleStringProperty(""), prompt), choices, names);
        FlowPane chips = styled(new FlowPane(), "picker-chips");
        showEach(chips, names, picker::chip);
        picker.getChildren().add(0, shownIf(Bindings.isNotEmpty(names), chips));
        return picker;
    }

    private Node chip(String name) {
        Button chip = button(name, Feather.X, () -> chosen.remove(name), "picker-chip");
        chip.setFocusTraversable(false);
        chip.setMinWidth(0);
        chip.maxWidthProperty().bind(widthProperty());
        return spoken("Remove " + name, chip);
    }

    private void clicked(Choice choice) {
        take(choice);
        if (mode == Mode.SEVERAL) {
            // The field may have moved down, under a new line of names.
            getScene().getRoot().applyCss();
            getScene().getRoot().layout();
            offer("");
        }
    }

    private List<Choice> matches(String typed) {
        return Choice.matching(choices, typed).stream()
                .filter(choice -> !chosen.contains(choice.name()))
                .toList();
    }

    private void offer(String typed) {
        List<Choice> matches = matches(typed);
        Point2D below = field.localToScreen(0, field.getHeight() + 1);
        if (matches.isEmpty() || below == null) {
            popup.hide();
            return;
        }
        list.getItems().setAll(matches);
        list.getSelectionModel().clearSelection();
        if (!typed.isBlank() && mode != Mode.FREE_TEXT) {
            list.getSelectionModel().selectFirst();
        }
        list.scrollTo(0);
        list.setPrefSize(Math.max(240, field.getWidth()), LINE_HEIGHT * Math.min(LINES, matches.size()) + 4);
        popup.show(field, below.getX(), below.getY());
    }

    /** Returns whether the key is used up. */
    private boolean press(KeyCode key) {
        Choice marked = popup.isShowing() ? list.getSelectionModel().getSelectedItem() : null;
        if (key == KeyCode.DOWN || key == KeyCode.UP) {
            mark(key == KeyCode.DOWN ? 1 : -1);
            return true;
        }
        if (key == KeyCode.ESCAPE && popup.isShowing()) {
            popup.hide();
            return true;
        }
        if (key == KeyCode.BACK_SPACE && field.getText().isEmpty() && !chosen.isEmpty()) {
            chosen.remove(chosen.size() - 1);
            return true;
        }
        if (key != KeyCode.ENTER && key != KeyCode.TAB) {
            return false;
        }
        popup.hide();
        boolean changes =
                marked != null && (mode == Mode.SEVERAL || !marked.name().equals(field.getText()));
        if (marked != null) {
            take(marked);
        }
        return (addWhatIsTyped() || changes) && key == KeyCode.ENTER;
    }

    private void mark(int by) {
        if (!popup.isShowing()) {
            offer(mode == Mode.SEVERAL ? field.getText() : "");
        }
        int line = Math.max(
                0, Math.min(list.getItems().size() - 1, list.getSelectionModel().getSelectedIndex() + by));
        list.getSelectionModel().select(line);
        if (popup.isShowing() && list.lookup(".virtual-flow") instanceof VirtualFlow<?> flow) {
            flow.scrollTo(line);
        }
    }

    private void take(Choice choice) {
        if (mode == Mode.SEVERAL) {
            chosen.add(choice.name());
            field.clear();
        } else {
            field.setText(choice.name());
            field.end();
        }
        popup.hide();
    }

    /** What was left in the field is not lost. A name that fits no column is added too, for its owner to say so. */
    private boolean addWhatIsTyped() {
        String typed = field.getText().strip();
        if (mode != Mode.SEVERAL || typed.isEmpty()) {
            return false;
        }
        String name = Choice.matching(choices, typed).stream()
                .findFirst()
                .map(Choice::name)
                .orElse(typed);
        if (!chosen.contains(name)) {
            chosen.add(name);
        }
        field.clear();
        return true;
    }

    @Override
    public void requestFocus() {
        field.requestFocus();
    }

    private final class ChoiceCell extends ListCell<Choice> {
        private final Label name = label("");
        private final Label remark = caption("");

        ChoiceCell() {
            setGraphic(row(name, spacer(), remark));
            setPrefWidth(0);
            setOnMouseClicked(event -> Optional.ofNullable(getItem()).ifPresent(ColumnPicker.this::clicked));
        }

        @Override
        protected void updateItem(@Nullable Choice choice, boolean empty) {
            super.updateItem(choice, empty);
            name.setText(choice == null ? "" : choice.name());
            remark.setText(choice == null ? "" : choice.remark());
            setAccessibleText(name.getText());
        }
    }
}
