package forager.ui.connections;

import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.named;

import forager.app.Settings;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.value.ObservableValue;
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

    /** A field, because nothing else holds it while the picker is in no scene. */
    private final ObservableValue<Settings> shownSettings;

    public StoragePicker(StorageChoice choice) {
        this.choice = choice;
        AppContext app = choice.app();
        list(app.settings().get());
        shownSettings = app.settings().when(sceneProperty().isNotNull());
        shownSettings.addListener((observable, before, now) -> list(now));
        ComboBox<String> box = choice("storage", names, choice.name(), name -> name.isEmpty() ? "None" : name);
        box.setPrefWidth(200);
        box.setMinWidth(60);
        box.setAccessibleText("Storage entry");
        Button edit = named(
                "edit-storage", iconButton(Feather.EDIT_2, "Edit this storage entry", () -> edit(choice.entry())));
        Button delete = named(
                "delete-storage",
                iconButton(
                        Feather.TRASH_2,
                        "Delete this storage entry",
                        () -> choice.entry().ifPresent(this::delete)));
        Stream.of(edit, delete)
                .forEach(button -> button.disableProperty().bind(choice.name().isEmpty()));
        getChildren()
                .addAll(
                        box,
                        named(
                                "add-storage",
                                iconButton(Feather.PLUS, "Add a storage entry", () -> edit(Optional.empty()))),
                        edit,
                        delete);
        getStyleClass().addAll("row", "storage-picker");
    }

    private void list(Settings settings) {
        List<String> listed = Stream.concat(
                        Stream.of(""), settings.storage().stream().map(StorageEntry::name))
                .toList();
        if (!listed.equals(names)) {
            String chosen = choice.entry().map(StorageEntry::name).orElse("");
            names.setAll(listed);
            choice.name().set(chosen);
        }
    }

    private void edit(Optional<StorageEntry> existing) {
        StorageDialog.open(new StorageViewModel(choice.app(), existing), choice.name()::set);
    }

    private void delete(StorageEntry entry) {
        choice.app()
                .dialogs()
                .confirm(
                        "Delete the storage entry " + entry.name() + "?",
                        "Its saved credential goes too. No blob is deleted.",
                        "Delete",
                        () -> choice.app().changeSettings(setup -> setup.deleteStorage(entry.name()), () -> {}));
    }
}
