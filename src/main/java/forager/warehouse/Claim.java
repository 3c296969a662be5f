package forager.warehouse;

import forager.job.BadRequest;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.script.Dialect;
import forager.script.TableName;
import java.util.Map;
import java.util.Optional;

/**
 * Proof that Forager may write to a table: it is absent, or marked as Forager's for this role. Writers take claims, not
 * names, and look again just before they switch, so what the user agreed to replace is what gets replaced.
 */
public record Claim(TableName name, Mark.Role role, Optional<Table> existing) {
    /** Generated rows live here and nowhere else. */
    public static final String DEMO_DATABASE = "demo";

    public static Claim of(Catalog catalog, TableName name, Mark.Role role) {
        Optional<Table> existing = catalog.find(name);
        if (existing.isPresent()) {
            String otherName = role == Mark.Role.LOADED
                    ? "Choose another database, such as " + name.database() + "_forager."
                    : "Choose another table, such as " + name + "_forager.";
            Mark mark = existing.get()
                    .mark()
                    .orElseThrow(() ->
                            new Failure("Forager did not create " + name + ", so it will not change it. " + otherName));
            if (mark.role() != role) {
                throw new Failure(
                        name + " holds " + mark.role().contents() + ", which this would destroy. " + otherName);
            }
        }
        return new Claim(name, role, existing);
    }

    /**
     * Claims a table that is to be written whole, and asks before its rows are replaced. No session is open while the user decides.
     *
     * @param holding what its rows are to their source, such as "a copy"
     */
    public static Claim agreed(
            Warehouse warehouse, TableName name, Mark.Role role, String holding, Consent consent, Progress progress) {
        warehouse.requireWritable();
        Claim claim;
        try (Session session = warehouse.open(progress)) {
            session.writer().recover(name);
            claim = of(session.catalog(), name, role);
        }
        if (claim.existing().isPresent()) {
            consent.require(name + " already holds " + holding + " of " + claim.source() + ".");
        }
        return claim;
    }

    /** A cluster may have a database of the same name that is someone's own. Forager loads no files into that. */
    public static boolean isGenerated(Session session, String database) {
        Catalog catalog = session.catalog();
        return database.equals(DEMO_DATABASE)
                && catalog.tables(database).stream()
                        .flatMap(table -> catalog.find(table.name()).flatMap(Table::mark).stream())
                        .anyMatch(mark -> session.dialect() == Dialect.LOCAL || mark.role() == Mark.Role.LOADED);
    }

    /** Fails if rows would move into the demo database or out of it. */
    public static void keepGeneratedRowsApart(String fromDatabase, TableName to) {
        if (fromDatabase.equals(DEMO_DATABASE) != to.database().equals(DEMO_DATABASE)) {
            throw new BadRequest("Generated rows stay in the database " + DEMO_DATABASE
                    + ", and real ones out of it. Choose another table.");
        }
    }

    /** What a table that was written whole was made from; empty if there is none. */
    public String source() {
        return sources().getOrDefault(Mark.WHOLE_TABLE, "");
    }

    public Map<String, String> sources() {
        return existing.flatMap(Table::mark).map(Mark::sources).orElse(Map.of());
    }

    public void confirm(Catalog catalog) {
        if (!of(catalog, name, role).equals(this)) {
            throw new Failure(
                    name + " was changed by someone else while this job ran, so it is left as it is now. Try again.");
        }
    }
}
