package forager.ui.dashboard;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.feature.cube.Axis;
import forager.feature.cube.Measure;
import forager.feature.cube.Subject;
import forager.feature.cube.Survey;
import forager.feature.dashboard.Analysis;
import forager.feature.dashboard.Chip;
import forager.feature.dashboard.Dashboard;
import forager.feature.dashboard.DashboardFile;
import forager.feature.dashboard.DashboardReport;
import forager.feature.dashboard.DashboardStore;
import forager.feature.dashboard.DashboardTile;
import forager.feature.dashboard.Groups;
import forager.feature.dashboard.Picking;
import forager.feature.dashboard.PivotTable;
import forager.feature.dashboard.TileAnswer;
import forager.present.export.Export;
import forager.present.export.FileFormat;
import forager.ui.common.CoalescingWorker;
import forager.ui.common.DialogService;
import forager.ui.common.Scope;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** What the user does to a dashboard, and the answers that follow. */
public final class DashboardViewModel {
    private static final int UNDO_STEPS = 100;
    private static final int MAX_HEADLINES = 6;

    enum Page {
        CHARTS,
        PIVOT,
        ROWS
    }

    /** @param problem why it has no value */
    record Attempt<T>(Optional<T> value, String problem) {
        static <T> Attempt<T> none(String why) {
            return new Attempt<>(Optional.empty(), why);
        }
    }

    /** @param tiles one for each of the dashboard's */
    record Answers(
            Dashboard dashboard,
            List<Analysis.HeadlineFigure> headlines,
            List<Attempt<TileAnswer>> tiles,
            Attempt<PivotTable> pivot) {
        boolean estimated() {
            return headlines.stream().anyMatch(Analysis.HeadlineFigure::estimated)
                    || tiles.stream()
                            .anyMatch(tile ->
                                    tile.value.filter(TileAnswer::estimated).isPresent())
                    || pivot.value.filter(PivotTable::estimated).isPresent();
        }
    }

    private record Asked(Dashboard dashboard, Optional<Analysis> analysis, Map<String, String> searches, Page page) {}

    final CountsViewModel counts;
    final ObjectProperty<Page> page = new SimpleObjectProperty<>(Page.CHARTS);
    final ObjectProperty<Optional<Answers>> answers = new SimpleObjectProperty<>(Optional.empty());
    final StringProperty typedFilter = new SimpleStringProperty("");
    final StringProperty problem = new SimpleStringProperty("");
    /** What was last saved or deleted. */
    final StringProperty done = new SimpleStringProperty("");

    final ObservableList<Dashboard> undone = FXCollections.observableArrayList();
    final ObservableList<Dashboard> earlier = FXCollections.observableArrayList();
    /** Whether it is a table's own page, and not a tab by itself. */
    final boolean inTableTab;

    private final Scope scope;
    private final DialogService dialogs;
    private final DashboardStore store;
    private final Map<String, String> searches = new HashMap<>();
    private final CoalescingWorker<Asked> answering;
    private Path savedAs;
    private Runnable awaitingSurvey = () -> {};

    /** @param table the one in whose tab it is, for which the file need not exist */
    public DashboardViewModel(
            Scope scope,
            DialogService dialogs,
            CountsViewModel counts,
            DashboardStore store,
            Path file,
            Optional<Subject> table) {
        this.scope = scope;
        this.dialogs = dialogs;
        this.counts = counts;
        this.store = store;
        this.savedAs = file;
        this.inTableTab = table.isPresent();
        this.answering = new CoalescingWorker<>(scope, "Calculating the tiles", this::answer);
        var keeping = new CoalescingWorker<Dashboard>(
                scope, "Storing the dashboard", shown -> store.keepWorking(file, DashboardFile.of(shown)));
        counts.dashboard.subscribe((before, now) -> {
            now.filter(shown -> store.isWorkingFile(file)).ifPresent(keeping::offer);
            ask();
        });
        counts.analysis.subscribe((before, now) -> ask());
        page.subscribe((before, now) -> ask());
        counts.check.whenDone(done -> {
            Runnable action = awaitingSurvey;
            awaitingSurvey = () -> {};
            whenOpen(action);
        });
        typedFilter.subscribe((before, now) -> problem.set(""));
        counts.open(
                progress -> table.isPresent() ? lastOrNew(file, table.get()) : DashboardFile.read(file),
                store.isOwn(file));
    }

    /** A table always opens, whatever has become of its last dashboard. */
    private static DashboardFile lastOrNew(Path file, Subject table) {
        try {
            return DashboardFile.read(file);
        } catch (IOException | Failure none) {
            return DashboardFile.of(Dashboard.empty(table, List.of()));
        }
    }

    Dashboard dashboard() {
        return counts.dashboard.get().orElseThrow();
    }

    private void ask() {
        counts.dashboard
                .get()
                .filter(shown -> !scope.isClosed())
                .ifPresent(shown ->
                        answering.offer(new Asked(shown, counts.analysis.get(), Map.copyOf(searches), page.get())));
    }

    private void answer(Asked asked) {
        Dashboard shown = asked.dashboard;
        try {
            String waiting = asked.analysis.isEmpty() ? "Not read yet" : "This needs another scan.";
            List<Attempt<TileAnswer>> tiles = shown.tiles().stream()
                    .map(tile -> attempt(
                            asked.analysis.filter(
                                    analysis -> asked.page == Page.CHARTS && analysis.canShow(shown, tile)),
                            analysis -> analysis.tile(shown, tile, asked.searches.getOrDefault(tile.key(), "")),
                            asked.page == Page.CHARTS ? waiting : ""))
                    .toList();
            Attempt<PivotTable> pivot = attempt(
                    asked.analysis.filter(analysis -> asked.page == Page.PIVOT && analysis.canPivot(shown)),
                    analysis -> analysis.pivot(shown),
                    waiting);
            Answers found = new Answers(
                    shown,
                    asked.analysis.map(analysis -> analysis.headlines(shown)).orElse(List.of()),
                    tiles,
                    pivot);
            scope.publish(() -> {
                if (counts.analysis.get().equals(asked.analysis)) {
                    answers.set(Optional.of(found));
                    if (found.estimated() && shown.equals(dashboard())) {
                        counts.estimatesAreShown();
                    }
                }
            });
        } catch (CancellationException replaced) {
            // The cube has been closed, and its successor is asked next.
        }
    }

    private static <T> Attempt<T> attempt(
            Optional<Analysis> analysis, Function<Analysis, T> question, String otherwise) {
        try {
            return new Attempt<>(analysis.map(question), otherwise);
        } catch (CancellationException replaced) {
            throw replaced;
        } catch (RuntimeException e) {
            return Attempt.none(Failure.from(e).getMessage());
        }
    }

    /** Any change can be undone. */
    void change(UnaryOperator<Dashboard> change) {
        Dashboard before = dashboard();
        Dashboard after = change.apply(before);
        if (!after.equals(before)) {
            earlier.add(before);
            earlier.remove(0, Math.max(0, earlier.size() - UNDO_STEPS));
            undone.clear();
            done.set("");
            counts.dashboard.set(Optional.of(after));
        }
    }

    void undo() {
        step(earlier, undone);
    }

    void redo() {
        step(undone, earlier);
    }

    private void step(List<Dashboard> from, List<Dashboard> to) {
        from.removeIf(old -> !old.columns().equals(dashboard().columns()));
        if (!from.isEmpty()) {
            to.add(dashboard());
            counts.dashboard.set(Optional.of(from.remove(from.size() - 1)));
        }
    }

    void pick(TileAnswer answer, int from, int to, Picking picking) {
        Filter picked = answer.picker().apply(from, to);
        Optional<Chip> old = dashboard().chipOf(answer.tile());
        change(shown -> shown.replacing(
                old,
                Chip.after(
                        old,
                        answer.tile().key(),
                        picked,
                        picking,
                        answer.drills() && from == to && !(picked instanceof Filter.IsNull))));
    }

    /** @param change gives nothing to remove the chip */
    void changeChip(Chip chip, Function<Chip, Optional<Chip>> change) {
        change(shown -> shown.replacing(Optional.of(chip), change.apply(chip)));
    }

    /** It becomes a chip if the kept counts can answer it. Otherwise the next scan applies it. */
    void applyTypedFilter() {
        try {
            Filter filter = Filter.parse(typedFilter.get(), dashboard().columns());
            if (!filter.equals(Filter.all())) {
                Dashboard withChip = dashboard().replacing(Optional.empty(), Optional.of(Chip.typed(filter)));
                boolean answerable = counts.analysis
                        .get()
                        .filter(analysis -> analysis.cube().serves(withChip.demand()))
                        .isPresent();
                change(shown -> answerable
                        ? withChip
                        : shown.of(shown.subject()
                                .filtered(Filter.parse(shown.subject().where(), shown.columns())
                                        .and(filter)
                                        .text())));
            }
            typedFilter.set("");
        } catch (BadRequest e) {
            problem.set(e.getMessage());
        }
    }

    void search(DashboardTile tile, String text) {
        searches.put(tile.key(), text);
        ask();
    }

    /** It becomes a headline too, while there is room. */
    void useMeasure(Measure measure) {
        change(shown -> shown.measuring(
                measure,
                Stream.concat(shown.headlines().stream(), Stream.of(measure))
                        .distinct()
                        .limit(Math.max(MAX_HEADLINES, shown.headlines().size()))
                        .toList()));
    }

    /** Those that need no new scan, as a rule. */
    List<Measure> likelyMeasures() {
        Dashboard shown = dashboard();
        Stream<Measure> ofNumbers = shown.demand().likely().stream()
                .flatMap(mean ->
                        Stream.of(Measure.of(Measure.Kind.SUM, mean.columns().get(0)), mean));
        return Stream.of(Stream.of(Measure.COUNT), ofNumbers, shown.headlines().stream(), Stream.of(shown.measure()))
                .flatMap(Function.identity())
                .distinct()
                .toList();
    }

    void changeTiles(Consumer<List<DashboardTile>> change) {
        change(shown -> {
            List<DashboardTile> tiles = new ArrayList<>(shown.tiles());
            change.accept(tiles);
            return shown.withTiles(tiles);
        });
    }

    void moveTile(int from, int to) {
        changeTiles(tiles -> tiles.add(Math.max(0, Math.min(tiles.size() - 1, to)), tiles.remove(from)));
    }

    /** Runs a change as soon as the subject's present columns are known. */
    void whenOpen(Runnable action) {
        if (counts.dashboard.get().isPresent() && !counts.check.running().get()) {
            action.run();
        } else {
            awaitingSurvey = action;
        }
    }

    void showOnly(Partition partition) {
        change(shown -> shown.of(shown.subject().in(List.of(partition.toString()))));
    }

    /** Puts the column's tile first, and adds one if it has none. */
    void showColumn(String name) {
        page.set(Page.CHARTS);
        try {
            Column.find(dashboard().columns(), name)
                    .filter(DashboardTile::isShowable)
                    .ifPresent(column -> changeTiles(tiles -> {
                        DashboardTile own = tiles.stream()
                                .filter(tile -> tile.column().equals(column))
                                .findFirst()
                                .orElseGet(() -> DashboardTile.of(Axis.natural(Field.of(column))));
                        tiles.remove(own);
                        tiles.add(0, own);
                    }));
        } catch (BadRequest tooMany) {
            problem.set(tooMany.getMessage());
        }
    }

    /** Has a dashboard proposed anew. */
    void startAgain() {
        change(shown ->
                Dashboard.empty(shown.subject().filtered(""), shown.columns()).named(shown.title(), shown.notes()));
        counts.checkAgain();
    }

    /** For the list of groups to compare. */
    void withGroupsOf(DashboardTile tile, Consumer<Map<String, Filter>> action) {
        Dashboard shown = dashboard();
        counts.analysis
                .get()
                .ifPresent(analysis -> scope.runMinor(
                        "Listing " + tile.heading(),
                        progress -> analysis.canShow(shown, tile) ? analysis.groupsOf(tile) : Map.<String, Filter>of(),
                        action));
    }

    /** A selection on the tile that the groups come from would leave one of them empty, so it goes. */
    void compare(Groups groups, Optional<DashboardTile> from) {
        change(shown -> shown.withChips(shown.chips().stream()
                        .filter(chip -> !groups.both().contains(chip.rows())
                                && from.filter(tile -> tile.key().equals(chip.tile()))
                                        .isEmpty())
                        .toList())
                .comparing(Optional.of(groups)));
    }

    void save(String title, String notes, Runnable whenSaved) {
        change(shown -> shown.named(title.strip(), notes.strip()));
        DashboardFile file = DashboardFile.of(dashboard());
        Path from = savedAs;
        scope.runMinor("Save " + title, progress -> store.save(file, from, dialogs.consent()), saved -> {
            savedAs = saved;
            done.set("Saved as " + file.title() + ". It is under Saved.");
            whenSaved.run();
        });
    }

    void saveForAColleague() {
        saveFile(DashboardStore.EXTENSION, DashboardFile.of(dashboard())::write);
    }

    void savePivot() {
        Result rows = answers.get().orElseThrow().pivot().value().orElseThrow().rows();
        saveFile(
                FileFormat.XLSX.extension(),
                file -> new Export(store.home()).toFile(rows::sendTo, file, new Progress()));
    }

    /** For a colleague's dashboard whose table has another name here. */
    void readAnotherTable(String typed) {
        try {
            Subject table = Subject.of(TableName.parse(typed));
            Optional<DashboardFile> shown = counts.dashboard.get().map(DashboardFile::of);
            Path file = savedAs;
            earlier.clear();
            counts.open(
                    progress -> {
                        DashboardFile tiles = shown.isPresent() ? shown.get() : DashboardFile.read(file);
                        return tiles.reading(table.filtered(tiles.reads().where()));
                    },
                    /* trusted= */ true);
        } catch (BadRequest e) {
            problem.set(e.getMessage());
        }
    }

    void saveReport(String extension) {
        Dashboard shown = dashboard();
        Optional<Survey> survey = counts.survey.get();
        Function<TileAnswer, String> sql = answer ->
                survey.map(found -> answer.sql(shown, counts.cubes(), found)).orElse("");
        DashboardReport report = new DashboardReport(
                shown, counts.analysis.get().orElseThrow(), counts.connectionTitle(), counts.caveat(), sql);
        saveFile(extension, extension.equals("png") ? report::savePicture : report::savePage);
    }

    private void saveFile(String extension, CoalescingWorker.Action<Path> writer) {
        dialogs.fileToSave(dashboard().heading().replaceAll("[^\\p{L}\\p{N} _-]+", "-"), extension)
                .ifPresent(file -> scope.inBackground(
                        "Save " + file.getFileName(), () -> writer.on(file), () -> done.set("Saved " + file)));
    }

    void forgetCounts() {
        scope.runMinor(
                "Measuring the kept counts",
                progress -> counts.cubes().cache().bytes(),
                bytes -> dialogs.confirm(
                        "Delete the kept counts?",
                        "They take " + Quantities.bytes(bytes)
                                + " on this computer, for all connections. Dashboards stay, and each table is read again when it is next explored.",
                        "Delete",
                        () -> scope.inBackground(
                                "Deleting the kept counts",
                                () -> counts.cubes().cache().clear(),
                                () -> done.set("The kept counts are deleted."))));
    }
}
