package forager.ui.common;

import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Starts the window's jobs, and tells the JavaFX thread of their endings. */
public final class Jobs {
    /**
     * @param job without its value, which belongs to its tab
     * @param ended when it did
     */
    public record Entry(Job<?> job, JobKind kind, CompletableFuture<Instant> ended) {
        public boolean minor() {
            return kind.isMinor();
        }

        public Duration time() {
            return Duration.between(job.started(), ended.getNow(Instant.now()));
        }

        /** Whether it is a query or a read that has taken no time to speak of, and left no warning. */
        public boolean isInstant() {
            return kind != JobKind.LASTING
                    && time().compareTo(INSTANT) < 0
                    && (minor() || AsyncState.warningsOf(job).findAny().isEmpty());
        }
    }

    private static final Duration INSTANT = Duration.ofSeconds(1);
    private static final int KEPT = 50;

    private final Executor workers;
    private final Executor window;
    private final ObjectProperty<Optional<Entry>> lastEnded = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableList<Entry> entries = FXCollections.observableArrayList();
    private final Consumer<String> activityLog;

    /** @param window runs code on the JavaFX thread */
    public Jobs(Executor workers, Executor window, Consumer<String> activityLog) {
        this.activityLog = activityLog;
        this.workers = workers;
        this.window = window;
    }

    /** The last job to end, other than a minor one. */
    public ObservableValue<Optional<Entry>> lastEnded() {
        return lastEnded;
    }

    /** Newest first. */
    public ObservableList<Entry> entries() {
        return entries;
    }

    <T> void start(String name, JobKind kind, Work<T> work, Consumer<Job<T>> whenStarted, Consumer<Job<T>> whenEnded) {
        // The work is held back until its job is known, so that an executor may run it at once.
        List<Runnable> heldBack = new ArrayList<>();
        Job<T> job = Job.start(name, heldBack::add, work);
        job.progress().traceTo(activityLog);
        Job<?> listed =
                new Job<>(name, job.started(), job.progress(), job.outcome().thenApply(Jobs::withoutValue));
        Entry entry = new Entry(listed, kind, listed.outcome().thenApply(outcome -> Instant.now()));
        entries.add(0, entry);
        var unused = entry.ended()
                .thenRun(() -> window.execute(() -> {
                    if (entry.minor()) {
                        entries.remove(entry);
                    } else {
                        dropOldOnesLike(entry);
                        lastEnded.set(Optional.of(entry));
                    }
                    whenEnded.accept(job);
                }));
        whenStarted.accept(job);
        heldBack.forEach(workers::execute);
    }

    /** A morning of instant queries does not push a load's log out. */
    private void dropOldOnesLike(Entry ended) {
        boolean instant = ended.isInstant();
        entries.removeAll(entries.stream()
                .filter(old -> !old.minor() && old.ended().isDone() && old.isInstant() == instant)
                .skip(KEPT)
                .toList());
    }

    private static Outcome<Boolean> withoutValue(Outcome<?> outcome) {
        if (outcome instanceof Outcome.Failed<?> failed) {
            return new Outcome.Failed<>(failed.failure());
        }
        return outcome instanceof Outcome.Done ? new Outcome.Done<>(true) : new Outcome.Cancelled<>();
    }

    void publish(Runnable update) {
        window.execute(update);
    }

    public List<Job<?>> running() {
        return entries.stream()
                .filter(entry -> !entry.minor())
                .<Job<?>>map(Entry::job)
                .filter(job -> !job.outcome().isDone())
                .toList();
    }

    public void clearEnded() {
        entries.removeIf(entry -> entry.job().outcome().isDone());
    }

    /** Completes when every job has stopped. */
    public CompletableFuture<Void> cancelAll() {
        entries.forEach(entry -> entry.job().progress().cancel());
        return CompletableFuture.allOf(
                entries.stream().map(entry -> entry.job().outcome()).toArray(CompletableFuture[]::new));
    }
}
