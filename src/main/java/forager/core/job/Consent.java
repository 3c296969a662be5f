package forager.core.job;

import java.util.concurrent.CancellationException;

/** Asks before the user's data is replaced. */
@FunctionalInterface
public interface Consent {
    /** The user has said beforehand to replace whatever is there. */
    Consent GIVEN = new Consent() {
        @Override
        public void require(String question) {}

        @Override
        public boolean isGiven() {
            return true;
        }
    };

    /** Returns if the user agrees. Throws otherwise: a {@link CancellationException}, or a {@link Failure} if there is nobody to ask. */
    void require(String question);

    /** If so, a table is rewritten even where it seems to hold the same rows. */
    default boolean isGiven() {
        return false;
    }
}
