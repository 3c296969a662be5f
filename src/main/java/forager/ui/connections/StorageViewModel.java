package forager.ui.connections;

import forager.app.SettingsStore;
import forager.core.job.Work;
import forager.store.Account;
import forager.store.Storage;
import forager.store.StorageEntry;
import forager.ui.common.Scope;
import java.util.Optional;
import java.util.function.BiFunction;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

final class StorageViewModel extends EditorViewModel {
    enum Credential {
        ACCOUNT_KEY,
        SAS_URL,
        CONNECTION_STRING,
        ENTRA
    }

    final Optional<StorageEntry> existing;
    final ObjectProperty<Credential> credential = new SimpleObjectProperty<>(Credential.ACCOUNT_KEY);
    final StringProperty name = new SimpleStringProperty("");
    final StringProperty account = new SimpleStringProperty("");
    final StringProperty endpoint = new SimpleStringProperty("");
    final StringProperty secret = new SimpleStringProperty("");
    final ObjectProperty<Account.SignIn> entraMethod = new SimpleObjectProperty<>(Account.SignIn.AZURE_CLI);
    final StringProperty tenant = new SimpleStringProperty("");
    final StringProperty container = new SimpleStringProperty("");
    final StringProperty prefix = new SimpleStringProperty("forager");
    final StringProperty clusterAddress = new SimpleStringProperty("");

    private record Filled(StorageEntry entry, String secret) {}

    private final BiFunction<StorageEntry, String, Storage> accounts;

    /** @param accounts signs in to an entry with a secret */
    StorageViewModel(
            Scope scope,
            SettingsStore store,
            BiFunction<StorageEntry, String, Storage> accounts,
            Optional<StorageEntry> existing) {
        super(scope, store);
        this.accounts = accounts;
        this.existing = existing;
        existing.ifPresent(entry -> {
            Account saved = entry.account();
            name.set(entry.name());
            account.set(saved.name());
            // Defaults stay blank, so that they change when the account or the container is edited.
            String usual = Account.of(saved.name(), "", saved.signIn()).endpoint();
            endpoint.set(saved.endpoint().equals(usual) ? "" : saved.endpoint());
            clusterAddress.set(
                    entry.clusterAddress().equals(saved.clusterAddress(entry.container()))
                            ? ""
                            : entry.clusterAddress());
            container.set(entry.container());
            prefix.set(entry.prefix());
            tenant.set(saved.tenant());
            if (saved.signIn().isEntra()) {
                credential.set(Credential.ENTRA);
                entraMethod.set(saved.signIn());
            } else if (saved.signIn() == Account.SignIn.SAS) {
                credential.set(Credential.SAS_URL);
            }
        });
    }

    private Filled read() {
        Account.WithSecret given = switch (credential.get()) {
            case ACCOUNT_KEY -> {
                boolean emulator = isUnchanged(Account.SignIn.EMULATOR);
                yield named(
                        emulator ? Account.SignIn.EMULATOR : Account.SignIn.ACCOUNT_KEY,
                        secret.get().strip());
            }
            case SAS_URL -> isUnchanged(Account.SignIn.SAS) ? named(Account.SignIn.SAS, "") : fromSasUrl();
            case CONNECTION_STRING -> Account.fromConnectionString(secret.get());
            case ENTRA ->
                new Account.WithSecret(named(entraMethod.get(), "").account().inTenant(tenant.get()), "");
        };
        String title =
                name.get().isBlank() ? given.account().name() : name.get().strip();
        return new Filled(
                StorageEntry.of(title, given.account(), container.get(), prefix.get(), clusterAddress.get()),
                given.secret());
    }

    private boolean isUnchanged(Account.SignIn signIn) {
        return secret.get().isEmpty()
                && existing.filter(entry -> entry.account().signIn() == signIn).isPresent();
    }

    private Account.WithSecret named(Account.SignIn signIn, String typed) {
        return new Account.WithSecret(Account.of(account.get().strip(), endpoint.get(), signIn), typed);
    }

    private Account.WithSecret fromSasUrl() {
        Account.SasUrl url = Account.fromSasUrl(secret.get());
        if (!url.container().isEmpty()) {
            container.set(url.container());
        }
        return url.credential();
    }

    @Override
    Work<String> testing() {
        Filled filled = read();
        String where = filled.entry().container();
        return progress ->
                accounts.apply(filled.entry(), filled.secret()).store().hasContainer(where, progress)
                        ? "Signed in, and found the container " + where + "."
                        : "Signed in. The container " + where + " will be created when it is first needed.";
    }

    @Override
    Work<Saved> saving() {
        Filled filled = read();
        String former = existing.map(StorageEntry::name).orElse("");
        return progress ->
                new Saved(filled.entry().name(), store.save(former, filled.entry(), filled.secret()), store.read());
    }
}
