package forager.ingest;

/** A load, in plain values, so that an interrupted one can be asked for again. */
public record LoadRequest(String pack, String folder, String database, ReadOptions options) {}
