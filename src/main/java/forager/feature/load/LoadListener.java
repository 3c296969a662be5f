package forager.feature.load;

import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.feature.pack.Pack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Hears what a load has written, once the tables have it. A failure here leaves the load as it is. */
@FunctionalInterface
public interface LoadListener {
    /** @param uploaded the very file that the cluster now reads, which is here only during the call; empty if there is none */
    record Written(TableName table, Partition partition, long rows, Optional<Path> uploaded) {}

    void loaded(Pack pack, String database, List<Written> partitions, Progress progress) throws IOException;
}
