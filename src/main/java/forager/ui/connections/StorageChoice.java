package forager.ui.connections;

import static java.util.Objects.requireNonNullElse;

import forager.app.SavedConnection;
import forager.store.StorageEntry;
import forager.ui.common.ObservableSettings;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** A choice among the saved storage entries, by name. Empty stands for none. */
public final class StorageChoice {
    public final StringProperty name = new SimpleStringProperty("");
    private final ObservableSettings settings;

    public StorageChoice(ObservableSettings settings) {
        this.settings = settings;
    }

    public Optional<StorageEntry> entry() {
        return settings.get().storageEntry(requireNonNullElse(name.get(), ""));
    }

    /** Chooses the connection's entry, or else the first. */
    public void preferring(Optional<SavedConnection> connection) {
        connection
                .flatMap(saved -> settings.get().storageEntry(saved.storage()))
                .or(() -> settings.get().storage().stream().findFirst())
                .ifPresent(entry -> name.set(entry.name()));
    }
}
