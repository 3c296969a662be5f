package forager.ui.connections;

import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.whileShown;

import forager.app.SavedConnection;
import forager.app.Settings;
import forager.engine.Capability;
import forager.engine.Warehouse;
import forager.ui.common.AppContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.shape.Circle;
import org.kordamp.ikonli.feather.Feather;

/** The tool bar's choice of connection, where empty stands for Local, with its health and the buttons that manage it. */
public final class ConnectionPicker extends HBox {
    private final AppContext app;
    private final ObservableList<Optional<SavedConnection>> options =
            FXCollections.observableArrayList(List.of(Optional.empty()));
    private final ObjectProperty<Optional<SavedConnection>> picked = new SimpleObjectProperty<>(Optional.empty());
    private final ReadOnlyObjectWrapper<Optional<SavedConnection>> chosen =
            new ReadOnlyObjectWrapper<>(Optional.empty());
    private boolean listing;

    public ConnectionPicker(AppContext app) {
        this.app = app;
        var box = choice(
                "connection",
                options,
                picked,
                option -> option.map(SavedConnection::name).orElse("Local"));
        box.setPrefWidth(200);
        box.setAccessibleText("Connection");
        picked.subscribe((before, now) -> {
            if (!listing && !now.equals(chosen.get())) {
                chosen.set(now);
            }
        });
        app.settings().subscribe((before, now) -> list(now));

        Button edit = iconButton("edit-connection", Feather.EDIT_2, "Edit this connection", () -> edit(chosen.get()));
        Button delete = iconButton("delete-connection", Feather.TRASH_2, "Delete this connection", this::delete);
        Stream.of(edit, delete).forEach(button -> button.disableProperty().bind(chosen.map(Optional::isEmpty)));
        Button add = iconButton("add-connection", Feather.PLUS, "Add a connection", this::add);
        getChildren().addAll(box, add, edit, delete, health());
        getStyleClass().addAll("row", "connection-picker");
    }

    public ReadOnlyObjectProperty<Optional<SavedConnection>> chosen() {
        return chosen.getReadOnlyProperty();
    }

    public void choose(Optional<SavedConnection> connection) {
        picked.set(connection);
    }

    public void add() {
        edit(Optional.empty());
    }

    private void list(Settings settings) {
        List<Optional<SavedConnection>> listed = Stream.concat(
                        Stream.of(Optional.<SavedConnection>empty()),
                        settings.connections().stream().map(Optional::of))
                .toList();
        if (!listed.equals(options)) {
            Optional<SavedConnection> same = chosen.get().flatMap(current -> settings.connection(current.name()));
            // Replacing the items clears the selection for a moment.
            listing = true;
            options.setAll(listed);
            picked.set(same);
            listing = false;
            if (!same.equals(chosen.get())) {
                chosen.set(same);
            }
        }
    }

    private Node health() {
        Label state = named("health", caption(""));
        Circle dot = new Circle(4);
        state.setGraphic(dot);
        whileShown(state, () -> {
            Warehouse warehouse = app.workbench().warehouse(chosen.get());
            Warehouse.Health health = warehouse.health();
            String style = "health-" + health.name().toLowerCase(Locale.ROOT);
            if (!dot.getStyleClass().contains(style)) {
                dot.getStyleClass().setAll(style);
            }
            String words = switch (health) {
                case CONNECTED -> warehouse.can(Capability.LOCAL_FILES) ? "On this computer" : "Connected";
                case UNREACHABLE -> "Not connected";
                case UNKNOWN -> "Not checked";
            };
            boolean readOnly =
                    chosen.get().map(saved -> saved.profile().readOnly()).orElse(false);
            state.setText(words + " · " + warehouse.dialect().title() + (readOnly ? " · read-only" : ""));
        });
        return state;
    }

    private void edit(Optional<SavedConnection> existing) {
        ConnectionDialog.open(
                app, existing, saved -> picked.set(app.settings().get().connection(saved)));
    }

    private void delete() {
        String name = chosen.get().orElseThrow().name();
        Runnable delete = () -> app.settings().change(store -> store.deleteConnection(name), () -> {});
        String loss = "Its saved password goes too. Nothing changes on the cluster.";
        app.dialogs().confirm("Delete the connection " + name + "?", loss, "Delete", delete);
    }
}
