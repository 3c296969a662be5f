package forager.ui.grid;

import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.muted;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.ui.common.Controls;
import forager.ui.common.DialogService;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.TextArea;
import javafx.scene.control.TreeItem;
import javafx.scene.control.TreeView;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;

/** One value in full: a nested one as a tree, and any other as its text. */
final class ValueDialog {
    private static final int LONGEST_SHOWN = 200_000;
    private static final ObjectMapper JSON = new ObjectMapper()
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .configure(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES, false);

    private ValueDialog() {}

    static void show(DialogService dialogs, Column column, Row row, int index) {
        String text = row.text(index);
        Region content =
                column.kind() == Column.Kind.NESTED && row.get(index) != null ? tree(column.name(), text) : text(text);
        content.setPrefSize(560, 340);
        String size = row.get(index) == null ? "NULL" : Quantities.count(text.length(), "character");
        ButtonType copy = new ButtonType("Copy as it is", ButtonBar.ButtonData.LEFT);
        VBox body = new VBox(8, muted(column.type().toLowerCase(Locale.ROOT) + " · " + size), growing(content));
        Dialog<ButtonType> dialog = dialogs.dialog(column.name(), body, copy, ButtonType.CLOSE);
        dialog.setResizable(true);
        Controls.whenAnswered(dialog, copy, () -> Controls.copy(text));
    }

    private static Region text(String text) {
        TextArea area = Controls.code(
                text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "\n… Copy it for the rest." : text);
        area.setWrapText(true);
        return area;
    }

    private static Region tree(String name, String json) {
        try {
            return dense("value-tree", "The value", new TreeView<>(new Branch(name, JSON.readTree(json), 0)));
        } catch (JsonProcessingException tooLarge) {
            return text(json);
        }
    }

    /** Its children are made when it is first opened. */
    private static final class Branch extends TreeItem<String> {
        private final JsonNode value;

        Branch(String name, JsonNode value, int depth) {
            super(name
                    + (value.isArray()
                            ? "  [" + value.size() + "]"
                            : value.isObject() ? "  {" + value.size() + "}" : ": " + brief(value)));
            this.value = value;
            expandedProperty().subscribe(expanded -> {
                if (expanded && getChildren().isEmpty()) {
                    Stream<Branch> children = value.isArray()
                            ? IntStream.range(0, value.size())
                                    .mapToObj(i -> new Branch(String.valueOf(i), value.get(i), depth + 1))
                            : value.properties().stream()
                                    .map(field -> new Branch(field.getKey(), field.getValue(), depth + 1));
                    getChildren().setAll(children.toList());
                }
            });
            setExpanded(depth == 0 || (depth == 1 && value.size() <= 10));
        }

        private static String brief(JsonNode value) {
            String text = value.isNull() ? "NULL" : value.toString();
            return text.length() > 300 ? text.substring(0, 300) + "…" : text;
        }

        @Override
        public boolean isLeaf() {
            return value.isEmpty();
        }
    }
}
