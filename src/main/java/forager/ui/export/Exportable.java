package forager.ui.export;

import forager.app.Workbench;
import forager.core.data.RowSource;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.TableOwnership;
import forager.feature.sample.LocalCopy;
import forager.present.export.Destination;
import forager.tables.GeneratedData;
import forager.ui.common.ConnectionContext;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/** Rows that can be saved whole. Each way returns their number. */
public interface Exportable {
    /** Its name as a table on Local, whose second part is also its file's. */
    TableName suggestedName();

    /** What the user should know beforehand; empty if nothing. */
    default String caveat() {
        return "";
    }

    long save(Destination destination, Progress progress) throws IOException;

    long keepLocally(TableName target, Consent consent, Progress progress) throws IOException;

    /** @param source the table that the rows are made from, if that is known */
    static Exportable rows(
            ConnectionContext site, TableName name, Optional<TableName> source, Function<Progress, RowSource> rows) {
        Workbench workbench = site.app().workbench();
        return new Exportable() {
            @Override
            public TableName suggestedName() {
                return name;
            }

            @Override
            public long save(Destination destination, Progress progress) throws IOException {
                return workbench.export().save(rows.apply(progress), OptionalLong.empty(), destination, progress);
            }

            @Override
            public long keepLocally(TableName target, Consent consent, Progress progress) throws IOException {
                LocalCopy copy = workbench.localCopy();
                TableOwnership.Data data = source.isEmpty()
                        ? TableOwnership.Data.REAL
                        : site.inSession(session -> GeneratedData.of(session.catalog(), List.of(source.get())))
                                .run(progress);
                return copy.result(
                        rows.apply(progress),
                        OptionalLong.empty(),
                        copy.prepareForResult(target, data, consent, progress),
                        progress);
            }
        };
    }

    static Exportable table(ConnectionContext site, TableName name) {
        Workbench workbench = site.app().workbench();
        return new Exportable() {
            @Override
            public TableName suggestedName() {
                return name;
            }

            @Override
            public long save(Destination destination, Progress progress) throws IOException {
                return workbench.export().table(site.warehouse(), name, destination, progress);
            }

            @Override
            public long keepLocally(TableName target, Consent consent, Progress progress) throws IOException {
                return workbench.localCopy().table(site.warehouse(), name, target, consent, progress);
            }
        };
    }
}
