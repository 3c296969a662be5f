package forager.core.job;

import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Named work that is running or has ended. */
public record Job<T>(String name, Instant started, Progress progress, CompletableFuture<Outcome<T>> outcome) {
    public static <T> Job<T> start(String name, Executor executor, Work<T> work) {
        Progress progress = new Progress();
        return new Job<>(
                name, Instant.now(), progress, CompletableFuture.supplyAsync(() -> runToEnd(work, progress), executor));
    }

    /** Work that finishes despite a late cancel has changed things, so it counts as done. */
    private static <T> Outcome<T> runToEnd(Work<T> work, Progress progress) {
        try {
            return new Outcome.Done<>(work.run(progress));
        } catch (CancellationException e) {
            progress.log("Cancelled");
            progress.trace("Cancelled");
            return new Outcome.Cancelled<>();
        } catch (IOException | RuntimeException | Error e) {
            Failure failure = Failure.from(e);
            failure.hide(progress.secrets());
            progress.log(failure.getMessage());
            progress.trace("Failed: " + Failure.withoutMessages(failure, 6));
            return new Outcome.Failed<>(failure);
        } finally {
            progress.timeline().extendStep(Instant.now());
        }
    }
}
