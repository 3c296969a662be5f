package forager.ui.export;

import forager.export.Destination;
import forager.job.Consent;
import forager.job.Progress;
import forager.sample.LocalCopy;
import forager.script.TableName;
import forager.ui.common.Site;
import forager.warehouse.GeneratedData;
import forager.warehouse.Mark;
import forager.warehouse.RowSource;
import forager.workbench.Workbench;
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
    static Exportable rows(Site site, TableName name, Optional<TableName> source, Function<Progress, RowSource> rows) {
        Workbench workbench = site.desk().workbench();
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
                Mark.Data data = source.isEmpty()
                        ? Mark.Data.REAL
                        : site.inSession(session -> GeneratedData.of(session.catalog(), List.of(source.get())))
                                .run(progress);
                return copy.result(
                        rows.apply(progress),
                        OptionalLong.empty(),
                        data,
                        copy.claimForCopy(target, consent, progress),
                        progress);
            }
        };
    }

    static Exportable table(Site site, TableName name) {
        Workbench workbench = site.desk().workbench();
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
