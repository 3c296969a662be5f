package forager.feature.load;

import static java.util.Objects.requireNonNull;

import forager.core.home.Digests;
import forager.core.job.Quantities;
import forager.engine.Partition;
import forager.feature.pack.RawTable;
import forager.files.DataFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The files that make one partition: a single one, or for a table without partitions, all of them. */
record Batch(RawTable table, Partition partition, List<DataFile> files) implements LoadSource.Input {
    static List<Batch> of(List<SourceFile> files) {
        Map<List<Object>, Batch> batches = new LinkedHashMap<>();
        for (SourceFile each : files) {
            List<Object> key = List.of(each.table().name(), each.partition());
            batches.putIfAbsent(key, new Batch(each.table(), each.partition(), new ArrayList<>()));
            requireNonNull(batches.get(key)).files.add(each.file());
        }
        return List.copyOf(batches.values());
    }

    static long size(List<Batch> batches) {
        return batches.stream()
                .flatMap(batch -> batch.files.stream())
                .mapToLong(DataFile::size)
                .sum();
    }

    @Override
    public String name() {
        return Quantities.some(files.stream().map(DataFile::name).toList());
    }

    @Override
    public String key() {
        return table.name() + "-" + partition.key();
    }

    @Override
    public int fileCount() {
        return files.size();
    }

    /** Changes when one of the files is written to. */
    String version() throws IOException {
        return Digests.version(files.stream().map(DataFile::path).toList());
    }
}
