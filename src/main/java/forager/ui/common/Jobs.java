package forager.ui.common;

import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Work;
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
    /** @param minor for small reads, which are shown only while they are slow */
    public record Entry(Job<?> job, boolean minor) {}

    private static final int KEPT = 50;

    private final Executor workers;
    private final Executor window;
    private final ObjectProperty<Optional<Job<?>>> lastEnded = new SimpleObjectProperty<>(Optional.empty());
    private final ObservableList<Entry> entries = FXCollections.observableArrayList();

    /** @param window runs code on the JavaFX thread */
    public Jobs(Executor workers, Executor window) {
        this.workers = workers;
        this.window = window;
    }

    /** Minor ones aside. */
    public ObservableValue<Optional<Job<?>>> lastEnded() {
        return lastEnded;
    }

    /** Newest first. */
    public ObservableList<Entry> entries() {
        return entries;
    }

    public <T> Job<T> start(String name, boolean minor, Work<T> work, Consumer<Outcome<T>> whenEnded) {
        Job<T> job = Job.start(name, workers, work);
        Entry entry = new Entry(job, minor);
        entries.add(0, entry);
        entries.removeAll(entries.stream()
                .skip(KEPT)
                .filter(old -> old.job().ending().isDone())
                .toList());
        var unused = job.ending()
                .thenAccept(ending -> window.execute(() -> {
                    if (minor) {
                        entries.remove(entry);
                    } else {
                        lastEnded.set(Optional.of(job));
                    }
                    whenEnded.accept(ending);
                }));
        return job;
    }

    /** Lets running work show a partial result. */
    public void publish(Runnable update) {
        window.execute(update);
    }

    public List<Job<?>> running() {
        return entries.stream()
                .filter(entry -> !entry.minor())
                .<Job<?>>map(Entry::job)
                .filter(job -> !job.ending().isDone())
                .toList();
    }

    public void clearEnded() {
        entries.removeIf(entry -> entry.job().ending().isDone());
    }

    /** Completes when every job has stopped. */
    public CompletableFuture<Void> cancelAll() {
        entries.forEach(entry -> entry.job().progress().cancel());
        return CompletableFuture.allOf(
                entries.stream().map(entry -> entry.job().ending()).toArray(CompletableFuture[]::new));
    }
}
