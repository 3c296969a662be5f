package forager.ui.connections;

import static java.util.Objects.requireNonNullElse;

import forager.app.SavedConnection;
import forager.app.Settings;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** A choice among the saved storage entries, by name. Empty stands for none. */
public final class StorageChoice {
    private final AppContext app;
    private final StringProperty name = new SimpleStringProperty("");

    public StorageChoice(AppContext app) {
        this.app = app;
    }

    AppContext app() {
        return app;
    }

    public StringProperty name() {
        return name;
    }

    public Optional<StorageEntry> entry() {
        return app.settings().get().storageEntry(requireNonNullElse(name.get(), ""));
    }

    /** Chooses the connection's entry, or else the first. */
    public void preferring(Optional<SavedConnection> connection) {
        Settings settings = app.settings().get();
        connection
                .flatMap(saved -> settings.storageEntry(saved.storage()))
                .or(() -> settings.storage().stream().findFirst())
                .ifPresent(entry -> name.set(entry.name()));
    }
}
