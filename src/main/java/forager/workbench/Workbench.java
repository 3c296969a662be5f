package forager.workbench;

import static java.util.stream.Collectors.joining;

import forager.export.Export;
import forager.ingest.Loader;
import forager.job.BadRequest;
import forager.job.Failure;
import forager.pack.Packs;
import forager.sample.LocalCopy;
import forager.storage.Account;
import forager.storage.BlobStore;
import forager.storage.Storage;
import forager.storage.StorageEntry;
import forager.warehouse.Warehouse;
import forager.warehouse.hive.HiveUrl;
import forager.warehouse.hive.HiveWarehouse;
import forager.warehouse.local.LocalWarehouse;
import forager.workspace.Home;
import forager.workspace.JsonFile;
import forager.workspace.Secret;
import forager.workspace.Secrets;
import forager.workspace.Vault;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The one place where the app's parts are wired together. */
public final class Workbench implements AutoCloseable {
    public static final String PASSWORD_VARIABLE = "FORAGER_PASSWORD";
    public static final String STORAGE_VARIABLE = "AZURE_STORAGE_CONNECTION_STRING";

    private final Map<String, String> environment;
    private final Home home;
    private final Secrets secrets;
    private final Setup setup;
    private final LocalWarehouse local;
    private final Map<SavedConnection, Warehouse> clusters = new ConcurrentHashMap<>();

    /** @param warnings hears of trouble outside any job, such as a damaged settings file */
    public Workbench(Map<String, String> environment, Vault vault, Secrets.Prompt prompt, Consumer<String> warnings) {
        this.environment = environment;
        this.home = Home.find(environment);
        this.secrets = new Secrets(vault, prompt);
        this.setup = new Setup(
                new JsonFile<>(
                        () -> home.area("settings").resolve("settings.json"), Settings.class, Settings.EMPTY, warnings),
                secrets);
        this.local = new LocalWarehouse(home);
    }

    public Home home() {
        return home;
    }

    public Setup setup() {
        return setup;
    }

    public Path packsFolder() {
        return setup.read()
                .preference(Settings.PACKS_FOLDER)
                .map(Path::of)
                .orElse(home.folder().resolve("packs"));
    }

    public Packs packs() {
        return Packs.read(packsFolder());
    }

    public Warehouse local() {
        return local;
    }

    /** Finds a cluster by its saved name or its JDBC URL. Empty stands for Local. */
    public Optional<SavedConnection> connection(String nameOrUrl, Optional<String> user) {
        if (nameOrUrl.equalsIgnoreCase(LocalWarehouse.NAME)) {
            return Optional.empty();
        }
        SavedConnection connection;
        if (nameOrUrl.toLowerCase(Locale.ROOT).startsWith("jdbc:")) {
            HiveUrl url = HiveUrl.parse(nameOrUrl);
            connection = new SavedConnection(url.toString(), url.toString(), url.option("user"), "");
        } else {
            Settings settings = setup.read();
            connection = settings.connection(nameOrUrl)
                    .orElseThrow(() -> new BadRequest("There is no connection " + nameOrUrl
                            + ". Use a JDBC URL or one of: "
                            + Stream.concat(
                                            Stream.of(LocalWarehouse.NAME),
                                            settings.connections().stream().map(SavedConnection::name))
                                    .collect(joining(", "))
                            + "."));
        }
        return Optional.of(new SavedConnection(
                connection.name(), connection.url(), user.orElse(connection.user()), connection.storage()));
    }

    public Warehouse warehouse(Optional<SavedConnection> connection) {
        return connection
                .map(saved -> clusters.computeIfAbsent(saved, each -> cluster(each, "")))
                .orElse(local);
    }

    /** A cluster for the caller to close. An empty password stands for the saved one. */
    public Warehouse cluster(SavedConnection connection, String password) {
        String given = password.isEmpty() ? environment.getOrDefault(PASSWORD_VARIABLE, "") : password;
        HiveUrl url = connection.address();
        Secret secret = given.isEmpty()
                ? secrets.named(connection.secretKey(), "the password of " + connection.user() + " on " + url.host())
                : Secret.of(given);
        return new HiveWarehouse(connection.name(), url, connection.user(), secret);
    }

    /** An empty secret stands for the saved one. */
    public Storage storage(StorageEntry entry, String secret) {
        Account account = entry.account();
        String what = (account.signIn() == Account.SignIn.SAS ? "a SAS token for" : "the key of")
                + " the storage account " + account.name();
        return new Storage(
                entry,
                new BlobStore(
                        account,
                        secret.isEmpty() ? secrets.named(Settings.secretKey(account), what) : Secret.of(secret)));
    }

    /** The named entry; or else the account in the environment; or else the connection's entry; or else the only one. */
    public Storage storage(Optional<String> name, Optional<SavedConnection> connection) {
        Settings settings = setup.read();
        if (name.isPresent()) {
            return storage(
                    settings.storageEntry(name.get())
                            .orElseThrow(() -> new BadRequest("There is no storage entry " + name.get() + ".")),
                    "");
        }
        Optional<StorageEntry> linked = connection.flatMap(saved -> settings.storageEntry(saved.storage()));
        String variable = environment.getOrDefault(STORAGE_VARIABLE, "");
        if (!variable.isBlank()) {
            Account.WithSecret given = Account.fromConnectionString(variable);
            Account account = given.account();
            StorageEntry entry = linked.filter(saved -> saved.account().name().equals(account.name()))
                    .map(saved -> new StorageEntry(
                            STORAGE_VARIABLE, account, saved.container(), saved.prefix(), saved.clusterAddress()))
                    .orElseGet(
                            () -> StorageEntry.of(STORAGE_VARIABLE, account, StorageEntry.DEFAULT_CONTAINER, "", ""));
            return storage(entry, given.secret());
        }
        // A cluster's data never goes to an account that nobody chose for that cluster.
        Optional<StorageEntry> only = connection.isEmpty() && settings.storage().size() == 1
                ? Optional.of(settings.storage().get(0))
                : Optional.empty();
        return storage(
                linked.or(() -> only)
                        .orElseThrow(() -> new Failure("This needs Blob Storage. Give the connection a storage entry,"
                                + " name one with --storage, or set " + STORAGE_VARIABLE + ".")),
                "");
    }

    public Loader loader(Optional<SavedConnection> connection, Supplier<Storage> storage) {
        return new Loader(home, warehouse(connection), storage);
    }

    public Export export() {
        return new Export(home);
    }

    public LocalCopy localCopy() {
        return new LocalCopy(home, local);
    }

    @Override
    public void close() {
        clusters.values().forEach(Warehouse::close);
    }
}
