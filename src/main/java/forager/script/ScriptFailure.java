package forager.script;

import forager.job.Failure;

/** A failure that belongs to a place in the user's script. */
public final class ScriptFailure extends Failure {
    private final transient Place place;

    ScriptFailure(String message, Place place, Throwable cause) {
        super(message, cause);
        this.place = place;
    }

    public Place place() {
        return place;
    }
}
