package forager.sandbox.server;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.metastore.MetaStorePreEventListener;
import org.apache.hadoop.hive.metastore.api.InvalidOperationException;
import org.apache.hadoop.hive.metastore.events.PreAlterTableEvent;
import org.apache.hadoop.hive.metastore.events.PreEventContext;

/** Plays EMR's Glue catalog, which cannot rename a table, in the databases whose names start with "glue". */
public final class NoRenames extends MetaStorePreEventListener {
    public NoRenames(Configuration configuration) {
        super(configuration);
    }

    @Override
    public void onEvent(PreEventContext event) throws InvalidOperationException {
        if (event instanceof PreAlterTableEvent change
                && change.getOldTable().getDbName().startsWith("glue")
                && !change.getOldTable()
                        .getTableName()
                        .equals(change.getNewTable().getTableName())) {
            throw new InvalidOperationException("Table rename is not supported");
        }
    }
}
