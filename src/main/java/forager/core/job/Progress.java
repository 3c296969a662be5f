package forager.core.job;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;

/**
 * A job's progress, log and cancel flag. Work reports here and looks here for a cancel; front ends poll
 * {@link #status()}. A job has one fraction, which never goes back: each step fills its own share of what is left.
 */
public final class Progress {
    /** The step until the work names its first. */
    public static final String STARTING = "Starting";

    private static final Duration SETTLING_TIME = Duration.ofSeconds(2);

    /** The fraction is of the whole job. It is absent until some of the work has been measured. */
    public record Status(
            String step, OptionalDouble fraction, String detail, List<Vertex> vertices, Optional<Duration> timeLeft) {}

    /** Ends a {@link #section}. */
    public interface Section extends AutoCloseable {
        @Override
        void close();
    }

    private final SecretValues secrets = new SecretValues();
    private final JobLog log = new JobLog(secrets);
    private final Timeline timeline = new Timeline();
    private volatile Consumer<String> trace = entry -> {};
    private volatile boolean cancelRequested;
    private volatile boolean pausable;
    private volatile boolean paused;
    private final AtomicInteger shields = new AtomicInteger();

    private String step = STARTING;
    private String detail = "";
    private List<Vertex> vertices = List.of();
    private double fraction = Double.NaN;
    private double sectionEnd = 1;
    private double stepStart;
    private double stepSize = 1;
    private boolean stepMeasured;
    private double partStart;
    private double partSize = 1;
    private long paceStartNanos = System.nanoTime();
    private double paceStartFraction;

    /** A step that is short, and does not move the bar. */
    public void step(String name) {
        step(name, 0);
    }

    /** @param share how much of the work that is left it usually is, from 0 to 1. It takes none if it cannot be measured. */
    public synchronized void step(String name, double share) {
        checkCancelled();
        nextStretch(share);
        step = name;
        pausable = false;
        paused = false;
        detail = "";
        vertices = List.of();
        restartPace();
        log.add(JobLog.Kind.STEP, name);
        trace(name);
        timeline.step(name, Instant.now());
    }

    /** Keeps the steps until it is closed to a share of the work that is left, for work that is at other times a job by itself. */
    public synchronized Section section(double share) {
        nextStretch(share);
        double outerEnd = sectionEnd;
        sectionEnd = stepStart + stepSize;
        return () -> endSection(outerEnd);
    }

    private synchronized void endSection(double outerEnd) {
        nextStretch(0);
        sectionEnd = outerEnd;
    }

    private void nextStretch(double share) {
        if (stepMeasured && !step.equals(STARTING)) {
            reach(1);
        }
        stepMeasured = false;
        stepStart = Double.isNaN(fraction) ? 0 : fraction;
        stepSize = share * (sectionEnd - stepStart);
        partStart = 0;
        partSize = 1;
    }

    /** A step's later statements each count from 0 again, so it keeps the furthest that it has come. */
    private void reach(double stepFraction) {
        if (stepSize > 0) {
            stepMeasured = true;
            fraction = Math.max(Double.isNaN(fraction) ? 0 : fraction, stepStart + stepSize * stepFraction);
        }
    }

    /** Says that the next piece of work is {@code size} of the step's {@code total}, with {@code done} behind it. */
    public synchronized void part(String name, long done, long size, long total) {
        checkCancelled();
        detail = name;
        partStart = (double) done / Math.max(1, total);
        partSize = (double) size / Math.max(1, total);
        reach(partStart);
    }

    /** How far the current part has come, or the step if it has no parts. */
    public synchronized void advance(double partFraction) {
        reach(partStart + partSize * Math.min(1, Math.max(0, partFraction)));
    }

    /** Makes the time left depend only on what is done from now on. */
    public synchronized void restartPace() {
        paceStartNanos = System.nanoTime();
        paceStartFraction = Double.isNaN(fraction) ? 0 : fraction;
    }

    public synchronized void detail(String text) {
        detail = secrets.hide(text);
    }

    public synchronized void vertices(List<Vertex> current) {
        vertices = List.copyOf(current);
        timeline.poll(current, Instant.now());
    }

    public void log(String line) {
        log.add(JobLog.Kind.DETAIL, line);
    }

    /** Where {@link #trace} writes. */
    public void traceTo(Consumer<String> activityLog) {
        trace = activityLog;
    }

    /** For the log that is kept on disk. The entry must hold no value from a row or a statement. */
    public void trace(String entry) {
        trace.accept(secrets.hide(entry));
    }

    public void notice(String message) {
        detail(message);
        log.add(JobLog.Kind.NOTICE, message);
    }

    /** Something that still matters once the job has ended. */
    public void warn(String message) {
        log.add(JobLog.Kind.WARNING, message);
    }

    /** What is added here is hidden in the job's log, and in its failure. */
    public SecretValues secrets() {
        return secrets;
    }

    public Timeline timeline() {
        return timeline;
    }

    public JobLog lines() {
        return log;
    }

    public synchronized Status status() {
        OptionalDouble known = Double.isNaN(fraction) ? OptionalDouble.empty() : OptionalDouble.of(fraction);
        return new Status(step, known, detail, vertices, timeLeft());
    }

    private Optional<Duration> timeLeft() {
        long elapsed = System.nanoTime() - paceStartNanos;
        double gained = fraction - paceStartFraction;
        if (elapsed > SETTLING_TIME.toNanos() && gained > 0.005 && fraction < 1) {
            return Optional.of(Duration.ofNanos((long) (elapsed / gained * (1 - fraction))));
        }
        return Optional.empty();
    }

    public void cancel() {
        cancelRequested = true;
    }

    /** Whether the user has asked to cancel, even if the work cannot stop just now. */
    public boolean isCancelRequested() {
        return cancelRequested;
    }

    public boolean mustStop() {
        return cancelRequested && shields.get() == 0;
    }

    public void checkCancelled() {
        if (mustStop()) {
            throw new CancellationException();
        }
    }

    /** Runs what must not stop halfway, such as switching a table over. A cancel waits for it. */
    public void shielded(Runnable work) {
        shields.incrementAndGet();
        try {
            work.run();
        } finally {
            shields.decrementAndGet();
        }
    }

    /** Cleans up, even after a cancel. If that fails, the user is warned and the job's outcome is unchanged. */
    public void cleanUp(String leftover, Runnable work) {
        try {
            shielded(work);
        } catch (Failure | CancellationException e) {
            warn("Could not remove " + leftover + ". " + requireNonNullElse(e.getMessage(), ""));
        }
    }

    /** Marks a place where the current step can rest, and waits here while it is paused. */
    public void pausePoint() {
        pausable = true;
        if (paused) {
            while (paused) {
                sleep(Duration.ofMillis(50));
            }
            restartPace();
        }
        checkCancelled();
    }

    public boolean isPausable() {
        return pausable;
    }

    public boolean isPaused() {
        return paused;
    }

    public void setPaused(boolean value) {
        paused = value;
    }

    /** Waits, unless the job is cancelled first. */
    public void sleep(Duration time) {
        long end = System.nanoTime() + time.toNanos();
        for (long left = time.toNanos(); left > 0; left = end - System.nanoTime()) {
            checkCancelled();
            LockSupport.parkNanos(Math.min(left, TimeUnit.MILLISECONDS.toNanos(50)));
        }
    }
}
