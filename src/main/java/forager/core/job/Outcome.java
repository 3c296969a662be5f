package forager.core.job;

/** How a job ended. There is exactly one. */
public sealed interface Outcome<T> {
    record Done<T>(T value) implements Outcome<T> {}

    record Failed<T>(Failure failure) implements Outcome<T> {}

    record Cancelled<T>() implements Outcome<T> {}
}
