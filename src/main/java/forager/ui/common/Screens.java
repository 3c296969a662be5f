package forager.ui.common;

import forager.learn.ModelFile;
import forager.learn.TrainRequest;
import forager.pack.Exploration;
import forager.pack.Pack;
import forager.script.TableName;
import forager.storage.BlobPath;
import forager.storage.StorageEntry;
import forager.warehouse.Partition;
import java.util.Map;
import java.util.Optional;

/** Opens, or brings forward, one of a connection's tabs. */
public interface Screens {
    void overview(Pack pack);

    void exploration(Pack pack, Exploration exploration, Map<String, String> values);

    void table(TableName table, Optional<Partition> partition);

    void load();

    /** In a new tab. */
    void query(String text);

    /** Asks for scripts, and opens each in a new tab. */
    void openScripts();

    void packsChanged();

    void steps(TableName table);

    void transform(Optional<TableName> table);

    /** The form, with the table filled in. */
    void train(TableName table);

    /** Starts at once. */
    void train(TrainRequest request);

    void model(ModelFile model);

    void storage(StorageEntry entry, BlobPath folder);

    /** @param table empty for a pack's sample */
    void downsample(Optional<TableName> table);

    /** Switches to Local, whose tables have changed, and opens one there. */
    void localTable(TableName table);

    void localTablesChanged();
}
