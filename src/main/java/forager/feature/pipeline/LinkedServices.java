package forager.feature.pipeline;

import forager.engine.Warehouse;
import forager.store.Storage;

/** The connections and storage entries that the user has chosen for a pipeline's linked services. */
public interface LinkedServices {
    /** @param address the same for one cluster and database, by whatever name it was chosen */
    record Cluster(Warehouse warehouse, String address) {}

    Cluster cluster(String linkedService);

    Storage storage(String linkedService);
}
