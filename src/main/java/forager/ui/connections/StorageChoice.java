package forager.ui.connections;

import static java.util.Objects.requireNonNullElse;

import forager.storage.StorageEntry;
import forager.ui.common.Desk;
import forager.workbench.SavedConnection;
import forager.workbench.Settings;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** A choice among the saved storage entries, by name. Empty stands for none. */
public final class StorageChoice {
    private final Desk desk;
    private final StringProperty name = new SimpleStringProperty("");

    public StorageChoice(Desk desk) {
        this.desk = desk;
    }

    Desk desk() {
        return desk;
    }

    public StringProperty name() {
        return name;
    }

    public Optional<StorageEntry> entry() {
        return desk.settings().get().storageEntry(requireNonNullElse(name.get(), ""));
    }

    /** Chooses the connection's entry, or else the first. */
    public void preferring(Optional<SavedConnection> connection) {
        Settings settings = desk.settings().get();
        connection
                .flatMap(saved -> settings.storageEntry(saved.storage()))
                .or(() -> settings.storage().stream().findFirst())
                .ifPresent(entry -> name.set(entry.name()));
    }
}
