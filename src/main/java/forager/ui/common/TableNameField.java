package forager.ui.common;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.onKey;

import java.util.List;
import java.util.function.Function;
import javafx.beans.property.StringProperty;
import javafx.geometry.Side;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;

/** A field for DATABASE.TABLE, which offers the names that match as it is typed in. Down moves into them, and Enter takes one. */
public final class TableNameField {
    private static final int MAX_OFFERED = 12;

    private TableNameField() {}

    public static TextField of(String id, StringProperty value, Function<String, List<String>> matches) {
        TextField field = field(id, value, "DATABASE.TABLE. Type a part of its name");
        ContextMenu offers = new ContextMenu();
        Runnable offer = () -> {
            List<String> names = matches.apply(field.getText());
            offers.getItems()
                    .setAll(names.stream()
                            .limit(MAX_OFFERED)
                            .map(name -> menuItem(name, () -> {
                                field.setText(name);
                                field.end();
                            }))
                            .toList());
            if (names.isEmpty() || names.contains(field.getText().strip())) {
                offers.hide();
            } else if (!offers.isShowing()) {
                offers.show(field, Side.BOTTOM, 0, 0);
            }
        };
        field.textProperty().subscribe((before, now) -> {
            if (field.isFocused()) {
                offer.run();
            }
        });
        field.setOnMouseClicked(event -> offer.run());
        field.addEventFilter(KeyEvent.KEY_PRESSED, onKey(KeyCode.DOWN, offer));
        field.focusedProperty().subscribe((before, now) -> offers.hide());
        return field;
    }
}
