package forager.engine.hs2;

import java.util.concurrent.TimeUnit;

/**
 * Chooses how many rows to ask for at a time over HTTP, where a gateway ends any request after two minutes. A fetch that is cut off
 * cannot be repeated, because the server has moved on. So it starts small, and grows only while fetches are quick.
 */
final class FetchSizer {
    static final int FIRST = 2000;
    private static final long AIM_NANOS = TimeUnit.SECONDS.toNanos(15);

    private final int most;
    private int size;
    private int rows;
    private long nanos;

    FetchSizer(int first, int most) {
        this.most = most;
        this.size = Math.min(first, most);
    }

    int size() {
        return size;
    }

    /** Notes how long one more row took to get. Returns whether the size has changed. */
    boolean took(long rowNanos) {
        nanos += rowNanos;
        if (++rows < size) {
            return false;
        }
        int before = size;
        size = (int) Math.max(1, Math.min(Math.min(most, 5.0 * size), (double) size * AIM_NANOS / Math.max(1, nanos)));
        rows = 0;
        nanos = 0;
        return size != before;
    }
}
