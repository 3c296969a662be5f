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
import java.util.List;
import java.util.Map;

/** Opens, or brings forward, one of a connection's tabs. Only a screen that another links to needs a method here. */
public interface Navigator {
    /** @param selected empty for no database in particular */
    void databases(String selected);

    void editConnection();

    void deleteConnection();

    void overview(Pack pack);

    void exploration(Pack pack, Exploration exploration, Map<String, String> values);

    void table(TableName table);

    void table(TableName table, TableSection section);

    /** Its first rows. */
    void partition(TableName table, Partition partition);

    void explore(TableName table, Partition partition);

    /** With a tile for that column. */
    void explore(TableName table, String column);

    void localTable(TableName table);

    void dashboard(Path file);

    /** A query's rows. */
    void explore(Subject query);

    void script(Path file);

    /** The user's dashboards or saved queries have changed. */
    void savedChanged();

    void trainOnLocal(TableName table);

    /** @param files none to let the user choose them */
    void addData(List<Path> files);

    void load(Pack pack);

    /** Puts text into the editor. */
    void insert(String text);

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

    void downsample(Pack pack);

    void downsample(TableName table);
}
