package forager.ui;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Workbench;
import forager.core.home.Home;
import forager.core.home.Secrets;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Work;
import forager.core.sql.TableName;
import forager.feature.load.Loader;
import forager.feature.pack.Fragments;
import forager.feature.pack.Pack;
import forager.files.ReadOptions;
import forager.present.export.Destination;
import forager.present.results.ResultStore;
import forager.store.Account;
import forager.store.ObjectStore;
import forager.store.StorageEntry;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.TaxiData;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.DialogService;
import forager.ui.common.Jobs;
import forager.ui.common.ObservableSettings;
import forager.ui.common.Scope;
import forager.ui.export.ExportViewModel;
import forager.ui.result.ResultFetcher;
import forager.ui.result.StatementResult;
import java.lang.ref.Reference;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** What a view model needs, with no window and no toolkit. Jobs run at once, against Local, unless they are held. */
public abstract class WindowlessTest {
    /** Answers as the test has told it to, and records what it was asked. */
    public final class ScriptedDialogs implements DialogService {
        public final List<String> questions = new ArrayList<>();
        public final List<String> failures = new ArrayList<>();
        public boolean agrees = true;
        public List<Path> chosen = List.of();

        @Override
        public Consent consent() {
            return question -> {
                questions.add(question);
                if (!agrees) {
                    throw new CancellationException();
                }
            };
        }

        @Override
        public void confirm(String heading, String text, String action, Runnable ifConfirmed) {
            questions.add(heading + " " + text);
            if (agrees) {
                ifConfirmed.run();
            }
        }

        @Override
        public void showFailure(String heading, Failure failure) {
            failures.add(heading + ": " + failure.getMessage());
        }

        @Override
        public Dialog<ButtonType> dialog(String heading, Node content, ButtonType... buttons) {
            throw new AssertionError("A view model opened the dialog " + heading);
        }

        @Override
        public Optional<Path> fileToSave(String suggestedName, String... extensions) {
            return Optional.of(rig.folder.resolve(suggestedName + "." + extensions[0]));
        }

        @Override
        public Optional<Destination> rowsToSave(String suggestedName) {
            return fileToSave(suggestedName, "csv").map(Destination::file);
        }

        @Override
        public Optional<Path> folder(String title) {
            return file(title);
        }

        @Override
        public List<Path> files(String title) {
            return chosen;
        }

        @Override
        public String ask(Secrets.Wanted wanted) {
            throw new CancellationException();
        }
    }

    private final Deque<Runnable> held = new ArrayDeque<>();
    private boolean holding;

    protected final Rig rig = new Rig(Target.LOCAL);
    protected final Workbench workbench = rig.workbench;
    protected final Home home = workbench.home();
    protected final ScriptedDialogs dialogs = new ScriptedDialogs();
    protected final Consent consent = dialogs.consent();
    protected final Jobs jobs = new Jobs(this::execute, Runnable::run, entry -> {});
    protected final Scope window = new Scope(jobs, dialogs, dialogs.failures::add);
    /** The tab's. */
    protected final Scope scope = window.child();

    protected final ObservableSettings settings = new ObservableSettings(window, workbench.settingsStore());
    protected final ConnectionContext connection =
            new ConnectionContext(window, settings, Optional.empty(), workbench.local());

    @BeforeEach
    final void settle() {
        connection.markSettled();
    }

    @AfterEach
    final void close() {
        window.close();
        rig.close();
        assertThat(dialogs.failures).as("failures that the test did not expect").isEmpty();
    }

    private void execute(Runnable job) {
        if (holding) {
            held.add(job);
        } else {
            job.run();
        }
    }

    /** Jobs that start from now on stay running until {@link #releaseJobs}. */
    protected final void holdJobs() {
        holding = true;
    }

    protected final void releaseJobs() {
        holding = false;
        while (!held.isEmpty()) {
            held.remove().run();
        }
    }

    /** Starts some work, cancels it, and checks that it has ended so. */
    protected final void cancel(AsyncState<?> work, Runnable start) {
        holdJobs();
        start.run();
        assertThat(work.running().get()).isTrue();
        work.cancel();
        releaseJobs();
        assertThat(work.state().get()).isInstanceOf(AsyncState.Cancelled.class);
    }

    protected static <T> T valueOf(AsyncState<T> work) {
        return work.value()
                .orElseThrow(
                        () -> new AssertionError("Not done: " + work.state().get()));
    }

    protected static String problemOf(AsyncState<?> work) {
        return work.problem().getValue();
    }

    /** The one failure that was shown in a dialog. */
    protected final String takeFailure() {
        assertThat(dialogs.failures).hasSize(1);
        return dialogs.failures.remove(0);
    }

    protected final void execute(String... statements) {
        rig.inSession(session -> {
            Stream.of(statements).forEach(session::execute);
            return true;
        });
    }

    /** 100 rows: id from 0, kind a or b, price twice the id, and a day in January or February. */
    protected final TableName sales() {
        execute(
                "CREATE SCHEMA shop",
                "CREATE TABLE shop.sales AS SELECT i AS id, if(i % 4 = 0, 'a', 'b') AS kind, 2.0::DOUBLE * i AS price, DATE '2024-01-01' + (i % 2 * 31)::INT AS day FROM range(100) r(i)");
        return new TableName("shop", "sales");
    }

    /** Loads the edge cases of the taxi pack into its default database. */
    protected final Pack taxi() {
        Pack pack = rig.taxi();
        Work<?> load = progress -> loader().load(
                        pack,
                        TaxiData.EDGE.files().toString(),
                        pack.defaultDatabase(),
                        ReadOptions.DEFAULT,
                        consent,
                        progress);
        window.run("Load", load, report -> {});
        return pack;
    }

    /** The emulator's, with a container that no other test uses. */
    protected final StorageEntry storageEntry() {
        Servers.azurite();
        StorageEntry entry = StorageEntry.of("emulator", Account.EMULATOR, rig.database, "", "");
        settings.change(store -> store.save("", entry, ""), () -> {});
        return entry;
    }

    protected final ObjectStore store(StorageEntry entry) {
        return workbench.storage(entry, "").store();
    }

    protected final Loader loader() {
        return workbench.loader(Optional.empty());
    }

    protected final Fragments fragments() {
        return workbench.packs().commonFragments();
    }

    protected final ExportViewModel export() {
        return new ExportViewModel(
                scope,
                connection,
                dialogs,
                workbench.export(),
                workbench.localCopy(),
                this::store,
                connection::tablesChanged);
    }

    /** A query's rows, fetched as the editor does. */
    protected final StatementResult fetch(String query) {
        var fetcher = new ResultFetcher(
                scope,
                home,
                100_000,
                store -> StatementResult.of(query, "shop", store),
                result -> result.releaseWith(scope, scope));
        return rig.inSession(session -> fetcher.run(session, query).orElseThrow());
    }

    protected static boolean isReleased(ResultStore store) {
        try {
            store.read(0, 1, new Progress());
            return false;
        } catch (Failure released) {
            return true;
        }
    }

    public static void assertCollected(Map<String, ? extends Reference<?>> references, Runnable betweenTries) {
        for (int i = 0; i < 20 && references.values().stream().anyMatch(each -> each.get() != null); i++) {
            betweenTries.run();
            System.gc();
        }
        assertThat(references.keySet())
                .as("still in memory")
                .filteredOn(name -> references.get(name).get() != null)
                .isEmpty();
    }

    protected static void assertCollected(Reference<?> reference) {
        assertCollected(Map.of("it", reference), () -> {});
    }
}
