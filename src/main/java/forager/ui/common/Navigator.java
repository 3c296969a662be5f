package forager.ui.common;

import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.feature.cube.Subject;
import forager.feature.learn.ModelFile;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.store.BlobPath;
import forager.store.StorageEntry;
import java.nio.file.Path;
import java.util.Map;

/** Opens, or brings forward, one of a connection's tabs. Only a screen that another links to needs a method here. */
public interface Navigator {
    void overview(Pack pack);

    void exploration(Pack pack, Exploration exploration, Map<String, String> values);

    void table(TableName table);

    void partition(TableName table, Partition partition);

    /** Switches to Local, and opens a table there. */
    void localTable(TableName table);

    void dashboard(Path file);

    /** A query's rows. */
    void explore(Subject query);

    void script(Path file);

    /** The user's dashboards or saved queries have changed. */
    void savedChanged();

    void trainOnLocal(TableName table);

    void load();

    /** In a new tab. */
    void query(String text);

    /** Asks for scripts, and opens each in a new tab. */
    void openScripts();

    void packsChanged();

    void steps(TableName table);

    void transform(TableName table);

    /** The form, with the table filled in. */
    void train(TableName table);

    /** Starts at once. */
    void train(TrainRequest request);

    void trainOnLocal(TrainRequest request);

    void model(ModelFile model);

    void storage(StorageEntry entry, BlobPath folder);

    void downsamplePack();

    void downsample(TableName table);
}
