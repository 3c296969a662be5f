package forager.job;

/** How a job ended. There is exactly one. */
public sealed interface Ending<T> {
    record Done<T>(T value) implements Ending<T> {}

    record Failed<T>(Failure failure) implements Ending<T> {}

    record Cancelled<T>() implements Ending<T> {}
}
