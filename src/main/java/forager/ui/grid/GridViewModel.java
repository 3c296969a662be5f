package forager.ui.grid;

import static forager.ui.common.Controls.row;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.filter.Filter;
import forager.core.home.Home;
import forager.core.job.BadRequest;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.Work;
import forager.present.chart.Labels;
import forager.present.results.ClipboardCells;
import forager.present.results.GridFilter;
import forager.present.results.ResultStore;
import forager.present.results.Rows;
import forager.present.results.ShownRows;
import forager.present.results.SortAndFilter;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableBooleanValue;

/** The rows and columns that a grid shows, and its selection. Only a few pages of rows are in the heap at a time. */
final class GridViewModel {
    private static final int PAGE = 100;
    private static final int KEPT_PAGES = 12;

    @FunctionalInterface
    private interface Arranger {
        Rows arrange(SortAndFilter sortAndFilter, Progress progress) throws IOException;
    }

    private final Scope scope;
    final StringProperty filter = new SimpleStringProperty("");
    final ObjectProperty<Optional<SortAndFilter.Sort>> sort = new SimpleObjectProperty<>(Optional.empty());
    final IntegerProperty size = new SimpleIntegerProperty();
    /** Goes up when a sort or a filter has changed which rows are shown. */
    final IntegerProperty arrangements = new SimpleIntegerProperty();
    /** Goes up when a page has arrived. */
    final IntegerProperty arrivals = new SimpleIntegerProperty();

    final StringProperty status = new SimpleStringProperty("");
    final BooleanProperty incomplete = new SimpleBooleanProperty();
    final StringProperty problem = new SimpleStringProperty("");

    final StringProperty notice = new SimpleStringProperty("");
    final StringProperty whyEmpty = new SimpleStringProperty("");
    final BooleanProperty recordShown = new SimpleBooleanProperty();

    /** Goes up when the cursor has moved to a cell that may be out of sight. */
    final IntegerProperty moves = new SimpleIntegerProperty();

    final Selection selection = new Selection();
    final ColumnLayout layout;
    final CellTexts texts;
    final SelectionSummary summary;

    private final Rows all;
    private final Arranger arranger;
    private final BooleanSupplier cutOff;
    private final ObservableBooleanValue fetching;
    private final Map<Integer, List<Row>> pages = new LinkedHashMap<>(KEPT_PAGES, 1, /* accessOrder= */ true);
    private Rows shown;
    private Optional<Job<Rows>> arranging = Optional.empty();
    private SortAndFilter applied = SortAndFilter.NONE;
    private boolean loading;

    /** The layout that the selection's positions refer to. */
    private List<Integer> selectedIn;

    private GridViewModel(
            Scope scope,
            Rows all,
            Labels labels,
            Arranger arranger,
            BooleanSupplier cutOff,
            ObservableBooleanValue fetching) {
        this.scope = scope;
        this.all = all;
        this.shown = all;
        this.arranger = arranger;
        this.cutOff = cutOff;
        this.fetching = fetching;
        this.layout = new ColumnLayout(all.columns().size());
        this.texts = new CellTexts(all.columns(), labels);
        this.summary = new SelectionSummary(scope);
        this.selectedIn = layout.shown.get();
        if (all instanceof Rows.InMemory memory) {
            texts.offer(memory.rows().subList(0, Math.min(memory.size(), PAGE)));
        }
        layout.shown.subscribe(this::followColumn);
        selection.range.subscribe((before, now) -> addUp());
        recordShown.subscribe((before, now) -> moveBy(0, 0, /* extend= */ false));
        filter.subscribe(this::arrange);
        sort.subscribe(this::arrange);
        fetching.subscribe(this::arrange);
        refresh();
    }

    static GridViewModel of(Scope scope, Home home, Result result, Labels labels) {
        Arranger arranger = (wanted, progress) -> ResultStore.arrange(home, result, wanted, progress);
        return new GridViewModel(scope, Rows.of(result), labels, arranger, result::cutOff, new SimpleBooleanProperty());
    }

    /**
     * @param scope must close before the store is released
     * @param fetching whether rows are still arriving
     */
    static GridViewModel of(Scope scope, ResultStore store, ObservableBooleanValue fetching) {
        return new GridViewModel(scope, store, Labels.NONE, store::arrange, store::isCutOff, fetching);
    }

    List<Column> columns() {
        return all.columns();
    }

    Rows shown() {
        return shown;
    }

    /** Takes in the rows that have arrived. */
    void refresh() {
        size.set(shown.size());
        String count = Quantities.count(all.size(), "row");
        String whole = fetching.get()
                ? count + " so far…"
                : cutOff.getAsBoolean() ? "Cut off: these are the first " + count + ", and there are more." : count;
        status.set(
                arranging.isPresent()
                        ? "Sorting and filtering " + count + "…"
                        : (shown.size() == all.size() ? "" : Quantities.exact(shown.size()) + " shown · ")
                                + whole
                                + hiddenColumns());
        whyEmpty.set(
                all.size() == 0 || applied.filter().isEmpty()
                        ? "No rows"
                        : "No rows "
                                + GridFilter.parse(applied.filter(), columns()).describe());
        incomplete.set(!fetching.get() && cutOff.getAsBoolean());
    }

    private String hiddenColumns() {
        int hidden = columns().size() - layout.size();
        return hidden == 0 ? "" : " · " + Quantities.count(hidden, "column") + " hidden";
    }

    /** Whether all the rows are in, and are sorted and filtered as asked. */
    boolean isSettled() {
        return !fetching.get() && arranging.isEmpty();
    }

    ShownRows shownRows() {
        SortAndFilter arrangement = applied;
        Rows rows = shown;
        List<Integer> wanted = layout.shown.get();
        List<Column> named = rows.select(wanted).columns();
        String which = (arrangement.filter().isEmpty() ? "" : Quantities.exact(rows.size()) + " of ")
                + (cutOff.getAsBoolean() ? "the first " : "")
                + Quantities.count(all.size(), "row")
                + arrangement.describe(columns());
        return new ShownRows(
                arrangement,
                rows.size(),
                which,
                wanted.size() == columns().size()
                        ? ""
                        : wanted.size() + " of " + Quantities.count(columns().size(), "column"),
                // A store arranges them again, since the grid frees its own copy at the next sort.
                progress -> all instanceof ResultStore store
                        ? store.source(named, arrangement, progress)
                        : sink -> rows.send(wanted, 0, rows.size(), sink, progress));
    }

    /** The cursor's, by its index in the result. */
    int column() {
        return layout.at(selection.column());
    }

    /** From left to right; the cursor's if nothing is selected. */
    List<Integer> selectedColumns() {
        return selection
                .range
                .get()
                .map(range -> layout.shown.get().subList(range.firstColumn(), range.lastColumn() + 1))
                .orElse(List.of(column()));
    }

    /** The first move selects the cell at the cursor. */
    void moveBy(int down, int right, boolean extend) {
        if (size.get() > 0) {
            int times = selection.range.get().isPresent() || Math.abs(down) + Math.abs(right) > 1 ? 1 : 0;
            selection.moveTo(
                    Math.max(0, Math.min(size.get() - 1, selection.row() + down * times)),
                    Math.max(0, Math.min(layout.size() - 1, selection.column() + right * times)),
                    extend);
            moves.set(moves.get() + 1);
        }
    }

    /** Puts the cursor in a column, and keeps a selection that has it. */
    void pointAt(int column) {
        int position = layout.shown.get().indexOf(column);
        if (selection.contains(selection.row(), position)) {
            selection.pointAt(selection.row(), position);
        } else {
            place(selection.row(), position, size.get() > 0);
        }
    }

    private void place(int row, int position, boolean selected) {
        selection.clear(position);
        if (selected) {
            selection.moveTo(row, position, /* extend= */ false);
        }
    }

    /** Stretches the selection. */
    void select(boolean allRows, boolean allColumns) {
        if (size.get() > 0) {
            ClipboardCells.Range now = selection
                    .range
                    .get()
                    .orElse(new ClipboardCells.Range(0, 0, selection.column(), selection.column()));
            selection.cover(new ClipboardCells.Range(
                    allRows ? 0 : now.firstRow(), allRows ? size.get() - 1 : now.lastRow(),
                    allColumns ? 0 : now.firstColumn(), allColumns ? layout.size() - 1 : now.lastColumn()));
        }
    }

    /** The cursor stays with its column when that moves. */
    private void followColumn() {
        int position = layout.shown.get().indexOf(selectedIn.get(selection.column()));
        selectedIn = layout.shown.get();
        place(
                selection.row(),
                position >= 0 ? position : Math.min(selection.column(), layout.size() - 1),
                selection.range.get().isPresent());
        refresh();
    }

    private void addUp() {
        selection
                .range
                .get()
                .ifPresentOrElse(
                        range -> summary.of(
                                shown, selectedColumns(), range.firstRow(), range.lastRow() - range.firstRow() + 1),
                        summary::clear);
    }

    /** Empty unless the rows are sorted by this column. */
    Optional<Boolean> descending(int column) {
        return sort.get().filter(by -> by.column() == column).map(SortAndFilter.Sort::descending);
    }

    /** Asking for the sort that is there takes it away. */
    void toggleSort(int column, boolean descending) {
        Optional<SortAndFilter.Sort> wanted = Optional.of(new SortAndFilter.Sort(column, descending));
        sort.set(wanted.equals(sort.get()) ? Optional.empty() : wanted);
    }

    /** Narrows the filter to the rows with the cursor's value, or to all the others. */
    void filterByValue(boolean keep) {
        row(selection.row()).ifPresent(row -> {
            int column = column();
            String value = row.textOrNull(column);
            Filter equal = GridFilter.equalTo(columns().get(column), value);
            Filter other = value == null ? new Filter.Not(equal) : new Filter.Except(equal);
            filter.set(GridFilter.parse(applied.filter(), columns())
                    .and(keep ? equal : other)
                    .text());
        });
    }

    /** If its page is not in memory, this starts reading it and returns empty. */
    Optional<Row> row(int index) {
        if (shown instanceof Rows.InMemory memory) {
            return index < memory.size() ? Optional.of(memory.rows().get(index)) : Optional.empty();
        }
        List<Row> page = pages.getOrDefault(index / PAGE, List.of());
        if (index % PAGE < page.size()) {
            return Optional.of(page.get(index % PAGE));
        }
        if (index < shown.size()) {
            load(index / PAGE);
        }
        return Optional.empty();
    }

    /** Reads one page at a time. The cells ask again when it arrives, so pages that were only scrolled past are skipped. */
    private void load(int page) {
        if (loading || scope.isClosed()) {
            return;
        }
        loading = true;
        Rows source = shown;
        scope.start("Reading rows", JobKind.MINOR, progress -> source.read(page * PAGE, PAGE, progress), outcome -> {
            loading = false;
            if (!source.equals(shown)) {
                arrivals.set(arrivals.get() + 1);
            } else if (outcome instanceof Outcome.Done<List<Row>> done) {
                pages.put(page, done.value());
                texts.offer(done.value());
                if (pages.size() > KEPT_PAGES) {
                    pages.remove(pages.keySet().iterator().next());
                }
                arrivals.set(arrivals.get() + 1);
            } else if (outcome instanceof Outcome.Failed<?> failed) {
                problem.set(failed.failure().getMessage());
            }
        });
    }

    private void arrange() {
        arranging.ifPresent(job -> job.progress().cancel());
        arranging = Optional.empty();
        problem.set("");
        notice.set("");
        SortAndFilter wanted = new SortAndFilter(sort.get(), readableFilter());
        if (wanted.equals(SortAndFilter.NONE) || scope.isClosed()) {
            show(all, SortAndFilter.NONE);
            return;
        }
        Work<Rows> work = progress -> arranger.arrange(wanted, progress);
        scope.start(
                "Sorting and filtering",
                JobKind.MINOR,
                work,
                job -> arranging = Optional.of(job),
                (job, outcome) -> arranged(job, outcome, wanted));
        refresh();
    }

    /** One that cannot be read filters nothing, so that a mistake never looks like an answer. */
    private String readableFilter() {
        try {
            GridFilter.parse(filter.get(), columns());
            return filter.get().strip();
        } catch (BadRequest unreadable) {
            problem.set(unreadable.getMessage());
            return "";
        }
    }

    private void arranged(Job<Rows> job, Outcome<Rows> outcome, SortAndFilter wanted) {
        if (arranging.equals(Optional.of(job))) {
            arranging = Optional.empty();
            if (outcome instanceof Outcome.Done<Rows> done) {
                show(done.value(), wanted);
            } else if (outcome instanceof Outcome.Failed<?> failed) {
                problem.set(failed.failure().getMessage());
            }
        } else if (outcome instanceof Outcome.Done<Rows> superseded) {
            release(superseded.value());
        }
        refresh();
    }

    private void show(Rows rows, SortAndFilter arrangement) {
        applied = arrangement;
        Rows before = shown;
        shown = rows;
        if (!before.equals(rows)) {
            pages.clear();
            place(0, selection.column(), selection.range.get().isPresent() && rows.size() > 0);
            release(before);
            size.set(rows.size());
            arrangements.set(arrangements.get() + 1);
        }
        refresh();
    }

    private void release(Rows rows) {
        if (!rows.equals(all) && !scope.isClosed()) {
            scope.inBackground("Freeing rows", rows::release);
        }
    }
}
