package forager.engine;

/**
 * Changes whenever the rows of a table or a partition may have, for the login that took it.
 *
 * @param bytes the size of its files; 0 if that is not known
 */
public record Fingerprint(String digest, long bytes) {}
