package forager.testing;

import forager.core.job.Job;
import forager.core.job.JobLog;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.core.job.Threads;
import forager.core.job.Work;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

public final class Waiting {
    private static final Duration PATIENCE = Duration.ofSeconds(Long.getLong("patience", 180));

    private Waiting() {}

    public static void until(String what, BooleanSupplier condition) {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.getAsBoolean()) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("Gave up waiting until " + what);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
    }

    public static <T> Job<T> start(Work<T> work) {
        return Job.start("test", Threads.onePerTask("test"), work);
    }

    public static <T> Outcome<T> ending(Job<T> job) {
        until("the job has ended", job.outcome()::isDone);
        return job.outcome().join();
    }

    /** Cancels a job as soon as it has begun the step whose name starts so. */
    public static <T> Outcome<T> cancelAt(String step, Job<T> job) {
        until(
                "the job reaches " + step,
                () -> job.outcome().isDone() || log(job.progress()).stream().anyMatch(line -> line.startsWith(step)));
        job.progress().cancel();
        return ending(job);
    }

    public static List<String> log(Progress progress) {
        return progress.lines().after(0).stream().map(JobLog.Line::text).toList();
    }
}
