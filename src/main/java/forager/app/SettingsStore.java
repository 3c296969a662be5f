package forager.app;

import forager.core.home.JsonFile;
import forager.core.home.Secrets;
import forager.core.job.BadRequest;
import forager.store.StorageEntry;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** Saves and removes connections and storage entries, keeping the key ring in step. */
public final class SettingsStore {
    private final JsonFile<Settings> file;
    private final Secrets secrets;

    private final Drafts drafts;

    SettingsStore(JsonFile<Settings> file, Secrets secrets, Drafts drafts) {
        this.drafts = drafts;
        this.file = file;
        this.secrets = secrets;
    }

    public Settings read() {
        return file.read();
    }

    public void prefer(String key, Supplier<String> value) {
        file.update(settings -> settings.withPreference(key, value.get()));
    }

    /**
     * @param formerName the connection that this one replaces; empty for a new one
     * @param typed an empty one keeps the one there is
     * @return false if the password could not go to a key ring, and will be asked for next time
     */
    public boolean save(String formerName, SavedConnection connection, TypedSecrets typed) {
        change(settings -> {
            Settings others = settings.withoutConnection(formerName);
            if (others.connection(connection.name()).isPresent()) {
                throw new BadRequest("There is already a connection named " + connection.name() + ".");
            }
            return others.with(connection);
        });
        drafts.move(formerName, connection.name());
        boolean loginKept = typed.login().isEmpty() || secrets.keep(connection.secretKey(), typed.login());
        boolean trustKept =
                typed.trustStore().isEmpty() || secrets.keep(connection.trustStoreKey(), typed.trustStore());
        return loginKept && trustKept;
    }

    /** As for a connection. */
    public boolean save(String formerName, StorageEntry entry, String secret) {
        change(settings -> {
            Settings others = settings.withoutStorage(formerName);
            if (entry.name().isBlank() || others.storageEntry(entry.name()).isPresent()) {
                throw new BadRequest("Give the storage entry a name that no other has.");
            }
            return (formerName.isEmpty() ? others : others.withStorageRenamed(formerName, entry.name())).with(entry);
        });
        return secret.isEmpty()
                || !entry.account().signIn().hasSecret()
                || secrets.keep(Settings.secretKey(entry), secret);
    }

    public void deleteConnection(String name) {
        change(settings -> settings.withoutConnection(name));
    }

    public void deleteStorage(String name) {
        change(settings -> settings.withoutStorage(name).withStorageRenamed(name, ""));
    }

    /** Forgets the secrets that nothing uses after the change. */
    private void change(UnaryOperator<Settings> change) {
        Set<String> unused = new HashSet<>();
        Settings after = file.update(before -> {
            unused.addAll(before.secretKeys());
            return change.apply(before);
        });
        unused.removeAll(after.secretKeys());
        unused.forEach(secrets::forget);
    }
}
