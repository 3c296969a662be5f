package forager.ui.grid;

import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Quantities;
import forager.core.job.Work;
import forager.present.results.CellFigures;
import forager.present.results.Rows;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** Adds up the selected cells in the background, one selection at a time. Those that were only passed through are skipped. */
final class SelectionSummary {
    private static final long MAX_CELLS = 20_000_000;

    final StringProperty readable = new SimpleStringProperty("");

    /** Empty until the figures are known. */
    final StringProperty exact = new SimpleStringProperty("");

    private final Scope scope;
    private Optional<Work<CellFigures>> waiting = Optional.empty();
    private Optional<Job<CellFigures>> running = Optional.empty();

    SelectionSummary(Scope scope) {
        this.scope = scope;
    }

    void clear() {
        waiting = Optional.empty();
        running.ifPresent(job -> job.progress().cancel());
        readable.set("");
        exact.set("");
    }

    void of(Rows rows, List<Integer> columns, int from, int count) {
        clear();
        long cells = (long) count * columns.size();
        if (cells > 1) {
            readable.set(Quantities.count(cells, "cell") + (cells > MAX_CELLS ? ": too many to add up" : "…"));
        }
        if (cells > 1 && cells <= MAX_CELLS) {
            waiting = Optional.of(progress -> CellFigures.of(rows, columns, from, count, progress));
            startNext();
        }
    }

    private void startNext() {
        if (running.isEmpty() && waiting.isPresent() && !scope.isClosed()) {
            Work<CellFigures> work = waiting.get();
            waiting = Optional.empty();
            scope.start("Adding up the selection", JobKind.MINOR, work, job -> running = Optional.of(job), this::ended);
        }
    }

    private void ended(Job<CellFigures> job, Outcome<CellFigures> outcome) {
        running = Optional.empty();
        if (job.progress().isCancelRequested()) {
            startNext();
        } else if (outcome instanceof Outcome.Done<CellFigures> done) {
            readable.set(done.value().readable());
            exact.set(done.value().exact());
        } else if (outcome instanceof Outcome.Failed<?> failed) {
            readable.set(failed.failure().getMessage());
        }
    }
}
