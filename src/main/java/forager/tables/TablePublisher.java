package forager.tables;

import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.ConsentNeededException;
import forager.engine.NewRows;
import forager.engine.Provenance;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.Warehouse;
import forager.engine.WritePermit;
import java.util.List;
import java.util.function.Function;

/**
 * The one way to write a whole table. {@link #prepare} runs every guard and asks the user what must be asked. The engine's
 * writer then writes the rows aside, checks them, and switches them in.
 */
public final class TablePublisher {
    /** Produces the rows and hands them to {@link #write}. It runs a second time if the user first has to agree. */
    @FunctionalInterface
    public interface Attempt<T, E extends Exception> {
        T run() throws E;
    }

    private final Consent consent;
    private final Provenance.Comparison comparison;
    private TableOwnership ownership;
    private WritePermit permit;

    private TablePublisher(
            WritePermit permit, TableOwnership ownership, Provenance.Comparison comparison, Consent consent) {
        this.permit = permit;
        this.ownership = ownership;
        this.comparison = comparison;
        this.consent = consent;
    }

    /**
     * Fails unless Forager may write the table. No session is open while the user decides.
     *
     * @param inputs the warehouse's tables that the rows come from
     * @param description what is to be recorded on the table
     */
    public static TablePublisher prepare(
            Warehouse warehouse,
            TableName target,
            List<TableName> inputs,
            Function<Catalog, TableOwnership> description,
            Consent consent,
            Progress progress) {
        requireNotAmong(inputs, target);
        warehouse.requireWritable();
        TablePublisher publisher;
        try (Session session = warehouse.open(progress)) {
            TableOwnership ownership = description.apply(session.catalog());
            GeneratedData.requireKeptApart(ownership.data(), target);
            session.writer().requireRights(target);
            session.writer().recover(target);
            WritePermit permit = WritePermit.of(session.catalog(), target, ownership.role());
            publisher = new TablePublisher(
                    permit, ownership, permit.comparison(session, ownership.whole(), consent), consent);
        }
        if (publisher.comparison == Provenance.Comparison.OTHER
                || publisher.comparison == Provenance.Comparison.EDITED) {
            publisher.ask(publisher.question());
        }
        return publisher;
    }

    /** No warehouse tells names apart by their letter case. */
    public static void requireNotAmong(List<TableName> inputs, TableName target) {
        if (inputs.stream().map(TableName::toString).anyMatch(target.toString()::equalsIgnoreCase)) {
            throw new Failure(
                    "The new rows cannot replace " + target + ", which they come from. Choose another table.");
        }
    }

    /** For rows that come from one table. They keep its withheld columns, and stay generated if it is. */
    public static TableOwnership derivedFrom(
            Catalog catalog, Table source, TableOwnership.Role role, Provenance provenance) {
        return TableOwnership.ofWholeTable(role, provenance, source.withheld(), GeneratedData.of(catalog, source));
    }

    private String question() {
        if (comparison == Provenance.Comparison.EDITED) {
            return permit.editedMessage();
        }
        String earlier = permit.recorded().description();
        return permit.name() + " already holds "
                + switch (permit.role()) {
                    case SAMPLE -> "a sample (" + earlier + ") with other settings or from other rows.";
                    case IMPORTED, LOADED -> "other rows, and an import replaces the whole table.";
                    case COPY -> "a copy of " + earlier + ".";
                    case OUTCOME -> "the outcome of " + earlier + ".";
                };
    }

    private void ask(String question) {
        consent.require(question);
        permit = permit.withConsent();
    }

    public WritePermit permit() {
        return permit;
    }

    /** Whether the table holds these very rows, untouched since Forager wrote them. */
    public boolean isUpToDate() {
        return comparison == Provenance.Comparison.SAME;
    }

    /** Records the columns that are never a model's features. */
    public void withhold(List<String> columns) {
        ownership = TableOwnership.ofWholeTable(ownership.role(), ownership.whole(), columns, ownership.data());
    }

    /** No session may be open, because the user is asked if the new rows turn out to discard something. */
    public <T, E extends Exception> T publish(Attempt<T, E> attempt) throws E {
        try {
            return attempt.run();
        } catch (ConsentNeededException e) {
            ask(e.getMessage());
            return attempt.run();
        }
    }

    public void write(Session session, NewRows rows, Progress progress) {
        progress.step("Writing " + permit.name(), 0.9);
        session.writer().replaceTable(permit, rows, ownership);
    }
}
