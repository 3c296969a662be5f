package forager.cli;

import forager.store.BlobPath;
import forager.store.Storage;
import forager.store.StorageEntry;
import java.util.Optional;
import picocli.CommandLine.Option;

/** Where in storage rows go on their way to a cluster. */
final class StagingOptions {
    @Option(
            names = "--container",
            paramLabel = "CONTAINER/PREFIX",
            description = "Where the files for a cluster go. Default: the storage entry's, or else forager.")
    private Optional<String> container = Optional.empty();

    @Option(
            names = "--cluster-address",
            paramLabel = "URI",
            description = "The container as the cluster addresses it, if not by wasbs or s3a.")
    private Optional<String> clusterAddress = Optional.empty();

    Storage applyTo(Storage storage) {
        StorageEntry entry = storage.entry();
        BlobPath root = container.map(BlobPath::parse).orElse(entry.root());
        String address = clusterAddress.orElse(entry.clusterAddressOf(root.container()));
        return new Storage(
                StorageEntry.of(entry.name(), entry.account(), root.container(), root.name(), address),
                storage.store());
    }
}
