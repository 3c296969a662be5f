package forager.core.home;

/** A password or key that is fetched only when it is needed. */
public interface Secret {
    String reveal();

    /** The server refused it, so it must not be offered again. Returns whether the user can be asked for another. */
    default boolean reject() {
        return false;
    }

    static Secret of(String value) {
        return () -> value;
    }
}
