package forager.ui.dashboard;

import forager.core.data.Column;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.Work;
import forager.engine.Capability;
import forager.feature.cube.Cube;
import forager.feature.cube.CubeDemand;
import forager.feature.cube.Cubes;
import forager.feature.cube.Glance;
import forager.feature.cube.Part;
import forager.feature.cube.Survey;
import forager.feature.dashboard.Analysis;
import forager.feature.dashboard.Dashboard;
import forager.feature.dashboard.DashboardFile;
import forager.feature.dashboard.Proposal;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Milestone;
import forager.ui.common.Scope;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Keeps a cube that answers the dashboard, and knows whether it is current. A cluster is scanned only when the user asks. */
public final class CountsViewModel {
    enum Freshness {
        /** From before, and not known to be current. */
        REMEMBERED,
        OUT_OF_DATE,

        CURRENT
    }

    /** Lets the user click on before a scan that would only be cancelled. */
    private static final Duration PAUSE_BEFORE_EXACT = Duration.ofMillis(600);

    /** Empty until its columns are known. */
    final ObjectProperty<Optional<Dashboard>> dashboard = new SimpleObjectProperty<>(Optional.empty());

    final ObjectProperty<Optional<Survey>> survey = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Optional<Analysis>> analysis = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Freshness> freshness = new SimpleObjectProperty<>(Freshness.REMEMBERED);
    /** What Run would read; none if there is no need. */
    final ObjectProperty<List<Part>> toRead = new SimpleObjectProperty<>(List.of());
    /** What the saved dashboard has that the table no longer gives. */
    final StringProperty leftOut = new SimpleStringProperty("");
    /** Someone else's query, which is not even described before Run. */
    final ObjectProperty<Optional<DashboardFile>> unseen = new SimpleObjectProperty<>(Optional.empty());

    final AsyncState<Boolean> check;
    final AsyncState<Boolean> scan;
    final AsyncState<Boolean> exact;

    private final Scope scope;
    private final ConnectionContext connection;
    private final Supplier<Cubes> source;
    private volatile @Nullable Cubes cubes;
    /** A token for the latest check or scan. What an earlier one finds is dropped. */
    private Object latest = new Object();

    private Optional<CubeDemand> madeExact = Optional.empty();
    private boolean runsUnasked;
    private boolean adopting;
    private boolean changedMeanwhile;
    /** Since the last check. For a query, a glance takes a run of it. */
    private volatile Optional<Glance> glanced = Optional.empty();

    public CountsViewModel(Scope scope, ConnectionContext connection, Supplier<Cubes> cubes) {
        this.scope = scope;
        this.connection = connection;
        this.source = cubes;
        this.check = scope.state(JobKind.MINOR);
        this.scan = scope.state(isCheap() ? JobKind.MINOR : JobKind.MAJOR);
        this.exact = scope.state(isCheap() ? JobKind.MINOR : JobKind.MAJOR);
        dashboard.subscribe((before, now) -> {
            if (!adopting && before.isPresent() && now.isPresent()) {
                follow(before.get(), now.get());
            }
        });
        scope.own(connection.revision().subscribe((before, now) -> {
            // A long scan is not thrown away for a write that may have been to another table.
            if (!isCheap() && (scan.running().get() || exact.running().get())) {
                changedMeanwhile = true;
            } else {
                freshness.set(Freshness.REMEMBERED);
                checkAgain();
            }
        }));
        Stream.of(scan, exact)
                .forEach(work -> work.state().subscribe((before, now) -> {
                    if (changedMeanwhile && before instanceof AsyncState.Running && !(now instanceof AsyncState.Idle)) {
                        changedMeanwhile = false;
                        freshness.set(Freshness.REMEMBERED);
                        if (work.value().isPresent()) {
                            checkAgain();
                        }
                    }
                }));
        scope.onClose(() -> {
            latest = new Object();
            show(Optional.empty());
        });
    }

    boolean isCheap() {
        return connection.can(Capability.CHEAP_SCANS);
    }

    String connectionTitle() {
        return connection.title();
    }

    /** Reads a file the first time, so it is for jobs. */
    Cubes cubes() {
        Cubes known = cubes;
        if (known == null) {
            known = source.get();
            cubes = known;
        }
        return known;
    }

    /** @param trusted false for a file from someone else, whose query does not run until the user has seen it */
    void open(Work<DashboardFile> reading, boolean trusted) {
        Object token = restart();
        show(Optional.empty());
        dashboard.set(Optional.empty());
        unseen.set(Optional.empty());
        connection.whenSettled(() -> check.start("Opening the dashboard", progress -> {
            DashboardFile file = reading.run(progress);
            boolean mayRun = trusted || file.reads().tableName().isPresent();
            publish(token, () -> runsUnasked = isCheap() && mayRun);
            Optional<List<Column>> columns = cubes().rememberedColumns(file.reads());
            Dashboard last = file.on(columns.orElse(List.of()), ignored -> {});
            if (mayRun && columns.isPresent() && !last.tiles().isEmpty()) {
                showRemembered(token, last);
            }
            if (mayRun) {
                examine(token, file, progress);
            } else {
                publish(token, () -> waitWith(file));
            }
            return true;
        }));
    }

    private void waitWith(DashboardFile file) {
        unseen.set(Optional.of(file));
        toRead.set(List.of(Part.UNCHECKED));
    }

    private Object restart() {
        latest = new Object();
        scan.reset();
        exact.reset();
        madeExact = Optional.empty();
        return latest;
    }

    private void follow(Dashboard before, Dashboard now) {
        if (!before.subject().equals(now.subject())) {
            show(Optional.empty());
            checkAgain();
        } else if (!before.demand().equals(now.demand())) {
            if (isCheap()) {
                exact.reset();
                madeExact = Optional.empty();
            }
            boolean needsMore = isServed(before)
                    || !before.demand().views().equals(now.demand().views());
            if (isServed(now) && isCurrent()) {
                toRead.set(List.of());
            } else if (!scan.running().get() && !isServed(now) && needsMore) {
                checkAgain();
            }
        }
    }

    /** Whether the figures are of all the rows, as they were when that was last checked. */
    boolean isCurrent() {
        return freshness.get() == Freshness.CURRENT
                && analysis.get()
                        .filter(shown -> shown.cube().standing().isComplete())
                        .isPresent();
    }

    private Glance glance(Survey found, Progress progress) {
        Glance glance = glanced.orElseGet(() -> cubes().glance(found, progress));
        glanced = Optional.of(glance);
        return glance;
    }

    private boolean isServed(Dashboard wanted) {
        return analysis.get()
                .filter(shown -> shown.cube().serves(wanted.demand()))
                .isPresent();
    }

    /** Finds out, without a scan, whether the table has changed. */
    void checkAgain() {
        dashboard.get().filter(shown -> unseen.get().isEmpty()).ifPresent(shown -> {
            Object token = restart();
            boolean blank = analysis.get().isEmpty();
            check.start("Looking at " + shown.subject().name(), progress -> {
                if (blank && !shown.tiles().isEmpty()) {
                    showRemembered(token, shown);
                }
                examine(token, DashboardFile.of(shown), progress);
                return true;
            });
        });
    }

    private void showRemembered(Object token, Dashboard last) throws IOException {
        cubes().remembered(last.subject(), last.columns(), last.demand())
                .ifPresent(cube -> publish(token, cube, () -> {
                    adopt(dashboard.get().orElse(last));
                    freshness.set(Freshness.REMEMBERED);
                    show(Optional.of(new Analysis(cube)));
                }));
    }

    private void examine(Object token, DashboardFile file, Progress progress) throws IOException {
        glanced = Optional.empty();
        Survey found = cubes().surveyWhatIsLeft(file.reads(), progress);
        Dashboard wanted = resolve(
                token,
                file,
                found,
                file.tiles().isEmpty() && (isCheap() || found.isPlainTable())
                        ? Optional.of(glance(found, progress))
                        : Optional.empty());
        Optional<Cube> current = cubes().current(found, wanted.demand());
        if (current.isPresent()) {
            publish(token, current.get(), () -> showCurrent(current.get(), wanted));
            return;
        }
        List<Part> parts = cubes().toRead(found, wanted.demand());
        publish(token, () -> {
            String shown = analysis.get()
                    .map(kept -> kept.cube().standing())
                    .filter(Cube.Standing::isComplete)
                    .map(Cube.Standing::version)
                    .orElse("");
            freshness.set(
                    shown.isEmpty() || found.version().isEmpty()
                            ? Freshness.REMEMBERED
                            : shown.equals(found.version()) ? Freshness.CURRENT : Freshness.OUT_OF_DATE);
            toRead.set(parts);
            if (runsUnasked) {
                run(/* fresh= */ false);
            }
        });
    }

    /** The dashboard on the subject's present columns, which is proposed if it has no tiles. What the user has clicked meanwhile stays. */
    private Dashboard resolve(Object token, DashboardFile file, Survey found, Optional<Glance> glance) {
        List<String> problems = new ArrayList<>();
        Dashboard read = file.reading(found.subject()).on(found.columns(), problems::add);
        if (!found.subject().equals(file.reads())) {
            problems.add("Some of the chosen partitions no longer exist, so this is of "
                    + found.subject().describe() + ".");
        }
        Optional<Dashboard> proposed =
                glance.filter(first -> file.tiles().isEmpty()).map(first -> Proposal.of(found, first));
        Dashboard wanted = proposed.map(
                        first -> read.withTiles(first.tiles()).measuring(read.measure(), first.headlines()))
                .orElse(read);
        publish(token, () -> {
            survey.set(Optional.of(found));
            unseen.set(Optional.empty());
            if (!problems.isEmpty()) {
                leftOut.set(String.join(" ", problems));
            }
            Optional<Dashboard> same = dashboard
                    .get()
                    .filter(own -> own.columns().equals(found.columns())
                            && own.subject().equals(found.subject()));
            if (same.isEmpty()) {
                show(Optional.empty());
            }
            adopt(same.filter(own -> !own.tiles().isEmpty() && problems.isEmpty())
                    .orElse(wanted));
        });
        return wanted;
    }

    private void adopt(Dashboard next) {
        adopting = true;
        dashboard.set(Optional.of(next));
        adopting = false;
    }

    private void showCurrent(Cube cube, Dashboard answered) {
        freshness.set(Freshness.CURRENT);
        toRead.set(List.of());
        show(Optional.of(new Analysis(cube)));
        if (survey.get().filter(found -> !found.notes().generated()).isPresent()) {
            connection.reach(Milestone.EXPLORE);
        }
        if (dashboard
                .get()
                .filter(now -> !now.demand().equals(answered.demand()) && !isServed(now))
                .isPresent()) {
            checkAgain();
        }
    }

    /** @param fresh whether to read even what has not changed */
    void run(boolean fresh) {
        DashboardFile file =
                unseen.get().orElseGet(() -> DashboardFile.of(dashboard.get().orElseThrow()));
        Object token = restart();
        runsUnasked = isCheap();
        Optional<Cube> like = analysis.get().filter(shown -> !fresh).map(Analysis::cube);
        scan.start("Explore " + file.reads().name(), progress -> {
            Survey found = cubes().surveyWhatIsLeft(file.reads(), progress);
            Optional<Glance> glance = file.tiles().isEmpty()
                    ? Optional.of(glance(found, progress))
                    : glanced.filter(first ->
                            !fresh && found.columns().containsAll(first.first().columns()));
            Dashboard wanted = resolve(token, file, found, glance);
            Consumer<Cube> arriving = soFar -> publish(token, soFar, () -> {
                freshness.set(Freshness.CURRENT);
                show(Optional.of(new Analysis(soFar)));
            });
            Cube cube = cubes().scan(
                            found,
                            wanted.demand(),
                            new Cubes.Manner(fresh, like, glance, Optional.of(arriving)),
                            progress);
            publish(token, cube, () -> showCurrent(cube, wanted));
            return true;
        });
    }

    /** Where scans are cheap, an estimate is only shown until the exact figure is there. */
    void estimatesAreShown() {
        if (isCheap() && isCurrent() && !madeExact.equals(dashboard.get().map(Dashboard::demand))) {
            makeExact();
        }
    }

    /** One scan with the present filters. */
    void makeExact() {
        Dashboard wanted = dashboard.get().orElseThrow();
        Cube estimating = analysis.get().orElseThrow().cube();
        Object token = latest;
        madeExact = Optional.of(wanted.demand());
        exact.start("Make exact: " + wanted.subject().name(), progress -> {
            progress.sleep(isCheap() ? PAUSE_BEFORE_EXACT : Duration.ZERO);
            Survey found = cubes().survey(wanted.subject(), progress);
            // Exact figures of the new rows must not stand beside those of the old.
            if (!found.columns().equals(wanted.columns())
                    || (!found.version().isEmpty()
                            && !estimating.standing().version().isEmpty()
                            && !found.version().equals(estimating.standing().version()))) {
                publish(token, () -> {
                    freshness.set(Freshness.OUT_OF_DATE);
                    checkAgain();
                });
                return false;
            }
            Cube cube = cubes().forSelections()
                    .scan(
                            found,
                            wanted.demand().exactly(),
                            new Cubes.Manner(
                                    /* fresh= */ false,
                                    Optional.of(estimating),
                                    Optional.of(glance(found, progress)),
                                    Optional.empty()),
                            progress);
            publish(
                    token,
                    cube,
                    () -> analysis.get()
                            .ifPresentOrElse(shown -> show(Optional.of(shown.madeExactBy(cube))), () -> close(cube)));
            return true;
        });
    }

    private void publish(Object token, Runnable update) {
        scope.publish(() -> {
            if (token.equals(latest)) {
                update.run();
            }
        });
    }

    /** The cube is closed if it comes too late. */
    private void publish(Object token, Cube cube, Runnable update) {
        scope.publish(() -> (token.equals(latest) ? update : (Runnable) () -> close(cube)).run());
    }

    private void show(Optional<Analysis> next) {
        Function<Optional<Analysis>, List<Cube>> cubesOf = some -> some.stream()
                .flatMap(each -> Stream.concat(Stream.of(each.cube()), each.exact().stream()))
                .toList();
        List<Cube> old = cubesOf.apply(analysis.get());
        analysis.set(next);
        old.stream().filter(cube -> !cubesOf.apply(next).contains(cube)).forEach(this::close);
    }

    private void close(Cube cube) {
        scope.inBackground("Freeing counts", cube::close);
    }

    /** Why the figures in sight may not be those of the table as it is; empty if they are. */
    String caveat() {
        Optional<Cube.Standing> standing =
                analysis.get().map(shown -> shown.cube().standing());
        String age = standing.map(counts -> !counts.isComplete()
                        ? "Only " + counts.parts() + " of " + counts.allParts() + " partitions are counted"
                                + (scan.running().get() ? " so far." : ".")
                        : switch (freshness.get()) {
                            case CURRENT -> "";
                            case OUT_OF_DATE -> "These figures are out of date: the table has changed since.";
                            case REMEMBERED -> "These figures are remembered, and the rows may have changed since.";
                        })
                .orElse("");
        return (age + " " + survey.get().map(found -> found.notes().caveat()).orElse("")).strip();
    }

    /** What Run will do, in words; empty if it is not needed. */
    String plan() {
        List<Part> parts = toRead.get();
        if (unseen.get().isPresent()) {
            return "This dashboard runs a query that it brings with it. Read the query, and press Run if you trust it.";
        }
        return survey.get()
                .filter(found -> !parts.isEmpty())
                .map(found -> {
                    long partitions = parts.stream()
                            .mapToLong(part -> part.partitions().isEmpty()
                                    ? found.partitions().size()
                                    : part.partitions().size())
                            .sum();
                    long bytes = parts.stream().mapToLong(Part::bytes).sum();
                    String which = partitions == 0
                            ? ""
                            : (partitions == found.partitions().size()
                                            ? "all " + Quantities.count(partitions, "partition")
                                            : partitions + " of "
                                                    + Quantities.count(
                                                            found.partitions().size(), "partition"))
                                    + " of ";
                    return "Run reads " + which + found.subject().name()
                            + (bytes > 0 ? " (" + Quantities.bytes(bytes) + ")" : "") + " on " + connection.title()
                            + (found.isPlainTable()
                                    ? " once."
                                    : ": its first rows to choose the tiles, and then all of them once.")
                            + " Clicks then need no scan.";
                })
                .orElse("");
    }
}
