package forager.feature.pipeline;

import forager.core.home.StoredFormat;
import forager.core.job.SecretValues;
import java.util.List;
import java.util.Locale;

/**
 * What is on record for a slice.
 *
 * @param reason why it waits or has failed
 * @param process the one that runs it
 * @param lastWrite in its latest attempt
 * @param wroteMillis when any attempt last sent a statement that writes; 0 if none has
 */
public record SliceState(
        Status status, String reason, int attempts, long process, List<String> log, Write lastWrite, long wroteMillis) {
    /** What a reason advises when a table that the slice reads has been filled anew. */
    public static final String RUN_AGAIN = "Run its whole window again";

    public enum Status {
        WAITING,
        RUNNING,
        DONE,
        FAILED,
        /** It may have written some of its rows, so only the user can have it run again. */
        UNSURE;

        public String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** What is known of the last statement that writes. */
    public enum Write {
        NONE,
        /** It is over: the server has answered, or the user has said so. */
        ENDED,
        /** It may still be running on the server. */
        UNANSWERED
    }

    static final StoredFormat<SliceState> FORMAT =
            StoredFormat.first(SliceState.class).then(FirstSliceFormat::migrate);
    static final SliceState NEW = new SliceState(Status.WAITING, "", 0, 0, List.of(), Write.NONE, 0);

    /** Whether no slice of the pipeline may run until the user has settled this one. */
    public boolean halts() {
        return status == Status.UNSURE && lastWrite == Write.UNANSWERED;
    }

    boolean mayHaveItsRows() {
        return status == Status.DONE || status == Status.UNSURE;
    }

    /** The user has said that its write is over. */
    SliceState settled() {
        Write ended = lastWrite == Write.UNANSWERED ? Write.ENDED : lastWrite;
        return new SliceState(status, reason, attempts, process, log, ended, wroteMillis);
    }

    /** For when no process is running the slice, whatever the record says. */
    SliceState interrupted() {
        if (status != Status.RUNNING) {
            return this;
        }
        return lastWrite == Write.NONE
                ? with(Status.FAILED, "Forager was stopped before the slice had written anything.")
                : with(Status.UNSURE, "Forager was stopped after it had sent a statement that writes: " + reason);
    }

    SliceState accepted() {
        return settled().with(Status.DONE, "Accepted as done by the user.");
    }

    SliceState hiding(SecretValues secrets) {
        List<String> hidden = log.stream().map(secrets::hide).toList();
        return new SliceState(status, secrets.hide(reason), attempts, process, hidden, lastWrite, wroteMillis);
    }

    public boolean untouched() {
        return equals(NEW);
    }

    SliceState with(Status now, String why) {
        return new SliceState(now, why, attempts, process, log, lastWrite, wroteMillis);
    }
}
