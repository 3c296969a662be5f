package forager.ui.table;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import forager.engine.Capability;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import forager.engine.TableSize;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.jspecify.annotations.Nullable;

/** A table's partitions with their sizes. Each size takes two requests to a cluster, so of many only the last are measured unasked. */
final class PartitionsViewModel {
    static final int MEASURED_UNASKED = 100;

    private static final int BATCH = 50;

    final AsyncState<Boolean> measuring;
    final ObjectProperty<Map<Partition, TableSize>> sizes = new SimpleObjectProperty<>(Map.of());
    final List<Partition> partitions;

    private final Scope scope;
    private final ConnectionContext connection;
    private final Table table;

    /** Hive lets a partition have a name that is no value of its type. Then the names are shown as text. */
    private final boolean namesFitTypes;

    PartitionsViewModel(Scope scope, ConnectionContext connection, Table table, List<Partition> partitions) {
        this.scope = scope;
        this.connection = connection;
        this.table = table;
        this.partitions = partitions;
        this.namesFitTypes = partitions.stream().allMatch(PartitionsViewModel::fitsTypes);
        this.measuring = scope.state(JobKind.MINOR);
    }

    void measureTheLast() {
        measure(
                connection.can(Capability.CHEAP_SCANS)
                        ? partitions
                        : partitions.subList(Math.max(0, partitions.size() - MEASURED_UNASKED), partitions.size()));
    }

    void measureTheRest() {
        measure(partitions.stream()
                .filter(partition -> !sizes.get().containsKey(partition))
                .toList());
    }

    private void measure(List<Partition> wanted) {
        int batch = connection.can(Capability.CHEAP_SCANS) ? Integer.MAX_VALUE : BATCH;
        Map<Partition, TableSize> found = new HashMap<>(sizes.get());
        measuring.start("Measuring the partitions of " + table.name(), progress -> {
            try (Session session = connection.warehouse().open(progress)) {
                for (int done = 0; done < wanted.size(); ) {
                    List<Partition> some = wanted.subList(done, done + Math.min(batch, wanted.size() - done));
                    progress.part(some.get(0).toString(), done, some.size(), wanted.size());
                    Iterator<TableSize> measured =
                            session.catalog().sizes(table, some).iterator();
                    some.forEach(partition -> found.put(partition, measured.next()));
                    done += some.size();
                }
                return true;
            } finally {
                scope.publish(() -> sizes.set(found));
            }
        });
    }

    private TableSize sizeOf(Partition partition) {
        return sizes.get().getOrDefault(partition, TableSize.UNKNOWN);
    }

    private boolean hasBytes() {
        return sizes.get().values().stream().anyMatch(size -> size.bytes().isPresent());
    }

    private boolean hasRows() {
        return sizes.get().values().stream().anyMatch(size -> size.rows().isPresent());
    }

    /** A row for each partition. It starts with the partition's values, and has only the figures that this warehouse gives. */
    Result asResult(ZoneId zone) {
        Map<Column, Function<TableSize, Optional<?>>> figures = new LinkedHashMap<>();
        if (hasRows()) {
            figures.put(new Column("rows", "bigint"), size -> size.rows().map(TableSize.Rows::count));
        }
        if (hasRows() && !connection.can(Capability.CHEAP_SCANS)) {
            figures.put(
                    new Column("rows from", "string"),
                    size -> size.rows().map(rows -> TableFacts.sourceOf(rows.basis())));
        }
        if (hasBytes()) {
            figures.put(
                    new Column("bytes", "bigint"),
                    size -> size.bytes().stream().boxed().findFirst());
            figures.put(
                    new Column("files", "bigint"),
                    size -> size.files().stream().boxed().findFirst());
            figures.put(
                    new Column("last change", "timestamp"),
                    size -> size.changed()
                            .map(time -> LocalDateTime.ofInstant(time.truncatedTo(ChronoUnit.SECONDS), zone)));
        }
        List<Column> columns =
                Stream.concat(keyColumns().stream(), figures.keySet().stream()).toList();
        return new Result(
                Column.withDistinctNames(columns),
                partitions.stream()
                        .map(partition -> {
                            List<@Nullable Object> values = new ArrayList<>(keyOf(partition));
                            figures.values()
                                    .forEach(figure -> values.add(
                                            figure.apply(sizeOf(partition)).orElse(null)));
                            return Row.of(values.toArray());
                        })
                        .toList(),
                /* cutOff= */ false);
    }

    private List<Column> keyColumns() {
        return namesFitTypes
                ? table.partitionColumns()
                : table.partitionColumns().stream()
                        .map(column -> new Column(column.name(), "string"))
                        .toList();
    }

    private static boolean fitsTypes(Partition partition) {
        List<@Nullable Object> typed = partition.typedValues();
        return IntStream.range(0, typed.size())
                .noneMatch(i -> typed.get(i) instanceof String
                        && partition.values().get(i).column().kind() != Column.Kind.TEXT);
    }

    private List<@Nullable Object> keyOf(Partition partition) {
        return namesFitTypes
                ? partition.typedValues()
                : partition.values().stream()
                        .<@Nullable Object>map(Partition.Value::text)
                        .toList();
    }

    Optional<Partition> partitionOf(Row row) {
        return partitions.stream()
                .filter(partition -> keyOf(partition)
                        .equals(row.values().subList(0, partition.values().size())))
                .findFirst();
    }

    /** The measured partitions in their order, each with its size in the unit that suits the largest, or else its rows. Empty if there is nothing to draw. */
    Optional<Result> chartRows() {
        boolean bytes = hasBytes();
        String[] largest = Quantities.bytes(sizes.get().values().stream()
                        .mapToLong(size -> size.bytes().orElse(0))
                        .max()
                        .orElse(0))
                .split(" ", 2);
        double unit = Math.pow(1000, List.of("B", "kB", "MB", "GB", "TB").indexOf(largest[1]));
        List<Partition> measured = partitions.stream()
                .filter(partition -> bytes
                        ? sizeOf(partition).bytes().isPresent()
                        : sizeOf(partition).rows().isPresent())
                .toList();
        return measured.isEmpty() || (bytes && largest[0].equals("0"))
                ? Optional.empty()
                : Optional.of(Result.of(
                        "partition string, " + (bytes ? largest[1] : "rows") + " double",
                        measured,
                        partition -> Row.of(
                                partition.values().stream()
                                        .map(value -> requireNonNullElse(value.text(), "NULL"))
                                        .collect(joining("/")),
                                bytes
                                        ? (double) sizeOf(partition).bytes().orElse(0) / unit
                                        : (double) sizeOf(partition)
                                                .rows()
                                                .map(TableSize.Rows::count)
                                                .orElse(0L))));
    }
}
