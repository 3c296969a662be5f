package forager.ui.connections;

import static java.util.stream.Collectors.joining;

import forager.app.SavedConnection;
import forager.app.SettingsStore;
import forager.app.TypedSecrets;
import forager.core.job.BadRequest;
import forager.core.job.Quantities;
import forager.core.job.Work;
import forager.engine.Session;
import forager.engine.Warehouse;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveUrl;
import forager.store.StorageEntry;
import forager.ui.common.Scope;
import java.net.URL;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.StringBinding;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

final class ConnectionViewModel extends EditorViewModel {
    enum Kind {
        HDINSIGHT,
        SERVER,
        ZOOKEEPER,
        URL
    }

    final Optional<SavedConnection> existing;
    final ObjectProperty<Kind> kind = new SimpleObjectProperty<>(Kind.HDINSIGHT);
    final StringProperty name = text("");
    final StringProperty cluster = text("");
    final BooleanProperty sparkCluster = new SimpleBooleanProperty();
    final StringProperty host = text("");
    final StringProperty port = text("10000");
    final BooleanProperty http = new SimpleBooleanProperty();
    final StringProperty httpPath = text("cliservice");
    final BooleanProperty tls = new SimpleBooleanProperty();
    final StringProperty quorum = text("");
    final StringProperty namespace = text("hiveserver2");
    final StringProperty url = text("");

    final ObjectProperty<ConnectionProfile.Login> login = new SimpleObjectProperty<>(ConnectionProfile.Login.PASSWORD);
    final StringProperty user = text("");
    /** The password or the token. */
    final StringProperty secret = text("");

    final StringProperty serverPrincipal = text("");
    final StringProperty keytab = text("");

    final StringProperty trustStore = text("");
    final StringProperty trustStorePassword = text("");
    final StringProperty proxy = text("");
    final StringProperty queue = text("");
    /** One name=value on each line. */
    final StringProperty settings = text("");

    final BooleanProperty readOnly = new SimpleBooleanProperty();
    final StringProperty writeDatabase = text("");
    final StorageChoice storage;
    /** Empty unless a secret would travel in the clear. */
    final StringBinding exposure;

    private final BiFunction<SavedConnection, TypedSecrets, Warehouse> clusters;

    ConnectionViewModel(
            Scope scope,
            SettingsStore store,
            BiFunction<SavedConnection, TypedSecrets, Warehouse> clusters,
            StorageChoice storage,
            Optional<SavedConnection> existing) {
        super(scope, store);
        this.clusters = clusters;
        this.existing = existing;
        this.storage = storage;
        existing.ifPresent(this::fill);
        kind.subscribe((before, now) -> {
            if (now == Kind.HDINSIGHT) {
                login.set(ConnectionProfile.Login.PASSWORD);
            }
        });
        this.exposure = Bindings.createStringBinding(
                this::describeExposure, kind, host, port, http, tls, quorum, url, login, user, proxy);
    }

    private static StringProperty text(String initial) {
        return new SimpleStringProperty(initial);
    }

    private void fill(SavedConnection connection) {
        ConnectionProfile profile = connection.profile();
        name.set(connection.name());
        storage.name.set(connection.storage());
        user.set(profile.user());
        keytab.set(profile.keytab());
        trustStore.set(profile.trustStore());
        proxy.set(profile.proxy());
        queue.set(profile.queue());
        settings.set(
                profile.settings().entrySet().stream().map(Object::toString).collect(joining("\n")));
        readOnly.set(profile.readOnly());
        writeDatabase.set(profile.writeDatabase());
        sparkCluster.set(profile.address().option("httpPath").equals(HiveUrl.HDINSIGHT_SPARK));

        HiveUrl address = takeLoginFrom(profile.address());
        login.set(profile.login());
        url.set(address.toString());
        cluster.set(address.hdInsightCluster().orElse(""));
        if (address.isZooKeeper()) {
            quorum.set(address.hosts());
            namespace.set(address.option("zooKeeperNamespace"));
        } else {
            host.set(address.host());
            port.set(String.valueOf(address.port()));
        }
        http.set(address.isHttp());
        tls.set(address.isTls());
        if (address.isHttp()) {
            httpPath.set(address.option("httpPath"));
        }
        kind.set(Arrays.stream(Kind.values())
                .filter(each -> canExpress(each, address))
                .findFirst()
                .orElse(Kind.URL));
    }

    /** Whether a kind's fields, as they are filled in, make exactly this address. */
    private boolean canExpress(Kind form, HiveUrl address) {
        try {
            return address(form).equals(address);
        } catch (BadRequest e) {
            return false;
        }
    }

    /** Moves the options that choose a login into their own fields. */
    private HiveUrl takeLoginFrom(HiveUrl address) {
        ConnectionProfile.Login chosen = ConnectionProfile.of(address, "").login();
        if (chosen == ConnectionProfile.Login.PASSWORD) {
            return address;
        }
        login.set(chosen);
        serverPrincipal.set(address.option("principal"));
        return address.without(chosen == ConnectionProfile.Login.JWT ? "auth" : "principal");
    }

    private HiveUrl address(Kind form) {
        return switch (form) {
            case HDINSIGHT -> {
                HiveUrl gateway = HiveUrl.hdInsight(cluster.get());
                yield sparkCluster.get() ? gateway.with("httpPath", HiveUrl.HDINSIGHT_SPARK) : gateway;
            }
            case SERVER ->
                HiveUrl.server(
                        host.get(), port.get(), http.get() ? Optional.of(httpPath.get()) : Optional.empty(), tls.get());
            case ZOOKEEPER -> {
                HiveUrl found = HiveUrl.zooKeeper(quorum.get(), namespace.get());
                yield tls.get() ? found.with("ssl", "true") : found;
            }
            case URL -> HiveUrl.parsePasted(url.get()).url();
        };
    }

    private String describeExposure() {
        try {
            HiveUrl address = address(kind.get());
            String who = kind.get() == Kind.URL && user.get().isBlank()
                    ? HiveUrl.parsePasted(url.get()).user()
                    : user.get().strip();
            HiveUrl withLogin = login.get() == ConnectionProfile.Login.JWT ? address.with("auth", "jwt") : address;
            var profile = new ConnectionProfile(
                    withLogin.toString(), who, "", "", proxy.get().strip(), "", Map.of(), readOnly.get(), "");
            return login.get() == ConnectionProfile.Login.KERBEROS
                    ? ""
                    : profile.exposure().orElse("");
        } catch (BadRequest incomplete) {
            return "";
        }
    }

    /** Whatever login a pasted URL holds moves into the fields. */
    private void takeApartPastedUrl() {
        HiveUrl.Pasted pasted = HiveUrl.parsePasted(url.get());
        url.set(takeLoginFrom(pasted.url()).toString());
        Map.of(user, pasted.user(), secret, pasted.password(), trustStorePassword, pasted.trustStorePassword())
                .forEach((field, value) -> {
                    if (!value.isEmpty()) {
                        field.set(value);
                    }
                });
    }

    private SavedConnection read() {
        if (kind.get() == Kind.URL) {
            takeApartPastedUrl();
        }
        HiveUrl address = address(kind.get());
        boolean kerberos = login.get() == ConnectionProfile.Login.KERBEROS;
        if (login.get() == ConnectionProfile.Login.PASSWORD
                && user.get().isBlank()
                && (kind.get() == Kind.HDINSIGHT || !secret.get().isEmpty())) {
            throw new BadRequest("Enter the user to log in as.");
        }
        HiveUrl withLogin = switch (login.get()) {
            case PASSWORD -> address;
            case KERBEROS ->
                address.withTyped(
                        "principal", "the server's principal, such as hive/_HOST@EXAMPLE.COM", serverPrincipal.get());
            case JWT -> address.with("auth", "jwt");
        };
        ConnectionProfile profile = new ConnectionProfile(
                withLogin.toString(),
                login.get() == ConnectionProfile.Login.JWT ? "" : user.get().strip(),
                kerberos ? keytab.get().strip() : "",
                trustStore.get().strip(),
                proxy.get().strip().replaceAll("^http://|/$", ""),
                queue.get().strip(),
                sessionSettings(),
                readOnly.get(),
                writeDatabase.get().strip().toLowerCase(Locale.ROOT));
        String title = name.get().isBlank() ? address.hdInsightCluster().orElse(address.host()) : name.get();
        return SavedConnection.of(
                title, profile, storage.entry().map(StorageEntry::name).orElse(""));
    }

    private Map<String, String> sessionSettings() {
        Map<String, String> parsed = new TreeMap<>();
        for (String line :
                settings.get().lines().filter(each -> !each.isBlank()).toList()) {
            Matcher setting = Pattern.compile("(?i)\\s*(?:set\\s+)?([\\w.-]+)\\s*=\\s*(.*?)\\s*;?\\s*")
                    .matcher(line);
            if (!setting.matches()) {
                throw new BadRequest("Write each session setting on a line of its own, as name=value.");
            }
            parsed.put(setting.group(1), setting.group(2));
        }
        return parsed;
    }

    private TypedSecrets typed() {
        return new TypedSecrets(
                login.get() == ConnectionProfile.Login.KERBEROS ? "" : secret.get(), trustStorePassword.get());
    }

    @Override
    Work<String> testing() {
        SavedConnection connection = read();
        TypedSecrets typed = typed();
        return progress -> {
            try (Warehouse warehouse = clusters.apply(connection, typed);
                    Session session = warehouse.open(progress)) {
                return "Connected. The server has "
                        + Quantities.count(session.catalog().databases().size(), "database") + ". "
                        + warehouse.describe();
            }
        };
    }

    @Override
    Work<Saved> saving() {
        SavedConnection connection = read();
        TypedSecrets typed = typed();
        String former = existing.map(SavedConnection::name).orElse("");
        return progress -> new Saved(connection.name(), store.save(former, connection, typed), store.read());
    }
}
