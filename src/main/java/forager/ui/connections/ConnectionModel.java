package forager.ui.connections;

import forager.job.BadRequest;
import forager.job.Quantities;
import forager.job.Work;
import forager.storage.StorageEntry;
import forager.ui.common.Desk;
import forager.warehouse.Session;
import forager.warehouse.Warehouse;
import forager.warehouse.hive.HiveUrl;
import forager.workbench.SavedConnection;
import forager.workbench.Setup;
import java.net.URL;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

final class ConnectionModel extends Editor {
    enum Kind {
        HDINSIGHT,
        SERVER,
        URL
    }

    final Optional<SavedConnection> existing;
    final ObjectProperty<Kind> kind = new SimpleObjectProperty<>(Kind.HDINSIGHT);
    final StringProperty name = new SimpleStringProperty("");
    final StringProperty cluster = new SimpleStringProperty("");
    final StringProperty host = new SimpleStringProperty("");
    final StringProperty port = new SimpleStringProperty("10000");
    final BooleanProperty http = new SimpleBooleanProperty();
    final StringProperty httpPath = new SimpleStringProperty("cliservice");
    final BooleanProperty tls = new SimpleBooleanProperty();
    final StringProperty url = new SimpleStringProperty("");
    final StringProperty user = new SimpleStringProperty("");
    final StringProperty password = new SimpleStringProperty("");
    final StorageChoice storage;

    ConnectionModel(Desk desk, Optional<SavedConnection> existing) {
        super(desk);
        this.existing = existing;
        this.storage = new StorageChoice(desk);
        existing.ifPresent(this::fill);
    }

    private void fill(SavedConnection connection) {
        HiveUrl address = connection.address();
        name.set(connection.name());
        user.set(connection.user());
        storage.name().set(connection.storage());
        url.set(connection.url());
        cluster.set(address.hdInsightCluster().orElse(""));
        host.set(address.host());
        port.set(String.valueOf(address.port()));
        http.set(address.isHttp());
        tls.set(address.isTls());
        if (address.isHttp()) {
            httpPath.set(address.option("httpPath"));
        }
        kind.set(
                address.hdInsightCluster().isPresent()
                        ? Kind.HDINSIGHT
                        : fitsServerForm(address) ? Kind.SERVER : Kind.URL);
    }

    private boolean fitsServerForm(HiveUrl address) {
        try {
            return serverUrl().equals(address);
        } catch (BadRequest e) {
            return false;
        }
    }

    private HiveUrl serverUrl() {
        return HiveUrl.server(
                host.get(), port.get(), http.get() ? Optional.of(httpPath.get()) : Optional.empty(), tls.get());
    }

    /** A login in a pasted URL moves into its own fields. */
    SavedConnection read() {
        HiveUrl address = switch (kind.get()) {
            case HDINSIGHT -> HiveUrl.hdInsight(cluster.get());
            case SERVER -> serverUrl();
            case URL -> {
                HiveUrl.Pasted pasted = HiveUrl.parsePasted(url.get());
                url.set(pasted.url().toString());
                user.set(pasted.user().isEmpty() ? user.get() : pasted.user());
                password.set(pasted.password().isEmpty() ? password.get() : pasted.password());
                yield pasted.url();
            }
        };
        if (user.get().isBlank()
                && (kind.get() == Kind.HDINSIGHT || !password.get().isEmpty())) {
            throw new BadRequest("Enter the user to log in as.");
        }
        String title = name.get().isBlank() ? address.hdInsightCluster().orElse(address.host()) : name.get();
        return SavedConnection.of(
                title,
                address,
                user.get(),
                storage.entry().map(StorageEntry::name).orElse(""));
    }

    @Override
    Work<String> testing() {
        SavedConnection connection = read();
        String typed = password.get();
        return progress -> {
            try (Warehouse warehouse = desk.workbench().cluster(connection, typed);
                    Session session = warehouse.open(progress)) {
                return "Connected. The server has "
                        + Quantities.count(session.catalog().databases().size(), "database") + ".";
            }
        };
    }

    @Override
    Work<Saved> saving() {
        SavedConnection connection = read();
        String typed = password.get();
        Setup setup = desk.workbench().setup();
        return progress -> new Saved(
                connection.name(),
                setup.save(existing.map(SavedConnection::name).orElse(""), connection, typed),
                setup.read());
    }
}
