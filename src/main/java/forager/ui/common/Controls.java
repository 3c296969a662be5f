package forager.ui.common;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javafx.animation.Animation;
import javafx.animation.KeyFrame;
import javafx.animation.Timeline;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.Property;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonType;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Control;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.MenuItem;
import javafx.scene.control.PasswordField;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Tab;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.Tooltip;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import javafx.util.StringConverter;
import org.controlsfx.control.CheckComboBox;
import org.controlsfx.control.SegmentedButton;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** Small controls, styled one way throughout. */
public final class Controls {
    private Controls() {}

    public static <N extends Node> N styled(N node, String... classes) {
        node.getStyleClass().addAll(classes);
        return node;
    }

    public static <N extends Node> N named(String id, N node) {
        node.setId(id);
        return node;
    }

    /** Names a control that has no label, for a screen reader. */
    public static <N extends Node> N spoken(String name, N node) {
        node.setAccessibleText(name);
        return node;
    }

    /** Takes up room only while the condition holds. */
    public static <N extends Node> N shownIf(ObservableValue<Boolean> condition, N node) {
        node.visibleProperty().bind(condition);
        node.managedProperty().bind(condition);
        return node;
    }

    public static <N extends Node> N growing(N node) {
        HBox.setHgrow(node, Priority.ALWAYS);
        VBox.setVgrow(node, Priority.ALWAYS);
        return node;
    }

    public static Region spacer() {
        return growing(new Region());
    }

    public static HBox row(Node... children) {
        return styled(new HBox(children), "row");
    }

    public static Label label(String text, String... classes) {
        return styled(new Label(text), classes);
    }

    /** Never cut short: it wraps instead. */
    public static Label paragraph(String text, String... classes) {
        Label label = label(text, classes);
        label.setWrapText(true);
        label.setMinHeight(Region.USE_PREF_SIZE);
        return label;
    }

    /** A paragraph that is there only while it has something to say. */
    public static Label message(ObservableValue<String> text, String... classes) {
        Label label = paragraph("", classes);
        label.textProperty().bind(text);
        return shownIf(label.textProperty().isNotEmpty(), label);
    }

    public static Button button(String text, Runnable action, String... classes) {
        Button button = styled(new Button(text), classes);
        button.setMnemonicParsing(false);
        button.setMinWidth(Region.USE_PREF_SIZE);
        button.setOnAction(event -> action.run());
        return button;
    }

    public static Button button(String text, Ikon icon, Runnable action, String... classes) {
        Button button = button(text, action, classes);
        button.setGraphic(new FontIcon(icon));
        return button;
    }

    public static Button iconButton(Ikon icon, String purpose, Runnable action) {
        Button button = button("", icon, action, Styles.FLAT, "icon-only");
        button.setTooltip(new Tooltip(purpose));
        button.setAccessibleText(purpose);
        return button;
    }

    public static TextField field(String id, StringProperty value, String prompt) {
        return bound(new TextField(), id, value, prompt);
    }

    public static PasswordField secretField(String id, StringProperty value, String prompt) {
        return bound(new PasswordField(), id, value, prompt);
    }

    public static <F extends TextInputControl> F bound(F field, String id, StringProperty value, String prompt) {
        bindBothWays(field, field.textProperty(), value);
        field.setPromptText(prompt);
        return named(id, field);
    }

    /** The binding holds its value weakly, and one that nothing else holds would stop working at the next collection. */
    private static <T> void bindBothWays(Node control, Property<T> own, Property<T> value) {
        own.bindBidirectional(value);
        control.getProperties().put(Property.class, value);
    }

    /** A field after its title. */
    public static HBox labelled(String title, Node field) {
        Label label = label(title, Styles.TEXT_MUTED);
        label.setLabelFor(field);
        label.setMinWidth(Region.USE_PREF_SIZE);
        return row(label, field);
    }

    public static MenuItem menuItem(String text, Runnable action) {
        MenuItem item = new MenuItem(text);
        item.setOnAction(event -> action.run());
        return item;
    }

    public static CheckBox checkBox(String id, String text, BooleanProperty value) {
        CheckBox box = named(id, new CheckBox(text));
        bindBothWays(box, box.selectedProperty(), value);
        return box;
    }

    public static <T> ComboBox<T> choice(
            String id, ObservableList<T> items, Property<T> value, Function<T, String> text) {
        ComboBox<T> box = named(id, new ComboBox<>(items));
        box.setConverter(new StringConverter<>() {
            @Override
            public String toString(@Nullable T item) {
                return item == null ? "" : text.apply(item);
            }

            @Override
            public T fromString(String typed) {
                throw new UnsupportedOperationException("The list is not editable");
            }
        });
        bindBothWays(box, box.valueProperty(), value);
        // It would otherwise lay out every item, of perhaps 10,000, to find its width.
        box.getProperties().put("comboBoxRowsToMeasureWidth", 50);
        return box;
    }

    /** A drop-down list in which several can be ticked. */
    public static Control checkList(String id, ObservableList<String> items, ObservableList<String> ticked) {
        CheckComboBox<String> box = named(id, new CheckComboBox<>());
        box.setPrefWidth(260);
        Runnable fill = () -> {
            box.getCheckModel().clearChecks();
            box.getItems().setAll(items);
        };
        items.subscribe(fill);
        fill.run();
        ObservableList<String> checked = box.getCheckModel().getCheckedItems();
        checked.subscribe(() -> ticked.setAll(List.copyOf(checked)));
        return box;
    }

    /** Buttons of which exactly one is down. */
    public static <T> Node segments(List<T> options, Property<T> value, Function<T, String> text) {
        SegmentedButton segments = new SegmentedButton();
        for (T option : options) {
            ToggleButton button = new ToggleButton(text.apply(option));
            button.setSelected(option.equals(value.getValue()));
            button.setOnAction(event -> {
                button.setSelected(true);
                value.setValue(option);
            });
            value.addListener((observable, before, now) -> button.setSelected(option.equals(now)));
            segments.getButtons().add(button);
        }
        segments.setMinWidth(Region.USE_PREF_SIZE);
        return segments;
    }

    public static TextArea code(String text) {
        TextArea area = styled(spoken("Text to read or copy", new TextArea(text)), "code");
        area.setEditable(false);
        return area;
    }

    public static ScrollPane scrolling(Node content) {
        ScrollPane pane = new ScrollPane(content);
        pane.setFitToWidth(true);
        return pane;
    }

    public static Tab fixedTab(String title, Node content) {
        Tab tab = new Tab(title, content);
        tab.setClosable(false);
        return tab;
    }

    /** Shows a dialog, and acts once it has been closed with one of its buttons. */
    public static void whenAnswered(Dialog<ButtonType> dialog, ButtonType answer, Runnable action) {
        dialog.setOnHidden(event -> {
            if (answer.equals(dialog.getResult())) {
                action.run();
            }
        });
        dialog.show();
    }

    public static void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    /** Calls back five times a second, for as long as the node is in a scene. */
    public static void whileShown(Node node, Runnable tick) {
        Timeline timer = new Timeline(new KeyFrame(javafx.util.Duration.millis(200), event -> tick.run()));
        timer.setCycleCount(Animation.INDEFINITE);
        node.sceneProperty().addListener((observable, before, scene) -> {
            if (scene == null) {
                timer.stop();
            } else {
                timer.play();
            }
        });
        tick.run();
    }
}
