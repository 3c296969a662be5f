package forager.core.job;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Background threads. They are daemons, so one that is stuck on a dead socket cannot keep the app alive. */
public final class Threads {
    /** How long a cancel waits for each piece of work that is shielded from it. */
    private static final Duration SHIELDED_PATIENCE = Duration.ofSeconds(20);

    private Threads() {}

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, "forager-" + name);
            thread.setDaemon(true);
            return thread;
        };
    }

    public static Executor onePerTask(String name) {
        return work -> named(name).newThread(work).start();
    }

    /**
     * Waits for work on another thread and rethrows what it threw. After a cancel the work has {@code grace} to end by
     * itself; then it is left behind.
     */
    public static <T> T await(Future<T> work, Progress progress, Duration grace) {
        long graceLeft = grace.toMillis();
        long patienceLeft = SHIELDED_PATIENCE.toMillis();
        while (true) {
            try {
                return work.get(50, TimeUnit.MILLISECONDS);
            } catch (TimeoutException e) {
                graceLeft -= progress.mustStop() ? 50 : 0;
                if (graceLeft < 0) {
                    throw new CancellationException();
                }
                patienceLeft -= progress.isCancelRequested() ? 50 : 0;
                if (patienceLeft < 0) {
                    throw new Failure("The server does not answer.", e);
                }
            } catch (ExecutionException e) {
                Throwable cause = requireNonNull(e.getCause());
                throw cause instanceof CancellationException cancelled ? cancelled : Failure.from(cause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new CancellationException();
            }
        }
    }
}
