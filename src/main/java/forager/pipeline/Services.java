package forager.pipeline;

import forager.storage.Storage;
import forager.warehouse.Warehouse;

/** What the user has put in the place of a pipeline's linked services. */
public interface Services {
    /** @param address the same for one cluster and database, by whatever name it was chosen */
    record Cluster(Warehouse warehouse, String address) {}

    Cluster cluster(String linkedService);

    Storage storage(String linkedService);
}
