package forager.ingest;

import forager.job.Progress;
import forager.job.Quantities;
import forager.pack.RawTable;
import forager.script.Digests;
import forager.warehouse.Partition;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The files that make one partition: a single one, or for a table without partitions, all of them. */
record Batch(RawTable table, Partition partition, List<SourceFile> files) {
    static List<Batch> of(List<SourceFile> files) {
        return files.stream()
                .collect(Collectors.groupingBy(
                        file -> List.of(file.table().name(), file.partition()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .map(together ->
                        new Batch(together.get(0).table(), together.get(0).partition(), together))
                .toList();
    }

    String name() {
        return Quantities.some(files.stream().map(SourceFile::name).toList());
    }

    /** Its name in the journal. */
    String key() {
        return table.name() + "-" + partition.key();
    }

    long size() throws IOException {
        long size = 0;
        for (SourceFile file : files) {
            size += file.size();
        }
        return size;
    }

    /** Changes when one of the files is written to. */
    String version() throws IOException {
        return Digests.version(files.stream().map(SourceFile::path).toList());
    }

    /** Of the contents, whatever the files are called. */
    String digest(Progress progress) throws IOException {
        Set<String> digests = new TreeSet<>();
        for (SourceFile file : files) {
            digests.add(file.digest(progress));
        }
        return digests.size() == 1 && files.size() == 1
                ? String.join("", digests)
                : Digests.of(digests + " of " + (table.key().isEmpty() ? files.size() : 0));
    }
}
