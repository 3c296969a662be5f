package forager.feature.load;

import forager.core.data.Column;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.feature.pack.RawTable;
import forager.files.KnownColumns;
import forager.files.RawColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Matches the headings in a raw file with its table's columns. */
record HeaderMatcher(RawTable table) implements KnownColumns {
    /** Whether a line names at least half of the columns that every file has. */
    @Override
    public boolean isHeader(List<String> cells) {
        return 2
                        * cells.stream()
                                .flatMap(cell -> table.columnHeaded(cell).stream())
                                .distinct()
                                .filter(expected()::contains)
                                .count()
                >= Math.max(1, expected().size());
    }

    @Override
    public List<String> expected() {
        return table.expected();
    }

    @Override
    public List<String> missingWords() {
        return table.missing();
    }

    /** As the table spells them. An unnamed one, such as a row number, gets a name that no pack can declare. */
    @Override
    public List<String> names(List<String> headings) {
        if (headings.size() == table.columns().size() && headings.stream().allMatch(String::isEmpty)) {
            return table.columns().stream().map(Column::name).toList();
        }
        List<String> fields = new ArrayList<>();
        for (String heading : headings) {
            String name = RawColumn.nameOf(heading);
            fields.add(table.columnHeaded(heading)
                    .orElse(
                            name.matches("|column\\d+|unnamed_\\d+|index_level_\\d+|null_dask_index")
                                    ? "_" + fields.size()
                                    : name));
        }
        List<String> lacking =
                expected().stream().filter(name -> !fields.contains(name)).toList();
        List<String> twice = fields.stream()
                .filter(name -> Collections.frequency(fields, name) > 1)
                .distinct()
                .toList();
        if (!lacking.isEmpty()) {
            throw new Failure("the header is wrong. It lacks " + String.join(", ", lacking) + "."
                    + (surplus(fields).isEmpty() ? "" : " It has " + Quantities.some(surplus(fields)) + " instead."));
        }
        if (!twice.isEmpty()) {
            throw new Failure("the header is wrong. It has " + Quantities.some(twice) + " twice.");
        }
        return fields;
    }

    /** The named columns that the table does not have. */
    private List<String> surplus(List<String> fields) {
        return fields.stream()
                .filter(name ->
                        !name.startsWith("_") && table.columnHeaded(name).isEmpty())
                .toList();
    }

    List<String> notes(String file, List<String> fields) {
        return surplus(fields).isEmpty()
                ? List.of()
                : List.of("Not loaded from " + file + ", because the table has no such column: "
                        + Quantities.some(surplus(fields)) + ".");
    }
}
