package forager.warehouse;

import forager.job.Failure;
import org.jspecify.annotations.Nullable;

/** A statement named a table or database that does not exist. */
public final class MissingTable extends Failure {
    public MissingTable(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public MissingTable inPack(String pack, String database) {
        return new MissingTable(
                "The database " + database + " lacks a table that the " + pack + " pack needs. " + getMessage()
                        + " Load the data first, or choose the database that holds it.",
                this);
    }
}
