package forager.engine;

import forager.core.job.Failure;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A statement named a table or database that does not exist. */
public final class MissingTableException extends Failure {
    private final String name;

    public MissingTableException(String message, @Nullable Throwable cause) {
        this("", message, cause);
    }

    /** @param name as the engine gives it, perhaps after its database; empty if it does not */
    public MissingTableException(String name, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.name = name.substring(name.lastIndexOf('.') + 1);
    }

    /** The last part of the name that was not found. */
    public Optional<String> name() {
        return name.isEmpty() ? Optional.empty() : Optional.of(name);
    }

    public MissingTableException inPack(String pack, String database) {
        return new MissingTableException(
                "The database " + database + " lacks a table that the " + pack + " pack needs. " + getMessage()
                        + " Load the data first, or choose the database that holds it.",
                this);
    }
}
