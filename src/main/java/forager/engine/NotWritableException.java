package forager.engine;

import forager.core.job.Failure;
import org.jspecify.annotations.Nullable;

/** The user may not write a table there. Nothing has been read or changed yet. */
public final class NotWritableException extends Failure {
    public NotWritableException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    public static Failure missingRight(String where, StatementRefusedException refusal) {
        return new NotWritableException(
                        "Forager cannot write " + where + ". " + refusal.getMessage()
                                + " Or choose a database of your own, or name one as the connection's database for new tables.",
                        refusal)
                .withOption("database for new tables", "--write-database");
    }
}
