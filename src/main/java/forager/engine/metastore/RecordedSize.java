package forager.engine.metastore;

import forager.engine.FileStats;
import forager.engine.Partition;
import forager.engine.Provenance;
import forager.engine.Table;
import forager.engine.TableSize;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** Puts together what a metastore has on record of a table's size, and what a listing of its files says. */
final class RecordedSize {
    private RecordedSize() {}

    static TableSize of(Table table, Partition partition, Map<String, String> statistics, Optional<FileStats> files) {
        OptionalLong recordedBytes = number(statistics, "totalSize");
        boolean ofOtherFiles = files.isPresent()
                && recordedBytes.isPresent()
                && recordedBytes.getAsLong() != files.get().bytes();
        // Spark's statistics have neither property.
        boolean doubted = statistics.containsKey("numFiles")
                && !statistics.getOrDefault("COLUMN_STATS_ACCURATE", "").contains("BASIC_STATS");
        Optional<TableSize.Rows> rows = positive(statistics, "numRows")
                .map(count -> new TableSize.Rows(
                        count, ofOtherFiles || doubted ? TableSize.Basis.OLD_STATISTICS : TableSize.Basis.STATISTICS))
                .or(() -> written(table, partition).map(count -> new TableSize.Rows(count, TableSize.Basis.WRITTEN)));
        if (files.isPresent()) {
            Optional<Instant> changed = Optional.of(files.get().changedMillis())
                    .filter(millis -> millis > 0)
                    .map(Instant::ofEpochMilli);
            return new TableSize(
                    rows,
                    OptionalLong.of(files.get().bytes()),
                    /* listed= */ true,
                    OptionalLong.of(files.get().files()),
                    changed);
        }
        return new TableSize(
                rows,
                recordedBytes.orElse(0) > 0 ? recordedBytes : OptionalLong.empty(),
                /* listed= */ false,
                OptionalLong.empty(),
                positive(statistics, "transient_lastDdlTime").map(Instant::ofEpochSecond));
    }

    private static Optional<Long> written(Table table, Partition partition) {
        List<Provenance> sources = table.ownership()
                .map(own -> partition.values().isEmpty()
                        ? List.copyOf(own.sources().values())
                        : List.of(own.source(partition.key())))
                .orElse(List.of());
        return sources.isEmpty()
                        || sources.stream().anyMatch(source -> source.rows().isEmpty())
                ? Optional.empty()
                : Optional.of(sources.stream()
                        .mapToLong(source -> source.rows().orElseThrow())
                        .sum());
    }

    /** Hive records 0 or -1 rows for files that it has not counted. */
    private static Optional<Long> positive(Map<String, String> statistics, String name) {
        return number(statistics, name).stream()
                .filter(number -> number > 0)
                .boxed()
                .findFirst();
    }

    static OptionalLong number(Map<String, String> statistics, String name) {
        String text = statistics.getOrDefault(name, "");
        return text.matches("\\d{1,15}") ? OptionalLong.of(Long.parseLong(text)) : OptionalLong.empty();
    }
}
