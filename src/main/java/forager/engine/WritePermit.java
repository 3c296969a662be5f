package forager.engine;

import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.sql.TableName;
import java.util.Optional;

/**
 * Proof that Forager may write to a table: it is absent, or Forager created it for this role. Writers take permits, not
 * names, and look again just before they switch, so what the user agreed to replace is what gets replaced.
 *
 * @param agreed whether the user has agreed to lose what the table holds
 */
public record WritePermit(TableName name, TableOwnership.Role role, Optional<Table> existing, boolean agreed) {

    public static WritePermit of(Catalog catalog, TableName name, TableOwnership.Role role) {
        Optional<Table> existing = catalog.find(name);
        if (existing.isPresent()) {
            String otherName = role == TableOwnership.Role.LOADED
                    ? "Choose another database, such as " + name.database() + "_forager."
                    : "Choose another table, such as " + name + "_forager.";
            TableOwnership ownership = existing.get()
                    .ownership()
                    .orElseThrow(() ->
                            new Failure("Forager did not create " + name + ", so it will not change it. " + otherName));
            if (ownership.role() != role) {
                throw new Failure(
                        name + " holds " + ownership.role().contents() + ", which this would destroy. " + otherName);
            }
        }
        return new WritePermit(name, role, existing, false);
    }

    public WritePermit withConsent() {
        return new WritePermit(name, role, existing, true);
    }

    /** What is on record for a table that was written whole. */
    public Provenance recorded() {
        return recorded(TableOwnership.WHOLE_TABLE);
    }

    public Provenance recorded(String partition) {
        return existing.flatMap(Table::ownership)
                .map(ownership -> ownership.source(partition))
                .orElse(Provenance.UNKNOWN);
    }

    /** Compares the whole table with what is to be written. It scans the table only if that could spare the user a question. */
    public Provenance.Comparison comparison(Session session, Provenance wanted, Consent consent) {
        if (existing.isEmpty()) {
            return Provenance.Comparison.ABSENT;
        }
        // Nothing on record can show that a copy or an outcome would be the same again.
        boolean repeatable = role == TableOwnership.Role.SAMPLE || role == TableOwnership.Role.IMPORTED;
        return !repeatable || consent.isGiven() || !recorded().mayBe(wanted)
                ? Provenance.Comparison.OTHER
                : recorded().against(wanted, TableContents.ofTable(session, existing.get()));
    }

    public String editedMessage() {
        return name + " has been changed since Forager wrote it, and those changes would be lost.";
    }

    /** For a writer, just before it switches: what the table holds, unless nothing is there or the user has agreed to lose it. */
    public Optional<TableContents> unprotectedContents(Session session) {
        return agreed ? Optional.empty() : existing.map(table -> TableContents.ofTable(session, table));
    }

    /** Fails unless the table is unedited and from the same origin, or its rows equal the new ones. */
    public void requireNothingLost(TableContents held, Provenance wanted, TableContents written) {
        Provenance.Comparison comparison = recorded().against(wanted, held);
        if (comparison != Provenance.Comparison.SAME && !held.equals(written)) {
            throw new ConsentNeededException(
                    comparison == Provenance.Comparison.EDITED
                            ? editedMessage()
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
