package forager.ui.common;

import forager.core.job.Failure;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Does one thing in the background for each new value, such as saving a text as it is typed. Values that arrive meanwhile
 * are skipped, all but the last.
 */
public final class CoalescingWorker<T> {
    @FunctionalInterface
    public interface Action<T> {
        void on(T value) throws IOException;
    }

    private final Scope scope;
    private final String name;
    private final Action<T> action;
    private @Nullable T waiting;
    private boolean running;

    public CoalescingWorker(Scope scope, String name, Action<T> action) {
        this.scope = scope;
        this.name = name;
        this.action = action;
    }

    public synchronized void offer(T value) {
        waiting = value;
        if (!running) {
            running = true;
            scope.inBackground(name, this::drain);
        }
    }

    /** It takes no notice of a cancel: closing the window cancels every job, and must not lose the last value. */
    private void drain() {
        for (T value = take(); value != null; value = take()) {
            try {
                action.on(value);
            } catch (IOException | RuntimeException | Error e) {
                scope.warn(name + " failed. " + Failure.from(e).getMessage());
            }
        }
    }

    private synchronized @Nullable T take() {
        T value = waiting;
        waiting = null;
        running = value != null;
        return value;
    }
}
