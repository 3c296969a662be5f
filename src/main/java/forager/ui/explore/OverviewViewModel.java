package forager.ui.explore;

import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import forager.engine.TableOwnership;
import forager.feature.explore.ExplorationResult;
import forager.feature.explore.Overview;
import forager.feature.load.DemoData;
import forager.feature.load.Loader;
import forager.feature.pack.Arguments;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.feature.pack.Parameter;
import forager.tables.GeneratedData;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.CoalescingWorker;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Milestone;
import forager.ui.common.ParametersViewModel;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.util.Subscription;

/** A pack's overview. It opens on what was last seen, and follows the parameters with no new scan where it can. */
public final class OverviewViewModel {
    final ConnectionContext site;
    final Pack pack;
    final List<Exploration> explorations;
    final ParametersViewModel values;
    final AsyncState<Boolean> job;
    final ObservableList<ExplorationResult> answers = FXCollections.observableArrayList();
    /** Whether the answers are from before this tab was opened, or before a job changed some table. */
    final BooleanProperty remembered = new SimpleBooleanProperty();
    /** Whether the answers are those for the values in the fields. */
    final BooleanProperty current = new SimpleBooleanProperty();

    private final AppContext app;
    private final Overview overview;
    private final CoalescingWorker<Map<String, String>> deriving;
    private final Subscription following;
    private Object currentRun = new Object();
    private Map<String, String> shown = Map.of();

    public OverviewViewModel(ConnectionContext site, Pack pack) {
        this.site = site;
        this.app = site.app();
        this.pack = pack;
        this.overview = app.workbench().overview(site.connection(), pack);
        this.explorations = overview.explorations();
        this.values = new ParametersViewModel(pack.overviewSignature(), site.databaseOf(pack));
        this.job = AsyncState.major(app.jobs());
        this.deriving = new CoalescingWorker<>(app, "Working out the overview", (wanted, progress) -> derive(wanted));
        this.following = site.revision().subscribe((before, now) -> {
            remembered.set(true);
            if (site.isLocal()) {
                run();
            }
        });
        pack.overviewSignature()
                .parameters()
                .forEach(parameter -> values.of(parameter.name()).subscribe((before, now) -> follow()));
        job.whenDone(done -> {
            follow();
            if (answers.stream().anyMatch(findings -> !findings.generated())) {
                Milestone.EXPLORE.reach(app);
            }
        });
        Optional<String> database = site.rememberedDatabase(pack);
        Object opening = currentRun;
        app.runMinor("Opening the overview", progress -> overview.remembered(database), last -> {
            if (opening.equals(currentRun)) {
                last.ifPresentOrElse(this::showRemembered, () -> site.settled().complete(true));
                if (site.isLocal()) {
                    var unused = site.settled().thenRun(() -> start(opening));
                }
            }
        });
    }

    void dispose() {
        following.unsubscribe();
        job.cancel();
        currentRun = new Object();
        app.inBackground("Closing the overview", overview::close);
    }

    private void showRemembered(Overview.Remembered last) {
        useDatabaseOf(last.findings().get(0));
        last.values().keySet().stream()
                .filter(values.signature()::has)
                .forEach(name -> values.of(name).set(last.values().get(name)));
        remembered.set(true);
        show(last.values(), last.findings());
    }

    /** Until the user has taxi data of their own, Local shows generated trips. */
    private void start(Object opening) {
        if (!opening.equals(currentRun)) {
            return;
        }
        if (!pack.name().equals(Packs.WALKTHROUGH)
                || site.rememberedDatabase(pack).isPresent()) {
            run();
            return;
        }
        AsyncState<Boolean> demo = AsyncState.minor(app.jobs());
        demo.state().addListener((observable, before, now) -> {
            if (demo.value().orElse(false)) {
                showDemo();
            } else if (!(now instanceof AsyncState.Running)) {
                site.showDatabase(pack, pack.defaultDatabase());
                run();
            }
        });
        demo.start(
                "Opening Local",
                site.inSession(session -> !session.catalog().databases().contains(pack.defaultDatabase())
                        && Loader.obstacleToDemo(pack, session.catalog()).isEmpty()));
    }

    /** Generated data is never remembered, so that real data takes its place as soon as there is some. */
    private void useDatabaseOf(ExplorationResult findings) {
        if (findings.generated()) {
            site.showDatabase(pack, findings.arguments().database());
        } else {
            site.useDatabase(pack, findings.arguments().database());
        }
    }

    /** Generates the trips, unless they are there. */
    void showDemo() {
        site.showDatabase(pack, GeneratedData.DATABASE);
        values.of(Parameter.DATABASE).set(GeneratedData.DATABASE);
        Object opening = new Object();
        currentRun = opening;
        app.runMinor(
                "Looking for generated data",
                site.inSession(session -> GeneratedData.of(
                        session.catalog(),
                        pack.tables().stream()
                                .map(table -> new TableName(GeneratedData.DATABASE, table.name()))
                                .toList())),
                data -> {
                    if (!opening.equals(currentRun)) {
                        return;
                    }
                    if (data == TableOwnership.Data.GENERATED) {
                        run();
                    } else {
                        generate();
                    }
                });
    }

    private void generate() {
        answers.clear();
        job.start("Generate demo data", progress -> {
            site.loader().loadDemo(pack, DemoData.DEFAULT_ROWS, app.dialogs().consent(), progress);
            app.jobs().publish(site::tablesChanged);
            return true;
        });
    }

    /** Empty while a field holds something that is not allowed. */
    private Optional<Map<String, String>> wanted() {
        try {
            return Optional.of(given(values.arguments()));
        } catch (BadRequest halfTyped) {
            return Optional.empty();
        }
    }

    /** Each tile has its own default until the user sets a value. From then on it counts, even if it is set back. */
    private Map<String, String> given(Arguments arguments) {
        Map<String, String> given = new HashMap<>(arguments.changed());
        shown.keySet().stream()
                .filter(arguments.signature()::has)
                .forEach(name -> given.put(name, arguments.get(name)));
        return given;
    }

    /** Whether the fields ask for something that is not about to be calculated from the last scan. */
    boolean needsScan() {
        return !explorations.stream().allMatch(Exploration::isSummarised)
                || wanted().filter(
                                wanted -> Objects.equals(wanted.get(Parameter.DATABASE), shown.get(Parameter.DATABASE)))
                        .isEmpty();
    }

    private void follow() {
        Optional<Map<String, String>> wanted = wanted();
        current.set(!answers.isEmpty() && wanted.equals(Optional.of(shown)));
        if (wanted.isPresent() && !current.get() && !job.running().get() && answers.size() == explorations.size()) {
            values.check();
            deriving.offer(wanted.get());
        }
    }

    private void derive(Map<String, String> wanted) throws IOException {
        try {
            overview.derive(wanted)
                    .ifPresent(found -> app.jobs().publish(() -> {
                        if (!job.running().get() && wanted().equals(Optional.of(wanted))) {
                            show(wanted, found);
                        }
                    }));
        } catch (CancellationException superseded) {
            // A new scan has begun.
        }
    }

    private void show(Map<String, String> given, List<ExplorationResult> found) {
        shown = given;
        answers.setAll(found);
        current.set(wanted().equals(Optional.of(given)));
    }

    /** For Enter in a field, which must not scan again for what is shown. */
    void apply() {
        if (answers.size() < explorations.size()) {
            if (!job.running().get() || !wanted().equals(Optional.of(shown))) {
                run();
            }
        } else if (!current.get()) {
            values.check()
                    .map(this::given)
                    .ifPresent(wanted -> app.runMinor(
                            "Working out the overview",
                            progress -> overview.derive(wanted),
                            found -> found.filter(any -> !job.running().get())
                                    .ifPresentOrElse(all -> show(wanted, all), this::run)));
        }
    }

    /** Scans. Answers to the same questions stay in sight, with their age, until there are new ones. */
    void run() {
        values.check().ifPresent(arguments -> {
            Map<String, String> changed = given(arguments);
            Object run = new Object();
            currentRun = run;
            boolean keep = changed.equals(shown) && answers.size() == explorations.size();
            if (!keep) {
                remembered.set(false);
                show(changed, List.of());
            }
            List<ExplorationResult> arrived = new ArrayList<>();
            job.start("Overview of " + arguments.database(), progress -> {
                overview.scan(
                        changed,
                        progress,
                        findings -> app.jobs().publish(() -> {
                            arrived.add(findings);
                            if (run.equals(currentRun) && (!keep || arrived.size() == explorations.size())) {
                                remembered.set(false);
                                show(changed, arrived);
                                useDatabaseOf(findings);
                            }
                        }));
                return true;
            });
        });
    }
}
