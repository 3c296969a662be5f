package forager.ui.connections;

import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.choiceOrNone;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.iconButton;

import forager.app.Settings;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Chooses a storage entry, and adds, edits or deletes one. */
public final class StoragePicker extends HBox {
    private final StorageChoice choice;
    private final ObservableList<String> names = FXCollections.observableArrayList();

    private final AppContext app;

    public StoragePicker(AppContext app, StorageChoice choice) {
        this.app = app;
        this.choice = choice;
        follow(this, app.settings(), this::list);
        ComboBox<String> box = choiceOrNone("storage", names, choice.name, "None");
        box.setPrefWidth(200);
        box.setMinWidth(60);
        box.setAccessibleText("Storage entry");
        Button edit = iconButton("edit-storage", Feather.EDIT_2, "Edit this storage entry", () -> edit(choice.entry()));
        Button delete = iconButton("delete-storage", Feather.TRASH_2, "Delete this storage entry", this::delete);
        Stream.of(edit, delete).forEach(button -> disabledIf(choice.name.isEmpty(), button));
        Button add = iconButton("add-storage", Feather.PLUS, "Add a storage entry", () -> edit(Optional.empty()));
        getChildren().addAll(box, add, edit, delete);
        getStyleClass().addAll("row", "storage-picker");
    }

    private void list(Settings settings) {
        List<String> listed = Stream.concat(
                        Stream.of(""), settings.storage().stream().map(StorageEntry::name))
                .toList();
        if (!listed.equals(names)) {
            String chosen = choice.entry().map(StorageEntry::name).orElse("");
            names.setAll(listed);
            choice.name.set(chosen);
        }
    }

    private void edit(Optional<StorageEntry> existing) {
        StorageDialog.open(app, existing, choice.name::set);
    }

    private void delete() {
        String name = choice.name.get();
        Runnable delete = () -> app.settings().change(store -> store.deleteStorage(name), () -> {});
        String loss = "Its saved credential goes too. No blob is deleted.";
        app.dialogs().confirm("Delete the storage entry " + name + "?", loss, "Delete", delete);
    }
}
