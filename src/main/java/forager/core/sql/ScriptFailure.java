package forager.core.sql;

import forager.core.job.Failure;
import java.util.Optional;

/** A failure that belongs to a place in the user's script. */
public final class ScriptFailure extends Failure {
    private final transient SourcePosition place;

    ScriptFailure(String message, SourcePosition place, Throwable cause) {
        super(message, cause);
        this.place = place;
    }

    /** The variable that has no value, if that is what is wrong. */
    public Optional<String> undefinedVariable() {
        return getCause() instanceof Variables.Undefined undefined ? Optional.of(undefined.name) : Optional.empty();
    }

    public SourcePosition place() {
        return place;
    }
}
