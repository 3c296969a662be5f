package forager.feature.pipeline;

import forager.engine.Warehouse;
import forager.store.Storage;

/** What the user has put in the place of a pipeline's linked services. */
public interface LinkedServices {
    /** @param address the same for one cluster and database, by whatever name it was chosen */
    record Cluster(Warehouse warehouse, String address) {}

    Cluster cluster(String linkedService);

    Storage storage(String linkedService);
}
