package forager.ui.common;

import forager.pack.Exploration;
import forager.pack.Pack;
import forager.script.TableName;
import forager.storage.BlobPath;
import forager.storage.StorageEntry;
import forager.warehouse.Partition;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Opens, or brings forward, one of a connection's tabs. */
public interface Screens {
    void overview(Pack pack);

    void exploration(Pack pack, Exploration exploration, Map<String, String> values);

    void table(TableName table, Optional<Partition> partition);

    void load();

    void upload(List<Path> paths, Optional<StorageEntry> entry, Optional<BlobPath> destination);

    /** @param table empty for a pack's sample */
    void downsample(Optional<TableName> table);

    /** Switches to Local, whose tables have changed, and opens one there. */
    void localTable(TableName table);

    void localTablesChanged();
}
