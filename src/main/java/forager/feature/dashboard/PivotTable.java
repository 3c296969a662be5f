package forager.feature.dashboard;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.filter.Filter;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import forager.feature.cube.Amount;
import forager.feature.cube.Cube;
import forager.feature.cube.Question;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A pivot's figures, with a total for each row, each column and each value of its first field. */
public record PivotTable(Result rows, boolean estimated) {
    public static final int MAX_COLUMN_VALUES = 100;
    public static final int MAX_CELLS = 100_000;
    private static final String TOTAL = "Total";

    /** The cells of one question, by their keys. */
    private record Level(Map<List<?>, List<Amount>> cells, List<Amount> absent) {
        List<Amount> at(List<?> key) {
            return cells.getOrDefault(key, absent);
        }
    }

    static PivotTable of(Pivot pivot, Filter selection, Frames frames, Function<Question, Cube> cubes) {
        List<Breakdown> all =
                pivot.axes().stream().map(axis -> Breakdown.of(axis, frames)).toList();
        List<Breakdown> down = all.subList(0, pivot.rows().size());
        List<Breakdown> across = all.subList(down.size(), all.size());
        Function<List<Breakdown>, Level> level = by -> {
            Question question =
                    Question.of(by.stream().map(Breakdown::dimension).toList(), pivot.measures(), selection);
            Cube cube = cubes.apply(question);
            if (cube.hasMoreCells(question, MAX_CELLS)) {
                throw new Failure("A pivot has at most " + Quantities.count(MAX_CELLS, "cell")
                        + ". Filter the rows, or take a field with fewer values.");
            }
            Map<List<?>, List<Amount>> cells = new LinkedHashMap<>();
            cube.ask(question).forEach(cell -> cells.put(cell.key().values(), cell.amounts()));
            return new Level(cells, cube.absent(question));
        };
        List<List<?>> columns = across.isEmpty()
                ? List.of()
                : List.copyOf(level.apply(across).cells.keySet());
        if (columns.size() > MAX_COLUMN_VALUES) {
            throw new Failure(across.get(0).axis().field() + " has " + Quantities.count(columns.size(), "value")
                    + ", and at most " + MAX_COLUMN_VALUES + " can be columns. Put it in the rows.");
        }
        List<Level> totals = new ArrayList<>();
        List<Level> cells = new ArrayList<>();
        for (int depth = 0; depth <= down.size(); depth++) {
            totals.add(level.apply(down.subList(0, depth)));
            cells.add(
                    across.isEmpty()
                            ? totals.get(depth)
                            : level.apply(Stream.concat(down.stream().limit(depth), across.stream())
                                    .toList()));
        }
        List<List<?>> lines = lines(List.copyOf(totals.get(down.size()).cells.keySet()), down.size());
        if ((long) lines.size() * columns.size() > 10L * MAX_CELLS) {
            throw new Failure("This pivot would have " + Quantities.count(lines.size(), "row") + " of " + columns.size()
                    + " columns, most of them empty. Put all its fields in the rows.");
        }

        List<Row> rows = new ArrayList<>();
        for (List<?> line : lines) {
            List<Object> values = new ArrayList<>();
            IntStream.range(0, Math.max(1, down.size()))
                    .forEach(i -> values.add(
                            i < line.size() ? down.get(i).label(line.get(i)) : i == line.size() ? TOTAL : ""));
            columns.forEach(column -> values.addAll(cells.get(line.size())
                    .at(Stream.concat(line.stream(), column.stream()).toList())));
            values.addAll(totals.get(line.size()).at(line));
            rows.add(Row.of(values.toArray()));
        }
        List<Column> keys = down.isEmpty()
                ? List.of(new Column("rows", "string"))
                : pivot.rows().stream()
                        .map(field -> new Column(field.toString(), "string"))
                        .toList();
        List<String> heads = Stream.concat(
                        columns.stream().map(column -> across.get(0).label(column.get(0))),
                        Stream.of(across.isEmpty() ? "" : TOTAL))
                .toList();
        List<String> names = heads.stream()
                .flatMap(head -> pivot.measures().stream()
                        .map(measure -> head.isEmpty()
                                ? measure.title()
                                : pivot.measures().size() == 1 ? head : head + " · " + measure.title()))
                .toList();
        return new PivotTable(
                AmountRows.of(keys, names, rows),
                rows.stream()
                        .flatMap(row -> row.values().stream())
                        .anyMatch(value -> value instanceof Amount amount && amount.estimated()));
    }

    /** Each key, and after the last that shares a beginning, that beginning for its total. */
    private static List<List<?>> lines(List<List<?>> keys, int depth) {
        List<List<?>> lines = new ArrayList<>();
        for (int i = 0; i < keys.size() && depth > 0; i++) {
            lines.add(keys.get(i));
            for (int shared = depth - 1; shared > 0; shared--) {
                if (i + 1 == keys.size()
                        || !keys.get(i)
                                .subList(0, shared)
                                .equals(keys.get(i + 1).subList(0, shared))) {
                    lines.add(keys.get(i).subList(0, shared));
                }
            }
        }
        lines.add(List.of());
        return lines;
    }
}
