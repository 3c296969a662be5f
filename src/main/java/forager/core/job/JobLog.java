package forager.core.job;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** A job's most recent lines. Readers poll it, so a chatty server cannot flood a front end. */
public final class JobLog {
    private static final int KEPT = 10_000;
    private static final int LONGEST_LINE = 50_000;

    public enum Kind {
        STEP,
        /** Something that the user should see without opening the log. */
        NOTICE,
        WARNING,
        DETAIL
    }

    public record Line(long number, Instant time, Kind kind, String text) {}

    private final Deque<Line> lines = new ArrayDeque<>();
    private final SecretValues secrets;
    private long written;

    JobLog(SecretValues secrets) {
        this.secrets = secrets;
    }

    synchronized void add(Kind kind, String text) {
        if (lines.size() == KEPT) {
            lines.removeFirst();
        }
        // A server's log echoes each statement, and one that carries rows has megabytes.
        String shown = secrets.hide(text);
        lines.addLast(new Line(
                ++written,
                Instant.now(),
                kind,
                shown.length() > LONGEST_LINE ? shown.substring(0, LONGEST_LINE) + "…" : shown));
    }

    /** The lines that follow the given line number; all of them for 0. */
    public synchronized List<Line> after(long number) {
        return number >= written
                ? List.of()
                : lines.stream().filter(line -> line.number() > number).toList();
    }
}
