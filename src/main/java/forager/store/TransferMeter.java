package forager.store;

import forager.core.job.Progress;
import forager.core.job.Quantities;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.TimeUnit;

/** Reports a transfer's bytes and rate. Only bytes that the other side has acknowledged are counted. */
public final class TransferMeter {
    private static final long RATE_WINDOW_NANOS = TimeUnit.SECONDS.toNanos(10);

    private record Reading(long nanos, long moved) {}

    private final Progress progress;
    private final long total;
    private final Deque<Reading> recent = new ArrayDeque<>();
    private long done;
    private long moved;

    TransferMeter(Progress progress, long total) {
        this.progress = progress;
        this.total = total;
        recent.add(new Reading(System.nanoTime(), 0));
        report("");
    }

    public synchronized void moved(long bytes) {
        done += bytes;
        moved += bytes;
        long now = System.nanoTime();
        while (recent.size() > 1 && now - recent.getFirst().nanos() > RATE_WINDOW_NANOS) {
            recent.removeFirst();
        }
        Reading earlier = recent.getFirst();
        recent.add(new Reading(now, moved));
        report("  " + Quantities.bytes(Math.round((moved - earlier.moved()) * 1e9 / Math.max(1, now - earlier.nanos())))
                + "/s");
    }

    /** Bytes that were there already. They say nothing about the pace. */
    public synchronized void skipped(long bytes) {
        done += bytes;
        report("");
        progress.restartPace();
    }

    synchronized long bytesMoved() {
        return moved;
    }

    private void report(String rate) {
        progress.advance(total == 0 ? 1 : (double) done / total);
        progress.detail(Quantities.bytes(done) + " of " + Quantities.bytes(total) + rate);
    }
}
