package forager.ui.answer;

import forager.export.Destination;
import forager.job.Consent;
import forager.job.Failure;
import forager.job.Progress;
import forager.results.ResultStore;
import forager.sample.LocalCopy;
import forager.script.TableName;
import forager.ui.export.Exportable;
import forager.warehouse.Conversation;
import forager.warehouse.Mark;
import forager.warehouse.RowSource;
import forager.warehouse.Session;
import forager.workbench.Workbench;
import java.io.IOException;
import java.util.OptionalLong;

/** A result that was fetched whole is saved as it is. One that was cut off is asked for again. */
public record AnswerExport(Workbench workbench, Conversation conversation, Answer answer) implements Exportable {
    @Override
    public TableName suggestedName() {
        return new TableName("kept", "result");
    }

    @Override
    public String caveat() {
        return answer.store().isCutOff() ? "This result was cut off, so its statement runs again." : "";
    }

    @Override
    public long save(Destination destination, Progress progress) throws IOException {
        progress.step("Writing " + destination);
        return workbench.export().save(rows(progress), expected(), destination, progress);
    }

    @Override
    public long keepLocally(TableName target, Consent consent, Progress progress) throws IOException {
        LocalCopy copy = workbench.localCopy();
        return copy.result(
                rows(progress), expected(), Mark.Data.REAL, copy.claimForCopy(target, consent, progress), progress);
    }

    private OptionalLong expected() {
        return answer.store().isCutOff()
                ? OptionalLong.empty()
                : OptionalLong.of(answer.store().size());
    }

    private RowSource rows(Progress progress) {
        ResultStore store = answer.store();
        if (!store.isCutOff()) {
            return store.source(store.columns(), progress);
        }
        if (!answer.repeatable()) {
            throw new Failure(
                    "This result was cut off, and its statement, or one after it, changes things, so Forager does not run it again."
                            + " Run the query by itself, or with a higher row limit.");
        }
        return sink -> {
            try (Session session = conversation.open(progress)) {
                String database = session.catalog().currentDatabase();
                if (!database.equals(answer.database())) {
                    throw new Failure("This result was cut off, and its tab has gone from the database "
                            + answer.database() + " to " + database + " since. Run the query again.");
                }
                session.run(answer.sql(), sink);
            }
        };
    }
}
