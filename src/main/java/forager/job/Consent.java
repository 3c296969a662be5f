package forager.job;

/** Asks before the user's data is replaced. */
@FunctionalInterface
public interface Consent {
    Consent GIVEN = question -> {};

    /** Returns if the user agrees. Throws otherwise: a {@link CancellationException}, or a {@link Failure} if there is nobody to ask. */
    void require(String question);
}
