package forager.ui.export;

import forager.export.Destination;
import forager.job.Consent;
import forager.job.Progress;
import forager.sample.LocalCopy;
import forager.script.TableName;
import forager.ui.common.Site;
import forager.warehouse.RowSource;
import forager.workbench.Workbench;
import java.io.IOException;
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

    /** @param database the one that the rows come from */
    static Exportable rows(Workbench workbench, TableName name, String database, Function<Progress, RowSource> rows) {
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
                return copy.result(
                        rows.apply(progress),
                        OptionalLong.empty(),
                        copy.claimForResult(database, target, consent, progress),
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
