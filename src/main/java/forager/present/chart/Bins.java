package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Bins of equal width with round edges. Each holds its lower edge. Times are in seconds, as {@link Row#position} has them. */
public final class Bins {
    private static final BigDecimal DAY = BigDecimal.valueOf(86_400);
    private static final List<Integer> CLOCK_WIDTHS = List.of(1, 10, 60, 300, 900, 3600, 3 * 3600, 6 * 3600);

    /** The narrowest bin, in steps between neighbouring floating-point numbers. Narrower ones could not be told apart. */
    private static final int MIN_STEPS = 8;

    private final BigDecimal start;
    private final BigDecimal width;
    private final Column.Kind kind;
    private final double[] edges;

    private Bins(BigDecimal start, BigDecimal width, int count, Column.Kind kind) {
        this.start = start;
        this.width = width.stripTrailingZeros();
        this.kind = kind;
        this.edges = IntStream.rangeClosed(0, count)
                .mapToObj(this::exactEdge)
                .mapToDouble(edge -> kind == Column.Kind.FLOAT ? edge.floatValue() : edge.doubleValue())
                .toArray();
    }

    /** For a column with no values. */
    public static Bins none(Column.Kind kind) {
        return new Bins(BigDecimal.ZERO, BigDecimal.ONE, 0, kind);
    }

    /** For values that are known only as doubles. */
    public static Bins over(double min, double max, int atMost, Column.Kind kind) {
        double size = Math.max(Math.abs(min), Math.abs(max));
        double step = kind == Column.Kind.FLOAT ? Math.ulp((float) size) : Math.ulp(size);
        BigDecimal finest = BigDecimal.valueOf(Math.max(MIN_STEPS * step, 1e-300));
        return over(asWritten(min, kind), asWritten(max, kind), finest, atMost, kind);
    }

    /** @param finest the narrowest that a bin may be */
    public static Bins over(BigDecimal min, BigDecimal max, BigDecimal finest, int atMost, Column.Kind kind) {
        BigDecimal rough =
                max.subtract(min).divide(BigDecimal.valueOf(atMost - 1L), new MathContext(16, RoundingMode.UP));
        if (kind == Column.Kind.INTEGER || rough.signum() == 0) {
            rough = rough.max(BigDecimal.ONE);
        }
        BigDecimal width = kind.isTime() ? timeWidth(rough.max(finest), kind) : roundedUp(rough.max(finest));
        BigDecimal first = min.divide(width, 0, RoundingMode.FLOOR);
        int count = max.divide(width, 0, RoundingMode.FLOOR).subtract(first).intValue() + 1;
        return new Bins(first.multiply(width), width, count, kind);
    }

    private static BigDecimal asWritten(double value, Column.Kind kind) {
        return new BigDecimal(kind == Column.Kind.FLOAT ? Float.toString((float) value) : Double.toString(value));
    }

    private static BigDecimal timeWidth(BigDecimal seconds, Column.Kind kind) {
        if (kind == Column.Kind.TIMESTAMP) {
            if (seconds.compareTo(BigDecimal.ONE) < 0) {
                return roundedUp(seconds);
            }
            for (int width : CLOCK_WIDTHS) {
                if (BigDecimal.valueOf(width).compareTo(seconds) >= 0) {
                    return BigDecimal.valueOf(width);
                }
            }
        }
        return DAY.multiply(roundedUp(seconds.divide(DAY, 0, RoundingMode.UP)));
    }

    /** To 1, 2 or 5 times a power of ten. */
    private static BigDecimal roundedUp(BigDecimal size) {
        BigDecimal rounded = size.round(new MathContext(1, RoundingMode.UP));
        int digit = rounded.unscaledValue().intValue();
        return BigDecimal.valueOf(digit <= 2 ? digit : digit <= 5 ? 5 : 10, rounded.scale());
    }

    public int count() {
        return edges.length - 1;
    }

    public BigDecimal width() {
        return width;
    }

    public int indexOf(double position) {
        // Adding zero turns -0.0 into 0.0.
        int found = Arrays.binarySearch(edges, position + 0.0);
        return Math.max(0, Math.min(count() - 1, found >= 0 ? found : -found - 2));
    }

    public BigDecimal exactEdge(int index) {
        return start.add(width.multiply(BigDecimal.valueOf(index)));
    }

    double edge(int index) {
        return edges[index];
    }

    /** A bin's lower edge, in words. */
    public String name(int index) {
        return kind.isTime() ? timeAt(exactEdge(index), width.compareTo(DAY) >= 0) : number(exactEdge(index), kind);
    }

    String describe(int index) {
        return holdOneNumberEach() ? name(index) : name(index) + " to under " + name(index + 1);
    }

    boolean holdOneNumberEach() {
        return kind == Column.Kind.INTEGER && width.compareTo(BigDecimal.ONE) == 0;
    }

    String describeWidth() {
        if (!kind.isTime()) {
            return number(width, kind);
        }
        if (width.scale() > 0) {
            return width.toPlainString() + " s";
        }
        return width.compareTo(DAY) >= 0
                ? Quantities.count(width.longValue() / DAY.longValue(), "day")
                : Quantities.time(Duration.ofSeconds(width.longValue()));
    }

    /** With all its digits, and with an exponent where a value of that kind would have one. */
    public static String number(BigDecimal number, Column.Kind kind) {
        BigDecimal bare = number.stripTrailingZeros();
        int exponent = bare.precision() - bare.scale() - 1;
        if (!kind.isFloating() || (exponent >= -7 && exponent < 21)) {
            return bare.toPlainString();
        }
        BigDecimal digits = bare.movePointLeft(exponent).setScale(Math.max(1, bare.precision() - 1));
        return digits.toPlainString() + "E" + exponent;
    }

    public static String timeAt(BigDecimal seconds, boolean dayOnly) {
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        LocalDateTime time = LocalDateTime.ofEpochSecond(
                whole.longValue(), seconds.subtract(whole).movePointRight(9).intValue(), ZoneOffset.UTC);
        return Row.of(dayOnly ? time.toLocalDate() : time).text(0);
    }
}
