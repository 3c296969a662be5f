package forager.ui.connections;

import forager.job.Work;
import forager.storage.Account;
import forager.storage.StorageEntry;
import forager.ui.common.Desk;
import forager.workbench.Setup;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

final class StorageModel extends Editor {
    enum Credential {
        ACCOUNT_KEY,
        CONNECTION_STRING
    }

    final Optional<StorageEntry> existing;
    final ObjectProperty<Credential> credential = new SimpleObjectProperty<>(Credential.ACCOUNT_KEY);
    final StringProperty name = new SimpleStringProperty("");
    final StringProperty account = new SimpleStringProperty("");
    final StringProperty endpoint = new SimpleStringProperty("");
    final StringProperty secret = new SimpleStringProperty("");
    final StringProperty container = new SimpleStringProperty("");
    final StringProperty prefix = new SimpleStringProperty("forager");
    final StringProperty clusterAddress = new SimpleStringProperty("");

    private record Filled(StorageEntry entry, String secret) {}

    StorageModel(Desk desk, Optional<StorageEntry> existing) {
        super(desk);
        this.existing = existing;
        existing.ifPresent(entry -> {
            Account saved = entry.account();
            name.set(entry.name());
            account.set(saved.name());
            // What follows from the account and container stays blank, so that it follows them when they are edited.
            endpoint.set(saved.equals(Account.of(saved.name(), "", saved.signIn())) ? "" : saved.endpoint());
            clusterAddress.set(
                    entry.clusterAddress().equals(saved.clusterAddress(entry.container()))
                            ? ""
                            : entry.clusterAddress());
            container.set(entry.container());
            prefix.set(entry.prefix());
        });
    }

    private Filled read() {
        Account.WithSecret given = switch (credential.get()) {
            case CONNECTION_STRING -> Account.fromConnectionString(secret.get());
            case ACCOUNT_KEY -> {
                Account.SignIn signIn = existing.filter(entry -> secret.get().isEmpty())
                        .map(entry -> entry.account().signIn())
                        .orElse(Account.SignIn.ACCOUNT_KEY);
                yield new Account.WithSecret(
                        Account.of(account.get().strip(), endpoint.get(), signIn),
                        secret.get().strip());
            }
        };
        String title =
                name.get().isBlank() ? given.account().name() : name.get().strip();
        return new Filled(
                StorageEntry.of(title, given.account(), container.get(), prefix.get(), clusterAddress.get()),
                given.secret());
    }

    @Override
    Work<String> testing() {
        Filled filled = read();
        String where = filled.entry().container();
        return progress -> desk.workbench()
                        .storage(filled.entry(), filled.secret())
                        .store()
                        .hasContainer(where, progress)
                ? "Signed in, and found the container " + where + "."
                : "Signed in. The container " + where + " will be created when it is first needed.";
    }

    @Override
    Work<Saved> saving() {
        Filled filled = read();
        Setup setup = desk.workbench().setup();
        return progress -> new Saved(
                filled.entry().name(),
                setup.save(existing.map(StorageEntry::name).orElse(""), filled.entry(), filled.secret()),
                setup.read());
    }
}
