package forager.ui.common;

import static java.util.Objects.requireNonNull;

import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.core.job.Work;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.util.Subscription;
import org.jspecify.annotations.Nullable;

/**
 * Owns the listeners, jobs and results of the window, a connection, a tab or a pane that gets replaced. Closing it frees
 * them, and closes the scopes inside it. Only {@link #publish} and {@link #warn} may be called off the JavaFX thread.
 */
public final class Scope {
    @FunctionalInterface
    public interface Action {
        void run() throws IOException;
    }

    private final Jobs jobs;
    private final DialogService dialogs;
    private final Consumer<String> warnings;
    private final Set<Scope> children = new LinkedHashSet<>();
    private final List<Runnable> closeActions = new ArrayList<>();
    private final List<Runnable> idleActions = new ArrayList<>();
    /** Its own jobs, and those of the scopes inside it. */
    private final Map<Progress, JobKind> running = new HashMap<>();

    private final List<Runnable> awaitingConnection = new ArrayList<>();
    private BooleanSupplier connected = () -> false;
    private @Nullable Scope parent;
    private boolean closed;

    public Scope(Jobs jobs, DialogService dialogs, Consumer<String> warnings) {
        this.jobs = jobs;
        this.dialogs = dialogs;
        this.warnings = warnings;
    }

    public Scope child() {
        Scope child = new Scope(jobs, dialogs, warnings);
        child.parent = this;
        child.closed = closed;
        children.add(child);
        return child;
    }

    /** Closes this scope, and returns a new one in its place. */
    public Scope renew() {
        close();
        return requireNonNull(parent).child();
    }

    /** For a listener on something that outlives this scope. */
    public void own(Subscription listener) {
        onClose(listener::unsubscribe);
    }

    public void onClose(Runnable action) {
        if (closed) {
            action.run();
        } else {
            closeActions.add(action);
        }
    }

    /** Runs an action as soon as none of this scope's jobs is running, for example to free what they may be reading. */
    public void whenIdle(Runnable action) {
        if (running.isEmpty()) {
            action.run();
        } else {
            idleActions.add(action);
        }
    }

    /** For a connection's scope. It is asked whenever a job in it has ended. */
    void watchConnection(BooleanSupplier isConnected) {
        connected = isConnected;
    }

    /** Runs an action once, when another job has shown that the connection works. */
    public void whenConnected(Runnable action) {
        awaitingConnection.add(action);
    }

    private void announceConnection() {
        runAndClear(awaitingConnection);
        List.copyOf(children).forEach(Scope::announceConnection);
    }

    public boolean isClosed() {
        return closed;
    }

    public void close() {
        running.forEach((progress, kind) -> {
            if (!kind.isLasting()) {
                progress.cancel();
            }
        });
        closeWithoutCancelling();
    }

    public void closeWithoutCancelling() {
        closed = true;
        List.copyOf(children).forEach(Scope::closeWithoutCancelling);
        runAndClear(closeActions);
        if (parent != null) {
            parent.children.remove(this);
        }
    }

    private static void runAndClear(List<Runnable> actions) {
        List<Runnable> due = List.copyOf(actions);
        actions.clear();
        due.forEach(Runnable::run);
    }

    public <T> AsyncState<T> state(JobKind kind) {
        return new AsyncState<>(this, kind);
    }

    /** @param whenStarted is called before the work begins */
    public <T> void start(
            String name,
            JobKind kind,
            Work<T> work,
            Consumer<Job<T>> whenStarted,
            BiConsumer<Job<T>, Outcome<T>> whenEnded) {
        List<Scope> owners =
                Stream.iterate(this, Objects::nonNull, scope -> scope.parent).toList();
        jobs.start(
                name,
                kind,
                work,
                job -> {
                    owners.forEach(owner -> owner.running.put(job.progress(), kind));
                    if (closed && !kind.isLasting()) {
                        job.progress().cancel();
                    }
                    whenStarted.accept(job);
                },
                job -> {
                    owners.forEach(owner -> owner.running.remove(job.progress()));
                    whenEnded.accept(job, job.outcome().join());
                    if (job.outcome().join() instanceof Outcome.Done) {
                        owners.stream()
                                .filter(owner -> !owner.closed && owner.connected.getAsBoolean())
                                .forEach(Scope::announceConnection);
                    }
                    owners.stream()
                            .filter(owner -> owner.running.isEmpty())
                            .forEach(owner -> runAndClear(owner.idleActions));
                });
    }

    public <T> void start(String name, JobKind kind, Work<T> work, Consumer<Outcome<T>> whenEnded) {
        start(name, kind, work, job -> {}, (job, outcome) -> whenEnded.accept(outcome));
    }

    /** For work that has no pane of its own: it runs to its end, and a failure gets a dialog. */
    public <T> void run(String name, Work<T> work, Consumer<T> whenDone) {
        start(name, JobKind.LASTING, work, outcome -> report(name, outcome, whenDone));
    }

    public <T> void runMinor(String name, Work<T> work, Consumer<T> whenDone) {
        start(name, JobKind.MINOR_LASTING, work, outcome -> report(name, outcome, whenDone));
    }

    /** For I/O that has no result. */
    public void inBackground(String name, Action action, Runnable whenDone) {
        Work<Boolean> work = progress -> {
            action.run();
            return true;
        };
        runMinor(name, work, done -> whenDone.run());
    }

    public void inBackground(String name, Action action) {
        inBackground(name, action, () -> {});
    }

    private <T> void report(String name, Outcome<T> outcome, Consumer<T> whenDone) {
        if (outcome instanceof Outcome.Done<T> done) {
            whenDone.accept(done.value());
        } else if (outcome instanceof Outcome.Failed<T> failed) {
            dialogs.showFailure(name + " failed", failed.failure());
        }
    }

    /** Runs an update on the JavaFX thread, so that running work can show a partial result. */
    public void publish(Runnable update) {
        jobs.publish(update);
    }

    /** Shows a line across the top of the window. */
    public void warn(String warning) {
        warnings.accept(warning);
    }
}
