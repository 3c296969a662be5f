package forager.ui.result;

import forager.app.Workbench;
import forager.core.data.RowSource;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Session;
import forager.engine.TableOwnership;
import forager.engine.UserSession;
import forager.feature.sample.LocalCopy;
import forager.present.export.Destination;
import forager.present.results.ResultStore;
import forager.ui.export.Exportable;
import java.io.IOException;
import java.util.OptionalLong;

/** A result that was fetched whole is saved as it is. One that was cut off is asked for again. */
public record ResultExport(Workbench workbench, UserSession userSession, StatementResult answer) implements Exportable {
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
                rows(progress),
                expected(),
                copy.prepareForResult(target, TableOwnership.Data.REAL, consent, progress),
                progress);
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
            try (Session session = userSession.open(progress)) {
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
