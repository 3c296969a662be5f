package forager.engine;

/**
 * What a cluster says of a table's files when it lists them anew, which reads none of them.
 *
 * @param changedMillis the latest change to a file or a directory, by the storage's clock
 */
public record FileStats(long files, long bytes, long changedMillis) {}
