package forager.chart;

import forager.job.Quantities;
import forager.warehouse.Column;
import forager.warehouse.Row;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.DoubleStream;

/** Bins of equal width with round edges. Each holds its lower edge. Times are in seconds, as {@link Row#position} has them. */
public record Bins(double start, double width, int count, Column.Kind kind) {
    /** Makes up for the rounding that would put 0.3 below the edge 3 × 0.1. */
    public static final double SLACK = 1e-9;

    private static final double DAY = 86_400;
    private static final List<Double> CLOCK_WIDTHS = List.of(1., 10., 60., 300., 900., 3600., 3 * 3600., 6 * 3600.);

    public static Bins over(double least, double most, int atMost, Column.Kind kind) {
        double rough = most / (atMost - 1) - least / (atMost - 1);
        double width;
        if (kind.isTime()) {
            width = CLOCK_WIDTHS.stream()
                    .filter(each -> kind == Column.Kind.TIMESTAMP && each >= rough)
                    .findFirst()
                    .orElse(DAY * roundedUp(Math.max(1, rough / DAY)));
        } else {
            // Bins narrower than a double's own steps could not be told apart.
            double finest = Math.max(Math.max(Math.abs(least), Math.abs(most)) * 1e-12, 1e-300);
            width = roundedUp(Math.max(finest, kind == Column.Kind.INTEGER || rough == 0 ? Math.max(1, rough) : rough));
        }
        double first = Math.floor(least / width + SLACK);
        return new Bins(first * width, width, (int) (Math.floor(most / width + SLACK) - first) + 1, kind);
    }

    /** To 1, 2 or 5 times a power of ten. */
    private static double roundedUp(double size) {
        double power = Math.pow(10, Math.floor(Math.log10(size)));
        return DoubleStream.of(1, 2, 5)
                .map(step -> step * power)
                .filter(step -> step >= size)
                .findFirst()
                .orElse(10 * power);
    }

    public int indexOf(double position) {
        return (int) Math.max(0, Math.min(count - 1, Math.floor(position / width - start / width + SLACK)));
    }

    public double edge(int index) {
        return start + index * width;
    }

    /** A bin's lower edge, in words. */
    public String name(int index) {
        if (kind.isTime()) {
            return timeAt(edge(index), width >= DAY);
        }
        BigDecimal step = new BigDecimal(width, new MathContext(1));
        return Row.of(step.multiply(BigDecimal.valueOf(Math.round(start / width) + index))
                        .doubleValue())
                .text(0)
                .replaceFirst("\\.0$", "");
    }

    String describe(int index) {
        return kind == Column.Kind.INTEGER && width == 1 ? name(index) : name(index) + " to under " + name(index + 1);
    }

    String describeWidth() {
        if (!kind.isTime()) {
            return new Bins(0, width, 1, kind).name(1);
        }
        return width >= DAY
                ? Quantities.count((long) (width / DAY), "day")
                : Quantities.time(Duration.ofSeconds((long) width));
    }

    public static String timeAt(double seconds, boolean dayOnly) {
        LocalDateTime time = LocalDateTime.ofEpochSecond((long) Math.floor(seconds), 0, ZoneOffset.UTC);
        return Row.of(dayOnly ? time.toLocalDate() : time).text(0);
    }
}
