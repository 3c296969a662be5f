package forager.feature.dashboard;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.feature.cube.Dimension;
import forager.feature.cube.ValueDimension;
import forager.present.tile.BarList;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bars or boxes for a column's values: the largest first, and the rest as "Other". */
final class RankedTile {
    private static final int LINES_IN_A_ROW = 8;
    private static final int LINES_IN_TWO_ROWS = 19;

    private RankedTile() {}

    /** @param search only values that have this text in them; empty for all */
    static TileAnswer answer(TileFigures figures, String search) {
        Field field = figures.tile.fields().get(0);
        List<Dimension> by = List.of(new ValueDimension(field.column()));
        Filter found = searched(field, search.strip());
        boolean ordered = field.column().kind().isNumber() && figures.tile.height() == 1;
        int lines = figures.tile.height() > 1 ? LINES_IN_TWO_ROWS : ordered ? 12 : LINES_IN_A_ROW;

        TileFigures.Slots slots;
        List<Row> keys;
        if (figures.compares()) {
            keys = figures.largest(by.get(0), found, lines + 1);
            slots = figures.ask(by, List.of(), rowsOf(field, keys));
        } else {
            slots = figures.ask(by, List.of(), found, lines + 1);
            keys = slots.found().values().stream().map(TileFigures.Slot::key).toList();
        }
        boolean more = keys.size() > lines;
        // A few numbers are easier to find in their own order.
        List<Row> shown = more
                ? keys.subList(0, lines - 1)
                : ordered
                        ? keys.stream()
                                .sorted(Comparator.comparingDouble(key -> key.position(0)))
                                .toList()
                        : keys;
        Filter rest = found.and(new Filter.Except(rowsOf(field, shown)));
        List<TileFigures.Slot> all = Stream.concat(
                        shown.stream().map(slots::at),
                        more ? Stream.of(figures.ask(List.of(), List.of(), rest).at(Row.of())) : Stream.empty())
                .toList();
        double[] numbers =
                all.stream().mapToDouble(slot -> slot.amounts().get(0).number()).toArray();
        double whole = Arrays.stream(numbers).sum();
        boolean shares = figures.measures.get(0).addsUp()
                && found.equals(Filter.all())
                && whole > 0
                && Double.isFinite(whole)
                && Arrays.stream(numbers).allMatch(number -> number >= 0);
        for (int i = 0; i < all.size(); i++) {
            figures.add(
                    i < shown.size() ? label(shown.get(i)) : "Other",
                    all.get(i),
                    i == shown.size(),
                    shares ? percent(numbers[i] / whole) : "");
        }
        BiFunction<Integer, Integer, Filter> picker = (from, to) -> Filter.anyOf(IntStream.rangeClosed(
                        Math.min(from, to), Math.max(from, to))
                .mapToObj(i -> i < shown.size() ? Filter.is(field, shown.get(i).textOrNull(0)) : rest)
                .toList());
        return figures.answer(
                by,
                new BarList(figures.marks()),
                found.equals(Filter.all()) ? "" : "with \"" + search.strip() + "\"",
                picker,
                /* drills= */ false);
    }

    private static String percent(double share) {
        return share > 0 && share < 0.005
                ? "<1%"
                : share < 1 && share >= 0.995 ? ">99%" : Math.round(share * 100) + "%";
    }

    private static Filter searched(Field field, String search) {
        return search.isEmpty() || field.column().kind() != Column.Kind.TEXT
                ? Filter.all()
                : Filter.Like.containing(field, search);
    }

    private static Filter rowsOf(Field field, List<Row> keys) {
        return Filter.anyOf(
                keys.stream().map(key -> Filter.is(field, key.textOrNull(0))).toList());
    }

    static String label(Row key) {
        return key.get(0) == null
                ? "(NULL)"
                : key.text(0).isEmpty()
                        ? "(empty)"
                        : key.get(0) instanceof Number && !(key.get(0) instanceof BigDecimal)
                                ? key.text(0).replaceFirst("\\.0$", "")
                                : key.text(0);
    }
}
