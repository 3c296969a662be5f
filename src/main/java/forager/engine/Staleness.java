package forager.engine;

import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.home.Digests;
import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import java.util.Optional;

/** Detects an optimized copy that is out of date, and a load that has not finished. It reads no rows. */
public final class Staleness {
    private static final String ORIGINAL = "original";

    private Staleness() {}

    /** What an optimized copy records of its original. */
    public static Origin originOfCopy(Catalog catalog, Table original) {
        String partitions =
                catalog.partitions(original).stream().map(Partition::key).collect(joining("\n"));
        String definition = Digests.of(HIVE.declarations(original.allColumns()) + original.location() + partitions);
        Origin origin = Origin.UNKNOWN
                .with(ORIGINAL, original.name().toString())
                .with("definition", definition.substring(0, 16));
        return catalog.fileStats(original.name())
                .map(files -> origin.with("files", "" + files.files())
                        .with("bytes", "" + files.bytes())
                        .with("changed", "" + files.changedMillis()))
                .orElse(origin);
    }

    /** The warning for a query that reads the table, if it needs one. */
    public static Optional<String> warning(Catalog catalog, Table table) {
        if (table.ownership().isEmpty()) {
            return Optional.empty();
        }
        TableOwnership ownership = table.ownership().get();
        if (ownership.sources().values().stream().anyMatch(Provenance::switching)) {
            return Optional.of(
                    "A load into " + table.name()
                            + " has not finished, so some partitions may hold its rows and others the earlier ones. If it was interrupted, run it again.");
        }
        if (ownership.role() != TableOwnership.Role.COPY) {
            return Optional.empty();
        }
        Origin recorded = ownership.whole().origin();
        String name =
                recorded.isKnown() ? recorded.get(ORIGINAL) : ownership.whole().description();
        try {
            return catalog.find(TableName.parse(name))
                    .filter(original -> recorded.isKnown()
                            ? !recorded.equals(originOfCopy(catalog, original))
                            : isNewer(catalog, original, table))
                    .map(original -> table.name() + " is out of date: it is an optimized copy of " + name
                            + ", whose files have changed since. Optimize " + name + " again, or read that table.");
        } catch (StatementRefusedException | BadRequest e) {
            return Optional.of(table.name() + " may be out of date: it is an optimized copy of " + name
                    + ", which Forager could not check. " + e.getMessage());
        }
    }

    /** For a copy by release 0.1.0, which recorded only its original's name. */
    private static boolean isNewer(Catalog catalog, Table original, Table copy) {
        return catalog.fileStats(original.name()).map(FileStats::changedMillis).orElse(0L)
                > catalog.fileStats(copy.name()).map(FileStats::changedMillis).orElse(Long.MAX_VALUE);
    }
}
