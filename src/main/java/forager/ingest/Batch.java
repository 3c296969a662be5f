package forager.ingest;

import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.pack.RawTable;
import forager.script.Digests;
import forager.warehouse.Partition;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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
        StringBuilder version = new StringBuilder();
        for (SourceFile file : files) {
            version.append(Digests.version(file.path()));
        }
        return version.toString();
    }

    /** Of the contents, whatever the files are called. Without a key, the same rows twice would count twice, and are refused. */
    String digest(Progress progress) throws IOException {
        Map<String, SourceFile> digests = new TreeMap<>();
        for (SourceFile file : files) {
            SourceFile same = digests.put(file.digest(progress), file);
            if (same != null && table.key().isEmpty() && !file.isParquet()) {
                throw new Failure(same.name() + " and " + file.name()
                        + " have the same rows. Move one of them out of the folder.");
            }
        }
        return digests.size() == 1 && files.size() == 1
                ? String.join("", digests.keySet())
                : Digests.of(digests.keySet() + " of " + (table.key().isEmpty() ? files.size() : 0));
    }
}
