package forager.ingest;

import forager.job.Failure;
import forager.job.Quantities;
import forager.pack.RawTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Matches the names in a raw file with its table's columns. */
final class Headers {
    private Headers() {}

    /** The names as the table spells them. An unnamed one, such as a row number, gets a name that no pack can declare. */
    static List<String> fields(List<String> written, RawTable table, String where) {
        List<String> fields = new ArrayList<>();
        for (String each : written) {
            String name = TextFiles.columnName(each);
            fields.add(table.columnHeaded(each)
                    .orElse(
                            name.matches("|column\\d+|unnamed_\\d+|index_level_\\d+|null_dask_index")
                                    ? "_" + fields.size()
                                    : name));
        }
        List<String> lacking =
                table.expected().stream().filter(name -> !fields.contains(name)).toList();
        List<String> twice = fields.stream()
                .filter(name -> Collections.frequency(fields, name) > 1)
                .distinct()
                .toList();
        List<String> surplus = surplus(fields, table);
        if (!lacking.isEmpty()) {
            throw new Failure(where + " is wrong. It lacks " + String.join(", ", lacking) + "."
                    + (surplus.isEmpty() ? "" : " It has " + Quantities.some(surplus) + " instead."));
        }
        if (!twice.isEmpty()) {
            throw new Failure(where + " is wrong. It has " + Quantities.some(twice) + " twice.");
        }
        return fields;
    }

    /** The named columns that the table does not have. */
    static List<String> surplus(List<String> fields, RawTable table) {
        return fields.stream()
                .filter(name ->
                        !name.startsWith("_") && table.columnHeaded(name).isEmpty())
                .toList();
    }

    /** Whether a line names at least half of the columns that every file has. */
    static boolean isHeader(String line, RawTable table) {
        String bare = RawTable.bare(line);
        return 2
                        * table.headers().entrySet().stream()
                                .filter(header ->
                                        !table.optional().contains(header.getValue()) && bare.contains(header.getKey()))
                                .map(Map.Entry::getValue)
                                .distinct()
                                .count()
                >= table.expected().size();
    }
}
