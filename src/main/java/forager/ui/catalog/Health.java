package forager.ui.catalog;

import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.whileShown;

import forager.ui.common.ConnectionContext;
import java.util.Locale;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import javafx.scene.shape.Circle;

/** A dot for what is known of a connection from its last use. */
public final class Health {
    private Health() {}

    /** With the state in words. */
    public static Node of(Supplier<ConnectionContext> connection) {
        Label state = named("health", caption(""));
        state.setGraphic(dot(connection));
        state.setMinWidth(Region.USE_PREF_SIZE);
        whileShown(
                state,
                () -> state.setText(
                        connection.get().title() + ": " + connection.get().describeHealth()));
        return state;
    }

    static Node dot(Supplier<ConnectionContext> connection) {
        Circle dot = new Circle(4);
        whileShown(dot, () -> {
            String style =
                    "health-" + connection.get().warehouse().health().name().toLowerCase(Locale.ROOT);
            if (!dot.getStyleClass().contains(style)) {
                dot.getStyleClass().setAll(style);
            }
        });
        return dot;
    }
}
