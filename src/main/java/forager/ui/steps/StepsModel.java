package forager.ui.steps;

import forager.job.Quantities;
import forager.results.ResultStore;
import forager.script.TableName;
import forager.steps.Plan;
import forager.steps.Recipes;
import forager.steps.Step;
import forager.steps.StepRunner;
import forager.ui.answer.Answer;
import forager.ui.answer.Fetching;
import forager.ui.common.Desk;
import forager.ui.common.Latest;
import forager.ui.common.Request;
import forager.ui.common.Screens;
import forager.ui.common.Site;
import forager.ui.export.ExportModel;
import forager.ui.export.Exportable;
import forager.warehouse.Result;
import forager.warehouse.Table;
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
public final class StepsModel {
    private static final int ROW_LIMIT = 1_000_000;

    /** @param firstRows empty for a cluster's view, until the user asks */
    record Opened(StepRunner runner, Optional<Result> firstRows, List<Recipes.Recipe> recipes) {}

    final Site site;
    final TableName table;
    final Request<Opened> opened;
    final ObservableList<Step> steps = FXCollections.observableArrayList();
    final ObjectProperty<Optional<Plan>> plan = new SimpleObjectProperty<>(Optional.empty());
    final Request<StepRunner.Preview> preview;
    final Request<Boolean> run;
    /** The outcome for all the rows, for as long as the steps stay as they are. */
    final ObjectProperty<Optional<Answer>> answer = new SimpleObjectProperty<>(Optional.empty());

    final Request<String> write;
    final ExportModel export;
    final ObservableList<Recipes.Recipe> saved = FXCollections.observableArrayList();

    private final Desk desk;
    private final Latest<List<Step>> storing;
    private final List<Answer> stale = new ArrayList<>();
    private Object currentRun = new Object();

    public StepsModel(Site site, TableName table, Screens screens) {
        this.site = site;
        this.desk = site.desk();
        this.table = table;
        this.opened = Request.minor(desk.jobs());
        this.preview = Request.minor(desk.jobs());
        this.run = Request.major(desk.jobs());
        this.write = Request.major(desk.jobs());
        this.export = new ExportModel(desk, screens::localTablesChanged);
        this.storing = new Latest<>(
                desk,
                "Storing the steps",
                (now, progress) -> desk.workbench().recipes().save(new Recipes.Recipe(table.toString(), "", now)));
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
                    new StepRunner(found, desk.workbench().packs().commonFragments()),
                    evenAView || site.isLocal() || found.kind() != Table.Kind.VIEW
                            ? Optional.of(found.firstRows(session, Optional.empty(), StepRunner.PREVIEWED_ROWS))
                            : Optional.empty(),
                    desk.workbench().recipes().of(table));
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
                                    .preview(now, rows, desk.workbench().home(), progress)));
        });
    }

    void forgetAnswer() {
        currentRun = new Object();
        run.show(new Request.Idle<>());
        answer.get().ifPresent(stale::add);
        answer.set(Optional.empty());
        releaseStale();
    }

    /** An export may still be reading one. */
    private void releaseStale() {
        if (!export.job().running().get() && !stale.isEmpty()) {
            Answer.release(desk, List.copyOf(stale));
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
                    Function<ResultStore, Answer> answerFor = store -> new Answer(
                            "", outcome.query(), table.database(), true, store, new SimpleBooleanProperty(true));
                    return new Fetching(desk, ROW_LIMIT, answerFor, started -> arrive(thisRun, started))
                            .run(session, outcome.query())
                            .isPresent();
                })));
    }

    private void arrive(Object ofRun, Answer started) {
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
                .map(Answer::store);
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
                                        desk.questions().consent(),
                                        progress),
                                "row")
                        + " to " + target + ".");
    }

    /** With no steps, this deletes what has that name. */
    void save(String name, List<Step> kept) {
        Recipes recipes = desk.workbench().recipes();
        desk.runMinor(
                "Saving the steps",
                progress -> {
                    if (!kept.isEmpty()
                            && recipes.of(table).stream()
                                    .anyMatch(other -> other.name().equals(name)
                                            && !other.steps().equals(kept))) {
                        desk.questions().consent().require("Other steps are saved as " + name + ".");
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
                        .ifPresent(rows -> desk.runMinor(
                                "Listing the values of " + column,
                                progress -> found
                                        .runner()
                                        .preview(upTo, rows, desk.workbench().home(), progress)
                                        .rows()
                                        .firstColumn()
                                        .stream()
                                        .filter(value -> !value.isEmpty())
                                        .limit(50)
                                        .toList(),
                                then)));
    }
}
