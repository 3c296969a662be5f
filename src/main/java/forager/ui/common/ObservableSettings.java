package forager.ui.common;

import forager.app.Settings;
import forager.app.SettingsStore;
import forager.core.job.Work;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.beans.property.SimpleObjectProperty;

/** The settings as last read. Changes to them are stored off the JavaFX thread. */
public final class ObservableSettings extends SimpleObjectProperty<Settings> {
    private final Scope scope;
    private final SettingsStore store;
    private int pendingChanges;

    public ObservableSettings(Scope scope, SettingsStore store) {
        super(Settings.EMPTY);
        this.scope = scope;
        this.store = store;
    }

    /** A change made by a listener is announced after the current one. JavaFX loses listeners if the two are nested. */
    @Override
    protected void fireValueChangedEvent() {
        if (++pendingChanges == 1) {
            for (; pendingChanges > 0; pendingChanges--) {
                super.fireValueChangedEvent();
            }
        }
    }

    /** Changes the stored settings, then shows them. */
    public void change(Consumer<SettingsStore> change, Runnable whenDone) {
        Work<Settings> saving = progress -> {
            change.accept(store);
            return store.read();
        };
        scope.runMinor("Saving settings", saving, changed -> {
            set(changed);
            whenDone.run();
        });
    }

    public String preference(String key, String otherwise) {
        return get().preference(key).orElse(otherwise);
    }

    public void prefer(String key, String value) {
        if (!get().preference(key).equals(Optional.of(value))) {
            set(get().withPreference(key, value));
            // Each job stores the latest value, so the order in which two quick changes are stored does not matter.
            scope.inBackground("Saving settings", () -> store.prefer(key, () -> preference(key, value)));
        }
    }
}
