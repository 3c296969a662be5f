package forager.ui.steps;

import forager.core.data.Result;
import forager.core.home.Home;
import forager.core.job.Consent;
import forager.core.job.Quantities;
import forager.core.job.Work;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.Table;
import forager.feature.pack.Fragments;
import forager.feature.steps.Recipes;
import forager.feature.steps.Step;
import forager.feature.steps.StepPlan;
import forager.feature.steps.StepRunner;
import forager.present.results.ResultStore;
import forager.tables.DefaultNames;
import forager.ui.common.AsyncState;
import forager.ui.common.CoalescingWorker;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import forager.ui.export.Exportable;
import forager.ui.result.ResultFetcher;
import forager.ui.result.StatementResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Only the table's first rows are read until the user asks for all. The steps are stored as they change. */
public final class StepsViewModel {
    private static final int ROW_LIMIT = 1_000_000;

    /** @param firstRows empty for a cluster's view, until the user asks */
    record Opened(StepRunner runner, Optional<Result> firstRows, List<Recipes.Recipe> recipes) {}

    final TableName table;
    final AsyncState<Opened> opened;
    final ObservableList<Step> steps = FXCollections.observableArrayList();
    final ObjectProperty<Optional<StepPlan>> plan = new SimpleObjectProperty<>(Optional.empty());
    final AsyncState<StepRunner.Preview> preview;
    final AsyncState<Boolean> run;
    /** The outcome for all the rows, for as long as the steps stay as they are. */
    final ObjectProperty<Optional<StatementResult>> result = new SimpleObjectProperty<>(Optional.empty());

    final AsyncState<String> write;

    final ObservableList<Recipes.Recipe> saved = FXCollections.observableArrayList();

    private final CoalescingWorker<List<Step>> storing;
    /** Owns the outcome for all the rows, until the steps change. */
    private Scope resultScope;

    private final Scope scope;
    private final ConnectionContext connection;
    private final Consent consent;
    private final Home home;
    private final Recipes recipes;
    private final Supplier<Fragments> fragments;

    public StepsViewModel(
            Scope scope,
            ConnectionContext connection,
            Consent consent,
            Home home,
            Recipes recipes,
            Supplier<Fragments> fragments,
            TableName table) {
        this.scope = scope;
        this.connection = connection;
        this.consent = consent;
        this.home = home;
        this.recipes = recipes;
        this.fragments = fragments;

        this.table = table;
        this.opened = scope.state(JobKind.MINOR);
        this.preview = scope.state(JobKind.MINOR);
        this.run = scope.state(JobKind.MAJOR);
        this.write = scope.state(JobKind.LASTING);
        this.resultScope = scope.child();
        this.storing = new CoalescingWorker<>(
                scope, "Storing the steps", now -> recipes.save(new Recipes.Recipe(table.toString(), "", now)));
        opened.whenDone(found -> {
            showSaved(found.recipes());
            found.recipes().stream()
                    .filter(recipe -> recipe.name().isEmpty() && plan.get().isEmpty())
                    .forEach(draft -> steps.setAll(draft.steps()));
            compile();
        });
        steps.subscribe(() -> {
            storing.offer(List.copyOf(steps));
            compile();
        });
        write.whenDone(said -> connection.tablesChanged());
        open(found -> connection.can(Capability.CHEAP_SCANS) || found.kind() != Table.Kind.VIEW);
    }

    /** For a view on a cluster, whose first rows are not read until the user asks. */
    void readFirstRows() {
        open(found -> true);
    }

    private void open(Predicate<Table> readsFirstRows) {
        opened.start("Reading the first rows of " + table, connection.inSession(session -> {
            Table found = session.catalog().get(table);
            Optional<Result> firstRows = readsFirstRows.test(found)
                    ? Optional.of(found.firstRows(session, Optional.empty(), StepRunner.PREVIEWED_ROWS))
                    : Optional.empty();
            return new Opened(new StepRunner(found, fragments.get()), firstRows, recipes.of(table));
        }));
    }

    private void compile() {
        forgetResult();
        opened.value().ifPresent(found -> {
            List<Step> now = List.copyOf(steps);
            plan.set(Optional.of(found.runner().plan(now, connection.warehouse().dialect())));
            if (found.firstRows().isPresent()) {
                Result rows = found.firstRows().get();
                preview.start("Previewing the steps", progress -> found.runner().preview(now, rows, home, progress));
            }
        });
    }

    private void forgetResult() {
        run.reset();
        result.set(Optional.empty());
        resultScope = resultScope.renew();
    }

    /** @param index of the step that it replaces, or the number of steps to add it */
    void put(int index, Step step) {
        if (index < steps.size()) {
            steps.set(index, step);
        } else {
            steps.add(step);
        }
    }

    void move(int index, int by) {
        List<Step> moved = new ArrayList<>(steps);
        Collections.swap(moved, index, index + by);
        steps.setAll(moved);
    }

    private StepRunner runner() {
        return opened.value().orElseThrow().runner();
    }

    void runAll() {
        forgetResult();
        Scope owner = resultScope;
        StepRunner runner = runner();
        List<Step> now = List.copyOf(steps);
        run.start(
                "Steps on " + table,
                connection.inSession(
                        session -> runner.over(session, now, outcome -> fetch(session, outcome.query(), owner))));
    }

    private boolean fetch(Session session, String query, Scope owner) {
        Function<ResultStore, StatementResult> resultFor = store -> StatementResult.of(query, table.database(), store);
        ResultFetcher fetcher = new ResultFetcher(scope, home, ROW_LIMIT, resultFor, started -> {
            started.releaseWith(owner, scope);
            if (!owner.isClosed()) {
                result.set(Optional.of(started));
            }
        });
        return fetcher.run(session, query).isPresent();
    }

    /** Every row of the outcome: those that have been fetched, if they are all; or else from the warehouse. */
    Exportable exportable() {
        StepRunner runner = runner();
        List<Step> now = List.copyOf(steps);
        Optional<ResultStore> whole = result.get()
                .filter(each -> !each.fetching().get() && !each.store().isCutOff())
                .map(StatementResult::store);
        return Exportable.rows(table.sibling(table.table() + "_steps"), Optional.of(table), progress -> {
            if (whole.isPresent()) {
                return whole.get().source(whole.get().columns(), progress);
            }
            return sink -> {
                try (Session session = connection.warehouse().open(progress)) {
                    runner.over(session, now, outcome -> {
                        session.run(outcome.query(), sink);
                        return true;
                    });
                }
            };
        });
    }

    TableName defaultTarget() {
        return DefaultNames.on(connection.warehouse(), table.sibling(table.table() + "_clean"));
    }

    /** @param partition a column; empty for none */
    void write(String target, String partition) {
        Optional<String> partitionBy = partition.isEmpty() ? Optional.empty() : Optional.of(partition);
        StepRunner runner = runner();
        List<Step> now = List.copyOf(steps);
        write.start("Write " + target, progress -> {
            long rows =
                    runner.write(connection.warehouse(), now, TableName.parse(target), partitionBy, consent, progress);
            return "Wrote " + Quantities.count(rows, "row") + " to " + target + ".";
        });
    }

    /** With no steps, this deletes what has that name. */
    void save(String name, List<Step> kept) {
        Predicate<Recipes.Recipe> replaced =
                other -> other.name().equals(name) && !other.steps().equals(kept);
        Work<List<Recipes.Recipe>> saving = progress -> {
            if (!kept.isEmpty() && recipes.of(table).stream().anyMatch(replaced)) {
                consent.require("Other steps are saved as " + name + ".");
            }
            recipes.save(new Recipes.Recipe(table.toString(), name, kept));
            return recipes.of(table);
        };
        scope.runMinor("Saving the steps", saving, this::showSaved);
    }

    /** The one with no name is the draft. */
    private void showSaved(List<Recipes.Recipe> all) {
        saved.setAll(all.stream().filter(recipe -> !recipe.name().isEmpty()).toList());
    }

    /** The values that a column has in the first rows, at one step. */
    void firstValues(int index, String column, Consumer<List<String>> then) {
        List<Step> upTo = Stream.concat(steps.stream().limit(index), Stream.of(new Step.Distinct(List.of(column))))
                .toList();
        opened.value().flatMap(Opened::firstRows).ifPresent(rows -> {
            StepRunner runner = runner();
            Work<List<String>> listing = progress -> {
                List<String> values =
                        runner.preview(upTo, rows, home, progress).rows().firstColumn();
                return values.stream()
                        .filter(value -> !value.isEmpty())
                        .limit(50)
                        .toList();
            };
            scope.runMinor("Listing the values of " + column, listing, then);
        });
    }
}
