package forager.present.chart;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;
import java.util.stream.Stream;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.ValueAxis;

/** How a chart writes its values. */
public enum NumberStyle {
    AUTOMATIC("automatic", "Automatic: 12.3K"),
    PLAIN("plain", "Plain: 12,345.6"),
    PERCENT("percent", "Percent: 0.123 as 12.3%"),
    WHOLE("0", "No decimals: 12,346"),
    ONE_DECIMAL("0.0", "1 decimal: 12,345.6"),
    TWO_DECIMALS("0.00", "2 decimals: 12,345.60"),
    THREE_DECIMALS("0.000", "3 decimals: 12,345.600"),
    FOUR_DECIMALS("0.0000", "4 decimals: 12,345.6000");

    private final String word;
    private final String title;

    NumberStyle(String word, String title) {
        this.word = word;
        this.title = title;
    }

    public String title() {
        return title;
    }

    public String word() {
        return word;
    }

    public static NumberStyle parse(String word) {
        return Stream.of(values())
                .filter(each -> each.word.equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(() -> new Failure("There is no number format called " + word + ". Use one of "
                        + Stream.of(values()).map(NumberStyle::word).collect(joining(", ")) + "."));
    }

    /** For a tooltip. */
    public String full(Number value) {
        return switch (this) {
            case AUTOMATIC, PLAIN -> Quantities.exact(value);
            case PERCENT -> Quantities.exact(value.doubleValue() * 100) + "%";
            default -> fixed(value, decimals());
        };
    }

    /** For the label on a bar. */
    public String brief(double value) {
        if (this == PERCENT && Math.abs(value) >= 0.01) {
            return fixed(value * 100, 1) + "%";
        }
        return this == AUTOMATIC ? Quantities.compact(value) : full(value);
    }

    /** Ticks take more decimals if they need them to be true. */
    <A extends ValueAxis> A applyTo(A axis) {
        if (this != AUTOMATIC && axis instanceof NumberAxis numbers) {
            double factor = this == PERCENT ? 100 : 1;
            numbers.setNumberFormatOverride(new AxisNumbers(tick -> {
                BigDecimal step = new BigDecimal(numbers.getTickUnit().getSize() * factor, new MathContext(3));
                return fixed(
                                tick * factor,
                                Math.max(decimals(), step.stripTrailingZeros().scale()))
                        + (this == PERCENT ? "%" : "");
            }));
        }
        return axis;
    }

    private int decimals() {
        return word.startsWith("0.") ? word.length() - 2 : 0;
    }

    private static String fixed(Number value, int decimals) {
        DecimalFormat format = new DecimalFormat("#,##0", DecimalFormatSymbols.getInstance(Locale.US));
        format.setMinimumFractionDigits(decimals);
        format.setRoundingMode(RoundingMode.HALF_UP);
        return format.format(value).replaceFirst("^-(?=[0.]+$)", "");
    }
}
