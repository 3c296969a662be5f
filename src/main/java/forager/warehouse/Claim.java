package forager.warehouse;

import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.script.TableName;
import java.util.Optional;

/**
 * Proof that Forager may write to a table: it is absent, or marked as Forager's for this role. Writers take claims, not
 * names, and look again just before they switch, so what the user agreed to replace is what gets replaced.
 *
 * @param agreed whether the user has agreed to lose what the table holds
 */
public record Claim(TableName name, Mark.Role role, Optional<Table> existing, boolean agreed) {
    /** Writes a table whole. */
    @FunctionalInterface
    public interface Write<T, E extends Exception> {
        T with(Claim claim) throws E;
    }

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
        return new Claim(name, role, existing, false);
    }

    public Claim withConsent() {
        return new Claim(name, role, existing, true);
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
            consent.require(name + " already holds " + holding + " of "
                    + claim.recorded().description() + ".");
        }
        return claim.withConsent();
    }

    /** What is on record for a table that was written whole. */
    public Provenance recorded() {
        return recorded(Mark.WHOLE_TABLE);
    }

    public Provenance recorded(String partition) {
        return existing.flatMap(Table::mark).map(mark -> mark.source(partition)).orElse(Provenance.UNKNOWN);
    }

    /** Compares the whole table with what is to be written. It scans the table only if that could spare the user a question. */
    public Provenance.Standing standing(Session session, Provenance wanted, Consent consent) {
        if (existing.isEmpty()) {
            return Provenance.Standing.ABSENT;
        }
        return consent.isGiven() || !recorded().mayBe(wanted)
                ? Provenance.Standing.OTHER
                : recorded().against(wanted, Contents.ofTable(session, existing.get()));
    }

    /**
     * Runs a write that needs consent only where it would discard something. No session may be open.
     *
     * @param otherRows the question for a table whose rows are from another origin
     */
    public <T, E extends Exception> T write(
            Provenance.Standing standing, String otherRows, Consent consent, Write<T, E> write) throws E {
        String question = standing == Provenance.Standing.OTHER ? otherRows : edited();
        if (standing != Provenance.Standing.OTHER && standing != Provenance.Standing.EDITED) {
            try {
                return write.with(this);
            } catch (ConsentNeeded e) {
                question = e.getMessage();
            }
        }
        consent.require(question);
        return write.with(withConsent());
    }

    private String edited() {
        return name + " has been changed since Forager wrote it, and those changes would be lost.";
    }

    /** For a writer, just before it switches: what the table holds, unless nothing is there or the user has agreed to lose it. */
    public Optional<Contents> atStake(Session session) {
        return agreed ? Optional.empty() : existing.map(table -> Contents.ofTable(session, table));
    }

    /** Fails unless the table is as Forager wrote it from the same origin, or holds just what is to take its place. */
    public void requireNothingLost(Contents held, Provenance wanted, Contents written) {
        Provenance.Standing standing = recorded().against(wanted, held);
        if (standing != Provenance.Standing.SAME && !held.equals(written)) {
            throw new ConsentNeeded(
                    standing == Provenance.Standing.EDITED
                            ? edited()
                            : name
                                    + " holds other rows than would be written now. It has been changed since, or was made from other data or settings.");
        }
    }

    public void confirm(Catalog catalog) {
        if (!of(catalog, name, role).existing.equals(existing)) {
            throw new Failure(
                    name + " was changed by someone else while this job ran, so it is left as it is now. Try again.");
        }
    }
}
