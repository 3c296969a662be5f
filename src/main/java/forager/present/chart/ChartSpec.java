package forager.present.chart;

import forager.core.data.Column;
import forager.core.job.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which columns a chart draws and how, written as {@code bar x=month y=trips,fares measure=mean}.
 *
 * @param x for a ranking, the columns that together name a row; empty for one box of all the rows
 * @param y empty for a histogram, and for bars and lines that count rows
 * @param by for bars, boxes, lines and points, the column whose values become series; for a heat or density map, the column that
 *     colours it, without which a heat map counts rows
 */
public record ChartSpec(
        Kind kind,
        List<String> x,
        List<String> y,
        Optional<String> by,
        boolean diagonal,
        ChartMeasure measure,
        ChartStyle style) {
    /** A new kind is added here. The compiler then asks for its columns below, its drawing in {@link Charts}, and its {@link ChartGuess}. */
    public enum Kind {
        BAR,
        STACKED,
        /** Stacked bars that each add up to 100%. */
        SHARES,
        LINE,
        HISTOGRAM,
        /** The quartiles of a number, for each category. */
        BOX,
        SCATTER,
        /** Horizontal bars for the first rows. */
        RANKING,
        /** A grid of categories. */
        HEATMAP,
        /** A grid of numeric bins, each named by its lower edge, coloured on a log scale. */
        DENSITY;

        public boolean needsX() {
            return this != BOX;
        }

        public boolean needsY() {
            return switch (this) {
                case BAR, STACKED, SHARES, LINE, HISTOGRAM -> false;
                case BOX, SCATTER, RANKING, HEATMAP, DENSITY -> true;
            };
        }

        public boolean takesMeasure() {
            return switch (this) {
                case BAR, STACKED, SHARES, LINE, HEATMAP -> true;
                case HISTOGRAM, BOX, SCATTER, RANKING, DENSITY -> false;
            };
        }

        boolean takes(Statistic statistic) {
            if (this == STACKED || this == SHARES) {
                return statistic.addsUp();
            }
            return takesMeasure() || statistic == Statistic.AUTOMATIC;
        }

        String word() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public ChartSpec {
        if ((kind.needsX() && x.isEmpty())
                || (kind.needsY() && y.isEmpty())
                || (kind == Kind.DENSITY && by.isEmpty())) {
            String needed = kind == Kind.DENSITY
                    ? "x=, y= and by=."
                    : !kind.needsX() ? "y=." : kind.needsY() ? "x= and y=." : "x=.";
            throw new Failure("A " + kind.word() + " chart needs " + needed);
        }
        if (!kind.takes(measure.statistic())) {
            throw new Failure(
                    kind.takesMeasure()
                            ? "Stacked bars add up their parts, so they can show only a count or a sum. Use a bar chart for this measure."
                            : "A " + kind.word() + " chart takes no measure.");
        }
        boolean countsRows = kind == Kind.HEATMAP ? by.isEmpty() : y.isEmpty();
        if (countsRows && !measure.isAutomatic() && measure.statistic() != Statistic.COUNT) {
            throw new Failure("The measure " + measure.statistic().word() + " needs a column in "
                    + (kind == Kind.HEATMAP ? "by=." : "y=."));
        }
    }

    ChartSpec(Kind kind, List<String> x, List<String> y, Optional<String> by) {
        this(kind, x, y, by, /* diagonal= */ false, ChartMeasure.AUTOMATIC, ChartStyle.DEFAULT);
    }

    public static ChartSpec parse(String text) {
        return ChartLine.parse(text);
    }

    ChartSpec with(ChartMeasure other) {
        return new ChartSpec(kind, x, y, by, diagonal, other, style);
    }

    /** The columns that the measure is calculated from. None if it counts rows. */
    List<String> measured() {
        return kind == Kind.HEATMAP
                ? by.stream().toList()
                : y.stream().limit(by.isPresent() ? 1 : y.size()).toList();
    }

    /** Whether rows with these columns have all that it reads, each of a type that this kind can draw there. */
    public boolean canDraw(List<Column> result) {
        Map<String, Column.Kind> kinds = new HashMap<>();
        result.forEach(column -> kinds.putIfAbsent(column.name(), column.kind()));
        Predicate<String> isNumber =
                name -> kinds.getOrDefault(name, Column.Kind.TEXT).isNumber();
        Predicate<String> isAxis =
                isNumber.or(name -> kinds.getOrDefault(name, Column.Kind.TEXT).isTime());
        boolean measurable = measure.statistic().counts() || measured().stream().allMatch(isNumber);
        return kinds.keySet().containsAll(columns())
                && measure.per().stream().allMatch(isNumber)
                && switch (kind) {
                    case BAR, STACKED, SHARES, LINE, BOX, RANKING, HEATMAP -> measurable;
                    case HISTOGRAM -> isAxis.test(x.get(0));
                    case SCATTER -> isAxis.test(x.get(0)) && measurable;
                    case DENSITY -> columns().stream().allMatch(isNumber);
                };
    }

    /** Each of the columns that it reads, once. */
    public List<String> columns() {
        return Stream.of(x, y, by.stream().toList(), measure.per().stream().toList())
                .flatMap(List::stream)
                .distinct()
                .toList();
    }

    /** As {@link #parse} reads it. */
    @Override
    public String toString() {
        return ChartLine.write(this);
    }
}
