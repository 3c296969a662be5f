package forager.ui.common;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import forager.core.job.Job;
import forager.core.job.JobLog;
import forager.core.job.Outcome;
import forager.core.job.Work;
import forager.engine.NotConnectedException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.beans.value.ObservableValue;

/** The state of the work behind one pane. Starting it again cancels the earlier run, whose ending is then ignored. */
public final class AsyncState<T> {
    public sealed interface State<T> {}

    public record Idle<T>() implements State<T> {}

    public record Running<T>(Job<T> job) implements State<T> {}

    public record Done<T>(T value) implements State<T> {}

    public record Failed<T>(Failure failure) implements State<T> {}

    public record Cancelled<T>() implements State<T> {}

    private final Scope scope;
    private final JobKind kind;
    private final ReadOnlyObjectWrapper<State<T>> state = new ReadOnlyObjectWrapper<>(new Idle<>());
    private final BooleanBinding running = Bindings.createBooleanBinding(() -> state.get() instanceof Running, state);
    private final ReadOnlyStringWrapper warnings = new ReadOnlyStringWrapper("");
    private Runnable again = () -> {};
    private int runs;

    AsyncState(Scope scope, JobKind kind) {
        this.scope = scope;
        this.kind = kind;
    }

    public ReadOnlyObjectProperty<State<T>> state() {
        return state.getReadOnlyProperty();
    }

    public BooleanBinding running() {
        return running;
    }

    public boolean isIdle() {
        return state.get() instanceof Idle;
    }

    public Optional<T> value() {
        return state.get() instanceof Done<T> done ? Optional.of(done.value()) : Optional.empty();
    }

    public Optional<Failure> failure() {
        return state.get() instanceof Failed<T> failed ? Optional.of(failed.failure()) : Optional.empty();
    }

    /** The value as text; empty in any other state. */
    public ObservableValue<String> text() {
        return state.map(now -> value().map(String::valueOf).orElse(""));
    }

    /** Why it failed; empty in any other state. */
    public ObservableValue<String> problem() {
        return state.map(now -> failure().map(Failure::getMessage).orElse(""));
    }

    /** What the last run warned of, once it has ended. */
    public ObservableValue<String> warnings() {
        return warnings.getReadOnlyProperty();
    }

    public void whenDone(Consumer<T> action) {
        state.subscribe((before, now) -> value().ifPresent(action));
    }

    public void start(String name, Work<T> work) {
        cancel();
        again = () -> start(name, work);
        int run = ++runs;
        warnings.set("");
        scope.start(name, kind, work, job -> state.set(new Running<>(job)), (job, outcome) -> {
            if (run == runs) {
                warnings.set(warningsOf(job).limit(3).collect(joining(" ")));
                state.set(stateAfter(outcome));
                if (failure()
                        .filter(why -> why.isCausedBy(NotConnectedException.class))
                        .isPresent()) {
                    scope.whenConnected(() -> recover(run));
                }
            }
        });
    }

    /** A refused login is old news after one that worked. A small read is made again, and anything else waits to be asked for. */
    private void recover(int run) {
        if (run == runs) {
            if (kind == JobKind.MINOR) {
                retry();
            } else {
                reset();
            }
        }
    }

    public static Stream<String> warningsOf(Job<?> job) {
        return job.progress().lines().after(0).stream()
                .filter(line -> line.kind() == JobLog.Kind.WARNING)
                .map(JobLog.Line::text);
    }

    private static <T> State<T> stateAfter(Outcome<T> outcome) {
        if (outcome instanceof Outcome.Done<T> done) {
            return new Done<>(done.value());
        }
        return outcome instanceof Outcome.Failed<T> failed ? new Failed<>(failed.failure()) : new Cancelled<>();
    }

    public void retry() {
        again.run();
    }

    public void cancel() {
        if (state.get() instanceof Running<T> current) {
            current.job().progress().cancel();
        }
    }

    /** Cancels the work, and forgets its value. */
    public void reset() {
        show(new Idle<>());
    }

    /** Shows a failure that did not come from its own job, such as a form's. */
    public void fail(Failure failure) {
        show(new Failed<>(failure));
    }

    private void show(State<T> shown) {
        cancel();
        runs++;
        state.set(shown);
    }
}
