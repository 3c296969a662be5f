package forager.ui.connections;

import forager.app.SettingsStore;
import forager.core.job.Work;
import forager.store.Account;
import forager.store.S3Accounts;
import forager.store.Storage;
import forager.store.StorageEntry;
import forager.ui.common.Scope;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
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

    enum Service {
        AZURE,
        S3,
        GOOGLE
    }

    final Optional<StorageEntry> existing;
    final ObjectProperty<Credential> credential = new SimpleObjectProperty<>(Credential.ACCOUNT_KEY);
    final ObjectProperty<Service> service = new SimpleObjectProperty<>(Service.AZURE);
    final BooleanProperty byProfile = new SimpleBooleanProperty();
    final StringProperty region = new SimpleStringProperty("");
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
            boolean s3 = saved.signIn().isS3();
            String usual = s3
                    ? S3Accounts.awsEndpoint(saved.region())
                    : Account.of(saved.name(), "", saved.signIn()).endpoint();
            endpoint.set(saved.endpoint().equals(usual) ? "" : saved.endpoint());
            clusterAddress.set(
                    entry.clusterAddress().equals(saved.clusterAddress(entry.container()))
                            ? ""
                            : entry.clusterAddress());
            container.set(entry.container());
            prefix.set(entry.prefix());
            tenant.set(saved.tenant());
            if (s3) {
                service.set(saved.endpoint().equals(S3Accounts.GOOGLE_ENDPOINT) ? Service.GOOGLE : Service.S3);
                byProfile.set(saved.signIn() == Account.SignIn.S3_PROFILE);
                region.set(saved.region());
            } else if (saved.signIn().isEntra()) {
                credential.set(Credential.ENTRA);
                entraMethod.set(saved.signIn());
            } else if (saved.signIn().isSas()) {
                credential.set(Credential.SAS_URL);
            }
        });
    }

    private Filled read() {
        Account.WithSecret given = service.get() == Service.AZURE ? onAzure() : onS3();
        String title = name.get().isBlank()
                ? (service.get() == Service.AZURE
                        ? given.account().name()
                        : container.get().strip())
                : name.get().strip();
        boolean dataLake = service.get() == Service.AZURE
                && Account.isDataLake(
                        credential.get() == Credential.SAS_URL || credential.get() == Credential.CONNECTION_STRING
                                ? secret.get()
                                : endpoint.get());
        String address = dataLake && clusterAddress.get().isBlank()
                ? given.account().dataLakeAddress(container.get().strip())
                : clusterAddress.get();
        return new Filled(
                StorageEntry.of(title, given.account(), container.get(), prefix.get(), address), given.secret());
    }

    private Account.WithSecret onS3() {
        boolean google = service.get() == Service.GOOGLE;
        Account.SignIn signIn = byProfile.get() && !google
                ? Account.SignIn.S3_PROFILE
                : isUnchanged(Account.SignIn.S3_SANDBOX) ? Account.SignIn.S3_SANDBOX : Account.SignIn.S3_KEY;
        Account given = google
                ? S3Accounts.of(account.get(), S3Accounts.GOOGLE_ENDPOINT, "auto", signIn)
                : S3Accounts.of(account.get(), endpoint.get(), region.get(), signIn);
        return new Account.WithSecret(given, signIn.hasSecret() ? secret.get().strip() : "");
    }

    private Account.WithSecret onAzure() {
        return switch (credential.get()) {
            case ACCOUNT_KEY -> {
                boolean emulator = isUnchanged(Account.SignIn.EMULATOR);
                yield named(
                        emulator ? Account.SignIn.EMULATOR : Account.SignIn.ACCOUNT_KEY,
                        secret.get().strip());
            }
            case SAS_URL ->
                Stream.of(Account.SignIn.SAS, Account.SignIn.DIRECTORY_SAS)
                        .filter(this::isUnchanged)
                        .findFirst()
                        .map(kept -> named(kept, ""))
                        .orElseGet(this::fromSasUrl);
            case CONNECTION_STRING -> Account.fromConnectionString(secret.get());
            case ENTRA ->
                new Account.WithSecret(named(entraMethod.get(), "").account().inTenant(tenant.get()), "");
        };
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
        if (!url.directory().isEmpty()) {
            prefix.set(url.directory());
        }
        return url.credential();
    }

    @Override
    Work<String> testing() {
        Filled filled = read();
        String where = (service.get() == Service.AZURE ? "container " : "bucket ")
                + filled.entry().container();
        return progress -> accounts.apply(filled.entry(), filled.secret())
                        .store()
                        .hasContainer(filled.entry().root(), progress)
                ? "Signed in, and found the " + where + "."
                : "Signed in. The " + where + " will be created when it is first needed.";
    }

    @Override
    Work<Saved> saving() {
        Filled filled = read();
        String former = existing.map(StorageEntry::name).orElse("");
        return progress ->
                new Saved(filled.entry().name(), store.save(former, filled.entry(), filled.secret()), store.read());
    }
}
