package forager.ui.steps;

import forager.core.data.Result;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Table;
import forager.feature.steps.Recipes;
import forager.feature.steps.Step;
import forager.feature.steps.StepPlan;
import forager.feature.steps.StepRunner;
import forager.present.results.ResultStore;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.CoalescingWorker;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Navigator;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import forager.ui.result.ResultFetcher;
import forager.ui.result.StatementResult;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Only the table's first rows are read until the user asks for all. The steps are stored as they change. */
public final class StepsViewModel {
    private static final int ROW_LIMIT = 1_000_000;

    /** @param firstRows empty for a cluster's view, until the user asks */
    record Opened(StepRunner runner, Optional<Result> firstRows, List<Recipes.Recipe> recipes) {}

    final ConnectionContext site;
    final TableName table;
    final AsyncState<Opened> opened;
    final ObservableList<Step> steps = FXCollections.observableArrayList();
    final ObjectProperty<Optional<StepPlan>> plan = new SimpleObjectProperty<>(Optional.empty());
    final AsyncState<StepRunner.Preview> preview;
    final AsyncState<Boolean> run;
    /** The outcome for all the rows, for as long as the steps stay as they are. */
    final ObjectProperty<Optional<StatementResult>> answer = new SimpleObjectProperty<>(Optional.empty());

    final AsyncState<String> write;
    final ExportViewModel export;
    final ObservableList<Recipes.Recipe> saved = FXCollections.observableArrayList();

    private final AppContext app;
    private final CoalescingWorker<List<Step>> storing;
    private final List<StatementResult> stale = new ArrayList<>();
    private Object currentRun = new Object();

    public StepsViewModel(ConnectionContext site, TableName table, Navigator navigator) {
        this.site = site;
        this.app = site.app();
        this.table = table;
        this.opened = AsyncState.minor(app.jobs());
        this.preview = AsyncState.minor(app.jobs());
        this.run = AsyncState.major(app.jobs());
        this.write = AsyncState.major(app.jobs());
        this.export = new ExportViewModel(app, navigator::localTablesChanged);
        this.storing = new CoalescingWorker<>(
                app,
                "Storing the steps",
                (now, progress) -> app.workbench().recipes().save(new Recipes.Recipe(table.toString(), "", now)));
        opened.whenDone(found -> {
            saved.setAll(found.recipes().stream()
                    .filter(recipe -> !recipe.name().isEmpty())
                    .toList());
            found.recipes().stream()
                    .filter(recipe -> recipe.name().isEmpty() && plan.get().isEmpty())
                    .forEach(draft -> steps.setAll(draft.steps()));
            compile();
        });
        steps.subscribe(() -> {
            storing.offer(List.copyOf(steps));
            compile();
        });
        write.whenDone(said -> site.tablesChanged());
        export.job().running().subscribe((before, now) -> releaseStale());
        open(false);
    }

    void open(boolean evenAView) {
        opened.start("Reading the first rows of " + table, site.inSession(session -> {
            Table found = session.catalog().get(table);
            return new Opened(
                    new StepRunner(found, app.workbench().packs().commonFragments()),
                    evenAView || site.isLocal() || found.kind() != Table.Kind.VIEW
                            ? Optional.of(found.firstRows(session, Optional.empty(), StepRunner.PREVIEWED_ROWS))
                            : Optional.empty(),
                    app.workbench().recipes().of(table));
        }));
    }

    private void compile() {
        forgetAnswer();
        opened.value().ifPresent(found -> {
            List<Step> now = List.copyOf(steps);
            plan.set(Optional.of(found.runner().plan(now, site.warehouse().dialect())));
            found.firstRows()
                    .ifPresent(rows -> preview.start(
                            "Previewing the steps",
                            progress -> found.runner()
                                    .preview(now, rows, app.workbench().home(), progress)));
        });
    }

    void forgetAnswer() {
        currentRun = new Object();
        run.show(new AsyncState.Idle<>());
        answer.get().ifPresent(stale::add);
        answer.set(Optional.empty());
        releaseStale();
    }

    /** An export may still be reading one. */
    private void releaseStale() {
        if (!export.job().running().get() && !stale.isEmpty()) {
            StatementResult.release(app, List.copyOf(stale));
            stale.clear();
        }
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
        forgetAnswer();
        Object thisRun = currentRun;
        StepRunner runner = runner();
        List<Step> now = List.copyOf(steps);
        run.start(
                "Steps on " + table,
                site.inSession(session -> runner.over(session, now, outcome -> {
                    Function<ResultStore, StatementResult> answerFor = store -> new StatementResult(
                            "", outcome.query(), table.database(), true, store, new SimpleBooleanProperty(true));
                    return new ResultFetcher(app, ROW_LIMIT, answerFor, started -> arrive(thisRun, started))
                            .run(session, outcome.query())
                            .isPresent();
                })));
    }

    private void arrive(Object ofRun, StatementResult started) {
        if (ofRun.equals(currentRun)) {
            answer.set(Optional.of(started));
        } else {
            stale.add(started);
            releaseStale();
        }
    }

    /** Every row of the outcome: those that have been fetched, if they are all; or else from the warehouse. */
    Exportable exportable() {
        StepRunner runner = runner();
        List<Step> now = List.copyOf(steps);
        Optional<ResultStore> whole = answer.get()
                .filter(each -> !each.fetching().get() && !each.store().isCutOff())
                .map(StatementResult::store);
        return Exportable.rows(
                site,
                table.sibling(table.table() + "_steps"),
                Optional.of(table),
                progress -> whole.map(store -> store.source(store.columns(), progress))
                        .orElse(sink -> site.inSession(session -> runner.over(session, now, outcome -> {
                                    session.run(outcome.query(), sink);
                                    return true;
                                }))
                                .run(progress)));
    }

    void write(String target, Optional<String> partitionBy) {
        StepRunner runner = runner();
        List<Step> now = List.copyOf(steps);
        write.start(
                "Write " + target,
                progress -> "Wrote "
                        + Quantities.count(
                                runner.write(
                                        site.warehouse(),
                                        now,
                                        TableName.parse(target),
                                        partitionBy,
                                        app.dialogs().consent(),
                                        progress),
                                "row")
                        + " to " + target + ".");
    }

    /** With no steps, this deletes what has that name. */
    void save(String name, List<Step> kept) {
        Recipes recipes = app.workbench().recipes();
        app.runMinor(
                "Saving the steps",
                progress -> {
                    if (!kept.isEmpty()
                            && recipes.of(table).stream()
                                    .anyMatch(other -> other.name().equals(name)
                                            && !other.steps().equals(kept))) {
                        app.dialogs().consent().require("Other steps are saved as " + name + ".");
                    }
                    recipes.save(new Recipes.Recipe(table.toString(), name, kept));
                    return recipes.of(table).stream()
                            .filter(recipe -> !recipe.name().isEmpty())
                            .toList();
                },
                saved::setAll);
    }

    /** The values that a column has in the first rows, at one step. */
    void firstValues(int index, String column, Consumer<List<String>> then) {
        List<Step> upTo = Stream.concat(steps.stream().limit(index), Stream.of(new Step.Distinct(List.of(column))))
                .toList();
        opened.value()
                .ifPresent(found -> found.firstRows()
                        .ifPresent(rows -> app.runMinor(
                                "Listing the values of " + column,
                                progress -> found
                                        .runner()
                                        .preview(upTo, rows, app.workbench().home(), progress)
                                        .rows()
                                        .firstColumn()
                                        .stream()
                                        .filter(value -> !value.isEmpty())
                                        .limit(50)
                                        .toList(),
                                then)));
    }
}
