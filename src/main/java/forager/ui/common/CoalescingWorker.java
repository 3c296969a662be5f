package forager.ui.common;

import forager.core.job.Failure;
import forager.core.job.Progress;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Does one thing in the background for each new value, such as saving a text as it is typed. Values that arrive meanwhile
 * are skipped, all but the last.
 */
public final class CoalescingWorker<T> {
    @FunctionalInterface
    public interface Action<T> {
        void on(T value, Progress progress) throws IOException;
    }

    private final AppContext app;
    private final String name;
    private final Action<T> action;
    private @Nullable T waiting;
    private boolean running;

    public CoalescingWorker(AppContext app, String name, Action<T> action) {
        this.app = app;
        this.name = name;
        this.action = action;
    }

    public synchronized void offer(T value) {
        waiting = value;
        if (!running) {
            running = true;
            app.jobs().start(name, true, this::drain, ending -> {});
        }
    }

    private boolean drain(Progress progress) {
        for (T value = take(); value != null; value = take()) {
            try {
                // The window's closing cancels every job, and must not lose the last value.
                action.on(value, new Progress());
            } catch (IOException | RuntimeException | Error e) {
                app.warn(name + " failed. " + Failure.from(e).getMessage());
            }
        }
        return true;
    }

    private synchronized @Nullable T take() {
        T value = waiting;
        waiting = null;
        running = value != null;
        return value;
    }
}
