package forager.engine.hs2;

import static java.util.Objects.requireNonNull;

import forager.core.job.Failure;
import forager.core.job.Threads;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Takes rows from the driver on one thread while another converts and writes them, so that the server is never kept waiting. */
final class ReadAhead {
    private static final int BATCH = 2000;
    /** Enough to cover one of the driver's fetches. */
    private static final int BATCHES = 5;

    interface Source {
        /** The next row's own copy, or null at the end. */
        Object @Nullable [] next() throws SQLException;
    }

    private final Source source;
    private final BlockingQueue<List<Object[]>> batches = new ArrayBlockingQueue<>(BATCHES);
    private Iterator<Object[]> batch = Collections.emptyIterator();
    private @Nullable CompletableFuture<Boolean> reading;
    private volatile boolean stopped;
    private long direct;

    ReadAhead(Source source) {
        this.source = source;
    }

    /** Most results are small, and get no thread. */
    Object @Nullable [] next() throws SQLException {
        if (direct++ < BATCH) {
            return source.next();
        }
        if (reading == null) {
            reading = CompletableFuture.supplyAsync(this::read, Threads.onePerTask("fetch"));
        }
        try {
            while (!batch.hasNext()) {
                boolean ended = reading.isDone();
                List<Object[]> more = batches.poll(ended ? 0 : 5, TimeUnit.MILLISECONDS);
                if (more != null) {
                    batch = more.iterator();
                } else if (ended) {
                    reading.get();
                    return null;
                }
            }
            return batch.next();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof SQLException cause) {
                throw cause;
            }
            throw Failure.from(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        }
    }

    private boolean read() {
        try {
            for (boolean more = true; more && !stopped; ) {
                List<Object[]> rows = new ArrayList<>(BATCH);
                while (more && !stopped && rows.size() < BATCH) {
                    Object[] row = source.next();
                    more = row != null && rows.add(row);
                }
                batches.put(rows);
            }
            return true;
        } catch (SQLException | InterruptedException e) {
            throw new CompletionException(e);
        }
    }

    /** Returns once the driver is no longer in use. */
    void stop() {
        stopped = true;
        batches.clear();
        if (reading != null) {
            reading.exceptionally(passedOn -> false).join();
        }
    }
}
