package forager.app;

import static java.util.stream.Collectors.joining;

import forager.core.home.ActivityLog;
import forager.core.home.Home;
import forager.core.home.JsonFile;
import forager.core.home.Secret;
import forager.core.home.Secrets;
import forager.core.home.SplitVault;
import forager.core.home.Vault;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.engine.Warehouse;
import forager.engine.duckdb.LocalWarehouse;
import forager.engine.generic.GenericEngine;
import forager.engine.hive.HiveEngine;
import forager.engine.hs2.ClusterWarehouse;
import forager.engine.hs2.ConnectionProfile;
import forager.engine.hs2.HiveConnectionFactory;
import forager.engine.hs2.HiveUrl;
import forager.engine.spark.SparkEngine;
import forager.feature.catalog.CatalogIndexer;
import forager.feature.cube.CubeCache;
import forager.feature.cube.CubeLimits;
import forager.feature.cube.Cubes;
import forager.feature.dashboard.DashboardStore;
import forager.feature.explore.LoadedCounts;
import forager.feature.explore.Overview;
import forager.feature.importing.Importer;
import forager.feature.learn.ModelStore;
import forager.feature.learn.Trainer;
import forager.feature.load.Loader;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.pipeline.LinkedServices;
import forager.feature.sample.LocalCopy;
import forager.feature.sample.SampleStream;
import forager.feature.steps.Recipes;
import forager.feature.transform.Transformer;
import forager.present.export.Export;
import forager.store.Account;
import forager.store.NoStorageException;
import forager.store.ObjectStore;
import forager.store.S3Accounts;
import forager.store.Storage;
import forager.store.StorageEntry;
import forager.store.azure.AzureBlobStore;
import forager.store.s3.S3Store;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The one place where the app's parts are wired together. */
public final class Workbench implements AutoCloseable {
    public static final String PASSWORD_VARIABLE = "FORAGER_PASSWORD";
    public static final String STORAGE_VARIABLE = "AZURE_STORAGE_CONNECTION_STRING";

    public static final String S3_SECRET_VARIABLE = "FORAGER_S3_SECRET_KEY";
    public static final String TRUST_STORE_VARIABLE = "FORAGER_TRUST_STORE_PASSWORD";

    private final Map<List<Object>, ObjectStore> stores = new ConcurrentHashMap<>();
    private final Consumer<String> warnings;
    private final Map<String, String> environment;
    private final Home home;
    private final Secrets secrets;
    private final SettingsStore settingsStore;
    private final Drafts drafts;
    private final LocalWarehouse local;
    /** By name and profile. */
    private final Map<List<Object>, Warehouse> clusters = new ConcurrentHashMap<>();

    /** @param warnings hears of trouble outside any job, such as a damaged settings file */
    public Workbench(Map<String, String> environment, Vault vault, Secrets.Prompt prompt, Consumer<String> warnings) {
        this.environment = environment;
        this.warnings = warnings;
        this.home = Home.find(environment);
        this.secrets = new Secrets(new SplitVault(vault), prompt);
        this.drafts = new Drafts(home, warnings);
        Supplier<Path> file = () -> home.area("settings").resolve("settings.json");
        this.settingsStore =
                new SettingsStore(new JsonFile<>(file, Settings.FORMAT, Settings.EMPTY, warnings), secrets, drafts);
        this.local = new LocalWarehouse(home, warnings);
    }

    public Home home() {
        return home;
    }

    public ActivityLog log() {
        return new ActivityLog(home);
    }

    public SettingsStore settingsStore() {
        return settingsStore;
    }

    public Path packsFolder() {
        return settingsStore
                .read()
                .preference(Settings.PACKS_FOLDER)
                .map(Path::of)
                .orElse(home.folder().resolve("packs"));
    }

    public Path examplesFolder() {
        return home.folder().resolve("examples");
    }

    public Packs packs() {
        return Packs.read(packsFolder());
    }

    public Warehouse local() {
        return local;
    }

    /** Finds a cluster by its saved name or its JDBC URL. Empty stands for Local. */
    public Optional<SavedConnection> connection(String nameOrUrl) {
        if (nameOrUrl.equalsIgnoreCase(LocalWarehouse.NAME)) {
            return Optional.empty();
        }
        if (nameOrUrl.toLowerCase(Locale.ROOT).startsWith("jdbc:")) {
            HiveUrl url = HiveUrl.parse(nameOrUrl);
            return Optional.of(new SavedConnection(
                    url.toString(), ConnectionProfile.of(url.without("user"), url.option("user")), ""));
        }
        Settings settings = settingsStore.read();
        if (settings.connection(nameOrUrl).isEmpty()) {
            String known = LocalWarehouse.NAME
                    + settings.connections().stream()
                            .map(each -> ", " + each.name())
                            .collect(joining());
            throw new BadRequest("There is no connection " + nameOrUrl + ". Use a JDBC URL or one of: " + known + ".");
        }
        return settings.connection(nameOrUrl);
    }

    public Warehouse warehouse(Optional<SavedConnection> connection) {
        return connection
                .map(saved -> clusters.computeIfAbsent(key(saved), key -> cluster(saved, TypedSecrets.NONE)))
                .orElse(local);
    }

    private static List<Object> key(SavedConnection connection) {
        return List.of(connection.name(), connection.profile());
    }

    /** Stops sharing a connection's warehouse, so that the caller can close it. */
    public void forget(SavedConnection connection) {
        clusters.remove(key(connection));
    }

    /** A cluster for the caller to close. */
    public Warehouse cluster(SavedConnection connection, TypedSecrets typed) {
        ConnectionProfile profile = connection.profile();
        String login = profile.login() == ConnectionProfile.Login.JWT
                ? "the token for "
                : "the password of " + profile.user() + " on ";
        String host = profile.address().host();
        Secret password =
                secret(typed.login(), new Secrets.Wanted(connection.secretKey(), login + host, PASSWORD_VARIABLE));
        Secret trustStorePassword = secret(
                typed.trustStore(),
                new Secrets.Wanted(
                        connection.trustStoreKey(), "the password of the trust store", TRUST_STORE_VARIABLE));
        return new ClusterWarehouse(
                connection.name(),
                new HiveConnectionFactory(profile, password, trustStorePassword, home),
                List.of(new HiveEngine(), new SparkEngine(), new GenericEngine()));
    }

    private Secret secret(String typed, Secrets.Wanted wanted) {
        String given = typed.isEmpty() ? environment.getOrDefault(wanted.variable(), "") : typed;
        return given.isEmpty() ? secrets.named(wanted) : Secret.of(given);
    }

    /** With an empty secret, the saved one is used, and the sign-in is shared by every job. */
    public Storage storage(StorageEntry entry, String secret) {
        Account account = entry.account();
        if (!secret.isEmpty()) {
            return new Storage(entry, store(entry, Secret.of(secret)));
        }
        String key = Settings.secretKey(entry);
        String what = (account.signIn().isSas() ? "a SAS URL or token for" : "the key of") + " the storage account "
                + account.name();
        Secret saved = account.signIn().isS3()
                ? secret("", new Secrets.Wanted(key, "the secret key of " + account.name(), S3_SECRET_VARIABLE))
                : secrets.named(new Secrets.Wanted(key, what, STORAGE_VARIABLE));
        return new Storage(
                entry,
                stores.computeIfAbsent(
                        List.of(account, key, account.signIn().isS3() ? entry.container() : ""),
                        any -> store(entry, saved)));
    }

    private ObjectStore store(StorageEntry entry, Secret secret) {
        return entry.account().signIn().isS3()
                ? new S3Store(entry, secret)
                : new AzureBlobStore(entry.account(), secret, warnings);
    }

    /** As {@link #storageIfAny}, for work that cannot do without. */
    public Storage storage(Optional<String> name, Optional<SavedConnection> connection) {
        String advice = "Give the connection a storage entry, name one, or set " + STORAGE_VARIABLE + ".";
        return storageIfAny(name, connection)
                .orElseThrow(() -> new NoStorageException("This needs Blob Storage or S3. " + advice)
                        .withOption("name one", "--storage"));
    }

    /** The named entry or bucket; or else the account in the environment; or else the connection's entry; or else the only one. */
    private Optional<Storage> storageIfAny(Optional<String> name, Optional<SavedConnection> connection) {
        Settings settings = settingsStore.read();
        if (name.isPresent()) {
            StorageEntry named = settings.storageEntry(name.get())
                    .or(() -> name.filter(S3Accounts::isAddress).map(S3Accounts::entryAt))
                    .orElseThrow(() -> new BadRequest("There is no storage entry " + name.get() + "."));
            return Optional.of(storage(named, ""));
        }
        Optional<StorageEntry> linked = connection.flatMap(saved -> settings.storageEntry(saved.storage()));
        String variable = environment.getOrDefault(STORAGE_VARIABLE, "");
        if (!variable.isBlank()
                && linked.filter(entry -> entry.account().signIn().isS3()).isEmpty()) {
            Account.WithSecret given = Account.fromConnectionString(variable);
            Account account = given.account();
            StorageEntry entry = linked.filter(saved -> saved.account().name().equals(account.name()))
                    .map(saved -> new StorageEntry(
                            STORAGE_VARIABLE, account, saved.container(), saved.prefix(), saved.clusterAddress()))
                    .orElseGet(() -> StorageEntry.of(
                            STORAGE_VARIABLE,
                            account,
                            StorageEntry.DEFAULT_CONTAINER,
                            "",
                            Account.isDataLake(variable)
                                    ? account.dataLakeAddress(StorageEntry.DEFAULT_CONTAINER)
                                    : ""));
            return Optional.of(storage(entry, given.secret()));
        }
        // A cluster's data never goes to an account that nobody chose for that cluster.
        if (linked.isEmpty() && (connection.isPresent() || settings.storage().size() != 1)) {
            return Optional.empty();
        }
        return Optional.of(storage(linked.orElseGet(() -> settings.storage().get(0)), ""));
    }

    /** For the window, where the entry that the user chose for the connection comes before the environment. */
    public Loader loader(Optional<SavedConnection> connection) {
        return loader(connection, () -> storageOf(connection));
    }

    public Importer importer(Optional<SavedConnection> connection) {
        return importer(connection, () -> storageOf(connection));
    }

    public Transformer transformer(Optional<SavedConnection> connection, Supplier<Storage> storage) {
        return new Transformer(home, warehouse(connection), storage);
    }

    private static String place(Optional<SavedConnection> connection) {
        return connection.map(saved -> saved.profile().address().place()).orElse(LocalWarehouse.NAME);
    }

    public CubeCache cubeCache() {
        return new CubeCache(home, CubeLimits.USUAL);
    }

    /** A connection's settings can change what a query gives, so they tell what is kept for it apart as its login does. */
    private static String login(Optional<SavedConnection> connection) {
        return connection
                .map(SavedConnection::profile)
                .map(profile ->
                        String.join("\n", profile.url(), profile.user(), new TreeMap<>(profile.settings()).toString()))
                .orElse(LocalWarehouse.NAME);
    }

    public Cubes cubes(Optional<SavedConnection> connection) {
        return new Cubes(cubeCache(), warehouse(connection), login(connection), Packs.builtInFragments());
    }

    public CatalogIndexer indexer(Optional<SavedConnection> connection) {
        return new CatalogIndexer(home, warehouse(connection), login(connection));
    }

    public SavedQueries savedQueries() {
        return new SavedQueries(home);
    }

    public DashboardStore dashboards() {
        return new DashboardStore(home);
    }

    public Overview overview(Optional<SavedConnection> connection, Pack pack) {
        return new Overview(home, warehouse(connection), () -> cubes(connection), place(connection), pack, warnings);
    }

    /** Both functions take a linked service's name. */
    public LinkedServices services(
            Function<String, Optional<SavedConnection>> connections, Function<String, Storage> accounts) {
        return new LinkedServices() {
            @Override
            public Cluster cluster(String linkedService) {
                Optional<SavedConnection> connection = connections.apply(linkedService);
                return new Cluster(warehouse(connection), place(connection));
            }

            @Override
            public Storage storage(String linkedService) {
                return accounts.apply(linkedService);
            }
        };
    }

    public Storage storageOf(Optional<SavedConnection> connection) {
        return storage(connection.map(SavedConnection::storage).filter(name -> !name.isEmpty()), connection);
    }

    public Importer importer(Optional<SavedConnection> connection, Supplier<Storage> storage) {
        return new Importer(home, warehouse(connection), storage);
    }

    /** The account that a transfer began with, and no other. */
    public ObjectStore storeFor(Transfers.Transfer transfer) {
        if (S3Accounts.isAddress(transfer.storage())) {
            return storage(Optional.of(transfer.storage()), Optional.empty()).store();
        }
        Stream<Storage> fromEnvironment =
                environment.getOrDefault(STORAGE_VARIABLE, "").isBlank()
                        ? Stream.empty()
                        : Stream.of(storage(Optional.empty(), Optional.empty()));
        Stream<Storage> saved = settingsStore.read().storage().stream()
                .sorted(Comparator.comparing(entry -> !entry.name().equals(transfer.storage())))
                .map(entry -> storage(entry, ""));
        return Stream.concat(saved, fromEnvironment)
                .filter(candidate -> candidate.entry().account().endpoint().equals(transfer.endpoint()))
                // Many accounts share an S3 endpoint.
                .filter(candidate -> !candidate.entry().account().signIn().isS3()
                        || candidate.entry().name().equals(transfer.storage())
                        || candidate
                                .entry()
                                .container()
                                .equals(transfer.remote().container()))
                .findFirst()
                .orElseThrow(() -> new Failure(
                        "No storage entry is for " + transfer.endpoint() + ", where this transfer began. Add one."))
                .store();
    }

    public Loader loader(Optional<SavedConnection> connection, Supplier<Storage> storage) {
        return new Loader(
                home,
                warehouse(connection),
                storage,
                (pack, database, written, progress) ->
                        new LoadedCounts(cubes(connection)).loaded(pack, database, written, progress));
    }

    public Transfers transfers() {
        return new Transfers(home, warnings);
    }

    public List<Loader.Unfinished> unfinishedLoads() throws IOException {
        return Loader.unfinished(home, warnings);
    }

    public Drafts drafts() {
        return drafts;
    }

    public QueryHistory history() {
        return new QueryHistory(home, warnings);
    }

    public Recipes recipes() {
        return new Recipes(home, warnings);
    }

    public ModelStore models() {
        return new ModelStore(home, warnings);
    }

    public Trainer trainer(Optional<SavedConnection> connection) {
        return new Trainer(
                warehouse(connection), models(), packs(), Runtime.getRuntime().maxMemory() / 5 * 3);
    }

    public Export export() {
        return new Export(home);
    }

    public SampleStream sampleStream(Optional<SavedConnection> connection) {
        return new SampleStream(warehouse(connection), export(), localCopy());
    }

    public LocalCopy localCopy() {
        return new LocalCopy(home, local);
    }

    @Override
    public void close() {
        clusters.values().forEach(Warehouse::close);
        drafts.release();
    }
}
