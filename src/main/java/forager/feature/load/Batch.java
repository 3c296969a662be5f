package forager.feature.load;

import forager.core.home.Digests;
import forager.core.job.Quantities;
import forager.engine.Partition;
import forager.feature.pack.RawTable;
import forager.files.DataFile;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;

/** The files that make one partition: a single one, or for a table without partitions, all of them. */
record Batch(RawTable table, Partition partition, List<DataFile> files) implements LoadSource.Input {
    static List<Batch> of(List<SourceFile> files) {
        return files.stream()
                .collect(Collectors.groupingBy(
                        file -> List.of(file.table().name(), file.partition()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(together -> new Batch(
                        together.get(0).table(),
                        together.get(0).partition(),
                        together.stream().map(SourceFile::file).toList()))
                .toList();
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
