package forager.pipeline;

import forager.workspace.StoredFormat;
import java.util.List;
import java.util.Locale;

/**
 * What is on record for a slice.
 *
 * @param reason why it waits or has failed
 * @param process the one that runs it
 */
public record SliceState(Status status, String reason, int attempts, long process, List<String> log) {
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

    static final StoredFormat<SliceState> FORMAT = StoredFormat.first(SliceState.class);
    static final SliceState NEW = new SliceState(Status.WAITING, "", 0, 0, List.of());

    public boolean untouched() {
        return equals(NEW);
    }

    SliceState with(Status now, String why) {
        return new SliceState(now, why, attempts, process, log);
    }
}
