package forager.ui.explore;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Work;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.TableOwnership;
import forager.feature.dashboard.Chip;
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
import forager.ui.common.AsyncState;
import forager.ui.common.CoalescingWorker;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Milestone;
import forager.ui.common.ParametersViewModel;
import forager.ui.common.Scope;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** A pack's overview. It opens on what was last seen, and follows the parameters with no new scan where it can. */
public final class OverviewViewModel {
    private record Clicked(List<ExplorationResult> answers, List<Chip> chips) {}

    final Pack pack;
    final List<Exploration> explorations;
    final ParametersViewModel values;
    final AsyncState<Boolean> job;
    final ObservableList<ExplorationResult> results = FXCollections.observableArrayList();
    /** The answers for one partition, to show until the first result of the running scan. */
    final ObservableList<ExplorationResult> preview = FXCollections.observableArrayList();

    /** Whether the results are from before this tab was opened, or before a job changed some table. */
    final BooleanProperty remembered = new SimpleBooleanProperty();
    /** Whether the results are those for the values in the fields. */
    final BooleanProperty current = new SimpleBooleanProperty();

    final OverviewFilters filters = new OverviewFilters();

    private final Overview overview;
    private final CoalescingWorker<Clicked> filtering;
    private List<ExplorationResult> unfiltered = List.of();
    private final CoalescingWorker<Map<String, String>> deriving;
    /** A token for the latest request. A job that was started with another ignores its own outcome. */
    private Object currentRun = new Object();

    private Map<String, String> shown = Map.of();
    private final Scope scope;
    private final ConnectionContext connection;
    private final Consent consent;
    private final Supplier<Loader> loader;

    public OverviewViewModel(
            Scope scope,
            ConnectionContext connection,
            Consent consent,
            Supplier<Loader> loader,
            Overview overview,
            Pack pack) {
        this.scope = scope;
        this.connection = connection;
        this.consent = consent;
        this.loader = loader;

        this.pack = pack;
        this.overview = overview;
        this.explorations = overview.explorations();
        this.values = new ParametersViewModel(scope, pack.overviewSignature(), connection.databaseOf(pack));
        this.job = scope.state(JobKind.MAJOR);
        this.filtering = new CoalescingWorker<>(scope, "Filtering the overview", this::filter);
        filters.chips.subscribe(this::showFiltered);
        this.deriving = new CoalescingWorker<>(scope, "Calculating the overview", this::derive);
        scope.own(connection.revision().subscribe((before, now) -> {
            remembered.set(true);
            if (connection.can(Capability.CHEAP_SCANS)) {
                run();
            }
        }));
        scope.onClose(() -> {
            currentRun = new Object();
            scope.whenIdle(() -> scope.inBackground("Closing the overview", overview::close));
        });
        for (Parameter parameter : pack.overviewSignature().parameters()) {
            values.of(parameter.name()).subscribe((before, now) -> follow());
        }
        job.state().subscribe((before, now) -> preview.clear());
        job.whenDone(done -> {
            follow();
            if (results.stream().anyMatch(result -> !result.generated())) {
                connection.reach(Milestone.EXPLORE);
            }
        });
        Optional<String> database = connection.rememberedDatabase(pack);
        Object opening = currentRun;
        scope.runMinor("Opening the overview", progress -> overview.remembered(database), last -> {
            if (opening.equals(currentRun)) {
                last.ifPresentOrElse(this::showRemembered, connection::markSettled);
                if (connection.can(Capability.CHEAP_SCANS)) {
                    connection.whenSettled(() -> start(opening));
                }
            }
        });
    }

    /** Each tile's result, or else its preview. */
    List<ExplorationResult> inSight() {
        return Stream.concat(results.stream(), preview.stream().skip(results.size()))
                .toList();
    }

    /** Whether generated data can be put into this warehouse without an upload. */
    boolean hasDemo() {
        return connection.can(Capability.LOCAL_FILES) && pack.name().equals(Packs.WALKTHROUGH);
    }

    private void showRemembered(Overview.Remembered last) {
        useDatabaseOf(last.results().get(0));
        values.setAll(last.values());
        remembered.set(true);
        show(last.values(), last.results());
    }

    /** Until the user has taxi data of their own, Local shows generated trips. */
    private void start(Object opening) {
        if (!opening.equals(currentRun)) {
            return;
        }
        if (!hasDemo() || connection.rememberedDatabase(pack).isPresent()) {
            run();
            return;
        }
        AsyncState<Boolean> demo = scope.state(JobKind.MINOR);
        demo.state().subscribe((before, now) -> {
            if (scope.isClosed()) {
                return;
            }
            if (demo.value().orElse(false)) {
                showDemo();
            } else if (!(now instanceof AsyncState.Running)) {
                connection.showDatabase(pack, pack.defaultDatabase());
                run();
            }
        });
        demo.start(
                "Opening Local",
                connection.inSession(session -> !session.catalog().databases().contains(pack.defaultDatabase())
                        && Loader.obstacleToDemo(pack, session.catalog()).isEmpty()));
    }

    /** Generated data is never remembered, so that real data takes its place as soon as there is some. */
    private void useDatabaseOf(ExplorationResult result) {
        if (result.generated()) {
            connection.showDatabase(pack, result.arguments().database());
        } else {
            connection.useDatabase(pack, result.arguments().database());
        }
    }

    /** Generates the trips, unless they are there. */
    void showDemo() {
        connection.showDatabase(pack, GeneratedData.DATABASE);
        values.of(Parameter.DATABASE).set(GeneratedData.DATABASE);
        Object opening = new Object();
        currentRun = opening;
        List<TableName> tables = pack.tables().stream()
                .map(table -> new TableName(GeneratedData.DATABASE, table.name()))
                .toList();
        Work<TableOwnership.Data> looking =
                connection.inSession(session -> GeneratedData.of(session.catalog(), tables));
        scope.runMinor("Looking for generated data", looking, data -> {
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
        filters.forget();
        show(shown, List.of());
        job.start("Generate demo data", progress -> {
            loader.get().loadDemo(pack, DemoData.DEFAULT_ROWS, consent, progress);
            scope.publish(connection::tablesChanged);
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

    /** The values that the user has set, even back to their defaults. For the others, each tile uses its own default. */
    private Map<String, String> given(Arguments arguments) {
        Map<String, String> given = new HashMap<>(arguments.changed());
        shown.keySet().stream()
                .filter(arguments.signature()::has)
                .forEach(name -> given.put(name, arguments.get(name)));
        return given;
    }

    /** Whether the values in the fields need a new scan, because the last one cannot answer for them. */
    boolean needsScan() {
        Optional<Map<String, String>> wanted = wanted();
        return !explorations.stream().allMatch(Exploration::isSummarised)
                || wanted.isEmpty()
                || !Objects.equals(wanted.get().get(Parameter.DATABASE), shown.get(Parameter.DATABASE));
    }

    private void follow() {
        Optional<Map<String, String>> wanted = wanted();
        current.set(!results.isEmpty() && wanted.equals(Optional.of(shown)));
        if (wanted.isPresent() && !current.get() && !job.running().get() && results.size() == explorations.size()) {
            values.check();
            deriving.offer(wanted.get());
        }
    }

    private void derive(Map<String, String> wanted) throws IOException {
        try {
            overview.derive(wanted)
                    .ifPresent(found -> scope.publish(() -> {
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
        unfiltered = List.copyOf(found);
        showFiltered();
        current.set(wanted().equals(Optional.of(given)));
    }

    Optional<Column> clickable(ExplorationResult result) {
        return overview.clickable(result);
    }

    boolean canFilter() {
        return !job.running().get() && unfiltered.size() == explorations.size();
    }

    private void showFiltered() {
        if (filters.chips.isEmpty()) {
            results.setAll(unfiltered);
        } else {
            filtering.offer(new Clicked(unfiltered, List.copyOf(filters.chips)));
        }
    }

    private void filter(Clicked clicked) throws IOException {
        try {
            List<ExplorationResult> found = overview.filter(
                    clicked.answers, clicked.chips.stream().map(Chip::rows).toList());
            scope.publish(() -> {
                if (clicked.equals(new Clicked(unfiltered, filters.chips))) {
                    results.setAll(found);
                }
            });
        } catch (CancellationException superseded) {
            // A new scan has begun.
        } catch (Failure e) {
            scope.publish(filters::forget);
            throw e;
        }
    }

    /** For Enter in a field, which must not scan again for what is shown. */
    void apply() {
        if (results.size() < explorations.size()) {
            if (!job.running().get() || !wanted().equals(Optional.of(shown))) {
                run();
            }
        } else if (!current.get()) {
            values.check().map(this::given).ifPresent(this::deriveOrScan);
        }
    }

    private void deriveOrScan(Map<String, String> wanted) {
        scope.runMinor("Calculating the overview", progress -> overview.derive(wanted), found -> {
            if (found.isPresent() && !job.running().get()) {
                show(wanted, found.get());
            } else {
                run();
            }
        });
    }

    void run() {
        run(/* everything= */ false);
    }

    /** Scans what has changed, or everything. Results for the same values stay in sight, with their age, until there are new ones. */
    void run(boolean everything) {
        values.check().ifPresent(arguments -> {
            Map<String, String> changed = given(arguments);
            filters.forget();
            Object run = new Object();
            currentRun = run;
            boolean keep = changed.equals(shown) && results.size() == explorations.size();
            if (!keep) {
                remembered.set(false);
                show(changed, List.of());
            }
            List<ExplorationResult> arrived = new ArrayList<>();
            Consumer<ExplorationResult> arrive = result -> {
                arrived.add(result);
                if (run.equals(currentRun) && (!keep || arrived.size() == explorations.size())) {
                    remembered.set(false);
                    show(changed, arrived);
                    useDatabaseOf(result);
                }
            };
            job.start("Overview of " + arguments.database(), progress -> {
                Consumer<List<ExplorationResult>> early = first -> scope.publish(() -> {
                    if (run.equals(currentRun) && results.isEmpty()) {
                        preview.setAll(first);
                    }
                });
                overview.scan(
                        changed,
                        everything,
                        progress,
                        new Overview.Meanwhile(early),
                        result -> scope.publish(() -> arrive.accept(result)));
                return true;
            });
        });
    }
}
