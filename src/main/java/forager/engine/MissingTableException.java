package forager.engine;

import forager.core.job.Failure;
import org.jspecify.annotations.Nullable;

/** A statement named a table or database that does not exist. */
public final class MissingTableException extends Failure {
    public MissingTableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public MissingTableException inPack(String pack, String database) {
        return new MissingTableException(
                "The database " + database + " lacks a table that the " + pack + " pack needs. " + getMessage()
                        + " Load the data first, or choose the database that holds it.",
                this);
    }
}
