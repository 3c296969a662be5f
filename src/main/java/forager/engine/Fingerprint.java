package forager.engine;

/**
 * Changes whenever the rows of a table or a partition may have, for the login that took it.
 *
 * @param bytes the size of its files; 0 if that is not known
 * @param settled false while a transaction may be open. Its files are listed already, and its commit would change none of them, so
 *     the digest may be compared with an earlier one, but not kept.
 */
public record Fingerprint(String digest, long bytes, boolean settled) {}
