package forager.feature.dashboard;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.filter.TimePart;
import forager.core.filter.TimeSpan;
import forager.feature.cube.Axis;
import forager.feature.cube.BinDimension;
import forager.feature.cube.Cube;
import forager.feature.cube.Dimension;
import forager.feature.cube.Measure;
import forager.feature.cube.Question;
import forager.feature.cube.Stretch;
import forager.feature.cube.TimeDimension;
import forager.feature.cube.ValueDimension;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;

/** Chooses the stretch and the steps of each axis from the unfiltered counts, so that axes stay put while filters change. */
final class Frames {
    private static final int MAX_DAYS = 190;
    private static final int MAX_MONTHS = 96;
    private static final int MAX_PERIODS = 1500;
    private static final long FIRST_DAY = LocalDate.of(1, 1, 1).toEpochDay();
    private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

    /** The periods of a time series, from first to last. */
    record Periods(TimePart part, List<TimeSpan> spans) {}

    private final Cube cube;
    private final Map<List<Object>, Optional<BinDimension>> bins = new ConcurrentHashMap<>();
    private final Map<List<Object>, Periods> periods = new ConcurrentHashMap<>();

    Frames(Cube cube) {
        this.cube = cube;
    }

    private NavigableMap<Double, Long> counts(Dimension dimension, Filter zoom) {
        NavigableMap<Double, Long> counts = new TreeMap<>();
        for (Question.Cell cell : cube.ask(Question.of(List.of(dimension), List.of(Measure.COUNT), zoom))) {
            if (Double.isFinite(cell.key().position(0))) {
                counts.merge(
                        cell.key().position(0), (long) cell.amounts().get(0).number(), Long::sum);
            }
        }
        return counts;
    }

    /** Whether a number has few enough values for each to be listed. */
    boolean hasFewValues(Column column) {
        return cube.binsOf(column).isEmpty()
                && cube.ask(Question.of(List.of(new ValueDimension(column)), List.of(Measure.COUNT), Filter.all())
                                        .largest(Axis.FEW_VALUES + 3))
                                .size()
                        <= Axis.FEW_VALUES + 2;
    }

    /** Empty if the column has no finite values. */
    Optional<BinDimension> bins(Axis axis, Filter zoom) {
        return bins.computeIfAbsent(List.of(axis, zoom), key -> {
            Column column = axis.field().column();
            Optional<BinDimension> stored = cube.binsOf(column);
            NavigableMap<Double, Long> counts =
                    counts(stored.isPresent() ? stored.get() : new ValueDimension(column), zoom);
            if (stored.isEmpty() && axis.bins() == DashboardTile.MAP_BINS && counts.size() > 1) {
                counts.remove(0.0);
            }
            NavigableMap<Double, Long> inside = stored.map(
                            all -> counts.subMap((double) all.first(), true, (double) all.last(), true))
                    .orElse(counts);
            if (inside.isEmpty()) {
                return stored.map(all -> all.within(all.first(), all.last(), axis.bins()));
            }
            Stretch most = zoom.equals(Filter.all())
                    ? Stretch.ofMost(inside)
                    : new Stretch(inside.firstKey(), inside.lastKey());
            return Optional.of(stored.map(all -> all.within((long) most.min(), (long) most.max(), axis.bins() * 8 / 5))
                    .orElseGet(() -> BinDimension.around(column, most, axis.bins(), 0)));
        });
    }

    /** @param field with no part to have one chosen */
    Periods periods(Field field, Filter zoom) {
        return periods.computeIfAbsent(List.of(field, zoom), key -> {
            NavigableMap<Double, Long> counts = counts(new TimeDimension(Field.of(field.column(), TimePart.DAY)), zoom)
                    .subMap(FIRST_DAY * 86_400.0, true, LAST_DAY * 86_400.0, true);
            if (counts.isEmpty()) {
                return new Periods(TimePart.DAY, List.of());
            }
            Stretch most = zoom.equals(Filter.all())
                    ? Stretch.ofMost(counts)
                    : new Stretch(counts.firstKey(), counts.lastKey());
            LocalDate first = LocalDate.ofEpochDay((long) (most.min() / 86_400));
            LocalDate last = LocalDate.ofEpochDay((long) (most.max() / 86_400));
            TimePart fitting = first.plusDays(MAX_DAYS).isAfter(last)
                    ? TimePart.DAY
                    : first.plusMonths(MAX_MONTHS).isAfter(last) ? TimePart.MONTH : TimePart.YEAR;
            // Inside a period that was clicked, the steps are finer than that period.
            TimePart part = zoom.equals(Filter.all())
                    ? field.part().orElse(fitting)
                    : Collections.max(List.of(fitting, field.part().orElse(fitting)));
            List<TimeSpan> spans = new ArrayList<>();
            for (LocalDate day = last;
                    !day.isBefore(first) && spans.size() < MAX_PERIODS;
                    day = spans.get(spans.size() - 1).start().toLocalDate().minusDays(1)) {
                spans.add(TimeSpan.around(day, part).orElseThrow());
            }
            Collections.reverse(spans);
            return new Periods(part, spans);
        });
    }
}
