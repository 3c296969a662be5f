package forager.store;

import forager.core.job.Progress;
import forager.core.job.Threads;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Runs a transfer's requests side by side, with a bound on the bytes in flight. The first failure stops the rest. */
public final class TransferPool implements AutoCloseable {
    public static final int BYTES_IN_FLIGHT = 64 << 20;

    /** Few, because a thread keeps a native buffer as large as the largest piece that it has written. */
    private static final int LANES = 8;
    /** Small requests spend their time on the way, so more go at once. */
    private static final int SMALL_LANES = 32;

    private static final int SMALL_BYTES = 256 << 10;

    private final Progress progress;
    private final ExecutorService threads = Executors.newFixedThreadPool(LANES, Threads.named("transfer"));
    private final ExecutorService smallThreads = Executors.newFixedThreadPool(SMALL_LANES, Threads.named("transfer"));
    private final Semaphore room = new Semaphore(BYTES_IN_FLIGHT);
    private final CompletableFuture<Boolean> failed = new CompletableFuture<>();

    TransferPool(Progress progress) {
        this.progress = progress;
    }

    /** Waits until a request of this size may be prepared, and while the job is paused. {@link #start} must follow. */
    public void reserve(int bytes) {
        progress.pausePoint();
        acquire(weight(bytes));
    }

    public void start(int bytes, Runnable request) {
        (bytes <= SMALL_BYTES ? smallThreads : threads).execute(() -> {
            try {
                request.run();
            } catch (RuntimeException | Error e) {
                failed.completeExceptionally(new CompletionException(e));
            } finally {
                room.release(weight(bytes));
            }
        });
    }

    public void awaitAll() {
        acquire(BYTES_IN_FLIGHT);
        room.release(BYTES_IN_FLIGHT);
    }

    /** No request counts for less than a lane, so none waits in a queue and a pause takes hold at once. */
    private static int weight(int bytes) {
        return Math.max(bytes, BYTES_IN_FLIGHT / (bytes <= SMALL_BYTES ? SMALL_LANES : LANES));
    }

    private void acquire(int permits) {
        try {
            boolean acquired;
            do {
                acquired = room.tryAcquire(permits, 50, TimeUnit.MILLISECONDS);
                if (failed.isDone()) {
                    Threads.await(failed, progress, Duration.ZERO);
                }
                progress.checkCancelled();
            } while (!acquired);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    @Override
    public void close() {
        threads.shutdownNow();
        smallThreads.shutdownNow();
    }
}
