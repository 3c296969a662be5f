package forager.feature.load;

import forager.core.sql.TableName;
import forager.engine.Origin;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.TableLoad;
import forager.feature.pack.RawTable;
import java.io.IOException;
import java.util.List;

/** Where a load's files are: on this computer, or where only the cluster sees them. */
interface LoadSource<T extends LoadSource.Input> {
    /** The files that make one partition. */
    interface Input {
        RawTable table();

        Partition partition();

        /** Its name in the journal. */
        String key();

        String name();

        int fileCount();
    }

    List<T> inputs();

    /** The files that are not the pack's. */
    List<String> ignored();

    /** It may have to read the files whole. */
    Origin origin(T input);

    /** Whether the rows that the journal has on record are still where they were put. */
    boolean stillHas(T input, LoadJournal.Staged staged);

    /** Checks the unread files and records them in the journal. Afterwards the warehouse can reach the rows of all that changed. */
    void stage(List<T> unread, List<T> changed, LoadPlan plan) throws IOException;

    /** Makes the staged rows the tables' own, all or nothing. */
    default void switchIn(List<TableLoad> loads, LoadJournal journal, Session session) {
        journal.switchIn(loads, session);
    }

    /** The directory of a new table, for {@link TableLoad}. */
    String location(TableName table);

    /** Where the staged rows are, for {@link TableLoad.Part}. */
    String location(T input, LoadJournal.Staged staged);
}
