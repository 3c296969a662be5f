package forager.ui.grid;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.home.Home;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.Work;
import forager.present.results.ResultStore;
import forager.present.results.Rows;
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

/** The rows that a grid shows. Only a few pages of them are in the heap at a time. */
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

    private final Rows all;
    private final Arranger arranger;
    private final BooleanSupplier cutOff;
    private final ObservableBooleanValue fetching;
    private final Map<Integer, List<Row>> pages = new LinkedHashMap<>(KEPT_PAGES, 1, /* accessOrder= */ true);
    private Rows shown;
    private Optional<Job<Rows>> arranging = Optional.empty();
    private boolean loading;

    private GridViewModel(
            Scope scope, Rows all, Arranger arranger, BooleanSupplier cutOff, ObservableBooleanValue fetching) {
        this.scope = scope;
        this.all = all;
        this.shown = all;
        this.arranger = arranger;
        this.cutOff = cutOff;
        this.fetching = fetching;
        filter.subscribe(this::arrange);
        sort.subscribe(this::arrange);
        fetching.subscribe(this::arrange);
        refresh();
    }

    static GridViewModel of(Scope scope, Home home, Result result) {
        Arranger arranger = (wanted, progress) -> ResultStore.arrange(home, result, wanted, progress);
        return new GridViewModel(scope, Rows.of(result), arranger, result::cutOff, new SimpleBooleanProperty());
    }

    /**
     * @param scope must close before the store is released
     * @param fetching whether rows are still arriving
     */
    static GridViewModel of(Scope scope, ResultStore store, ObservableBooleanValue fetching) {
        return new GridViewModel(scope, store, store::arrange, store::isCutOff, fetching);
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
                        : (shown.size() == all.size() ? "" : Quantities.exact(shown.size()) + " shown · ") + whole);
        incomplete.set(!fetching.get() && cutOff.getAsBoolean());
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
        SortAndFilter wanted = new SortAndFilter(sort.get(), filter.get().strip());
        if (wanted.equals(SortAndFilter.NONE) || scope.isClosed()) {
            show(all);
            return;
        }
        Work<Rows> work = progress -> arranger.arrange(wanted, progress);
        scope.start("Sorting and filtering", JobKind.MINOR, work, job -> arranging = Optional.of(job), this::arranged);
        refresh();
    }

    private void arranged(Job<Rows> job, Outcome<Rows> outcome) {
        if (arranging.equals(Optional.of(job))) {
            arranging = Optional.empty();
            if (outcome instanceof Outcome.Done<Rows> done) {
                show(done.value());
            } else if (outcome instanceof Outcome.Failed<?> failed) {
                problem.set(failed.failure().getMessage());
            }
        } else if (outcome instanceof Outcome.Done<Rows> superseded) {
            release(superseded.value());
        }
        refresh();
    }

    private void show(Rows rows) {
        Rows before = shown;
        shown = rows;
        if (!before.equals(rows)) {
            pages.clear();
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
