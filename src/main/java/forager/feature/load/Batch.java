package forager.feature.load;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNull;

import forager.core.home.Digests;
import forager.core.job.Quantities;
import forager.core.sql.SqlRunner;
import forager.engine.Partition;
import forager.engine.duckdb.DuckDbSql;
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

    /** A note for each of the pack's report conditions that some of these rows meet. */
    List<String> reports(SqlRunner db, String rows) {
        List<String> notes = new ArrayList<>();
        String typed =
                "(SELECT " + DuckDbSql.casts(table.columns()) + partition.asColumns(DUCKDB) + " FROM " + rows + ")";
        table.reports().forEach((what, condition) -> {
            long count = db.count(typed + " WHERE " + condition);
            if (count > 0) {
                notes.add(name() + " has " + Quantities.count(count, "row") + " " + what + ".");
            }
        });
        return notes;
    }

    /** Changes when one of the files is written to. */
    String version() throws IOException {
        return Digests.version(files.stream().map(DataFile::path).toList());
    }
}
