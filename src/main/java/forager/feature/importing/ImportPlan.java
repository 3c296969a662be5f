package forager.feature.importing;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.job.BadRequest;
import forager.core.sql.SqlRunner;
import forager.engine.Partitioning;
import forager.files.RawColumn;
import forager.files.RawRows;
import forager.files.TypeConverter;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The table's columns, after the user's choices, and the query that gives its rows. A partition column comes last. */
record ImportPlan(List<Column> columns, String query, boolean partitioned) {

    static ImportPlan of(RawRows rawRows, TypeConverter converter, ImportRequest request) {
        List<String> known = rawRows.columns.stream().map(RawColumn::name).toList();
        request.choices().keySet().forEach(name -> requireColumn(name, known));
        Map<Column, String> values = new LinkedHashMap<>();
        Set<String> names = new LinkedHashSet<>();
        for (RawColumn raw : rawRows.columns) {
            ImportRequest.Choice choice = request.choices().getOrDefault(raw.name(), ImportRequest.Choice.NONE);
            if (!choice.type().equals(ImportRequest.SKIP)) {
                String name = choice.name().isEmpty() ? raw.name() : choice.name();
                DataType type = choice.type().isEmpty() ? converter.inferred(raw) : DataType.parse(choice.type());
                if (!names.add(name)) {
                    throw new BadRequest("Two columns would be named " + name + ".");
                }
                Column column = new Column(name, type.canonical());
                // Refuses a nested field's name that Hive would expand, before anything is written.
                var unused = HIVE.typeOf(column);
                values.put(column, converter.convert(raw, type));
            }
        }
        Optional<String> partition = request.partitionBy()
                .map(name -> requireColumn(names.contains(name) ? name : RawColumn.nameOf(name), List.copyOf(names)));
        if (values.size() < (partition.isPresent() ? 2 : 1)) {
            throw new BadRequest(
                    "A table needs a column" + (partition.isPresent() ? " besides its partition column." : "."));
        }
        List<Column> columns = values.keySet().stream()
                .sorted(Comparator.comparing(column -> partition.equals(Optional.of(column.name()))))
                .toList();
        String query = columns.stream()
                .map(column -> values.get(column) + " AS " + DUCKDB.quoteIdentifier(column.name()))
                .collect(joining(", ", "SELECT ", " FROM " + rawRows.rows()));
        return new ImportPlan(columns, query, partition.isPresent());
    }

    private static String requireColumn(String name, List<String> known) {
        if (!known.contains(name)) {
            throw new BadRequest("There is no column " + name + ". There are: " + String.join(", ", known) + ".");
        }
        return name;
    }

    int keys() {
        return partitioned ? 1 : 0;
    }

    /** @param rows where the engine finds them, after FROM */
    Optional<Partitioning> partitions(SqlRunner engine, String rows) {
        return partitioned
                ? Optional.of(Partitioning.of(engine, columns.get(columns.size() - 1), rows))
                : Optional.empty();
    }
}
