package forager.core.job;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Numbers, sizes and times as people read them. */
public final class Quantities {
    /** A dashboard writes thousands of figures at each click, and a format is slow to make. */
    private static final ThreadLocal<Map<String, DecimalFormat>> FORMATS = ThreadLocal.withInitial(HashMap::new);

    private Quantities() {}

    /** 14,776,615, or 0.000412. What is smaller than 10⁻¹² is taken for a rounding error. */
    public static String exact(Number number) {
        double size = Math.abs(number.doubleValue());
        return size < 0.1 && size >= 1e-12
                ? new BigDecimal(number.doubleValue(), new MathContext(3))
                        .stripTrailingZeros()
                        .toString()
                : format("#,##0.###", number);
    }

    /** "1 file", "24 files" */
    public static String count(long number, String noun) {
        return exact(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** 950, 12.5K, 14.8M */
    public static String compact(double number) {
        return Math.abs(number) < 1000 ? exact(number) : scaled(number, "", "K", "M", "B", "T");
    }

    public static String bytes(long size) {
        return scaled((double) size, " B", " kB", " MB", " GB", " TB");
    }

    public static String percent(double fraction) {
        return fraction > 0 && fraction < 0.0001 ? "<0.01%" : format(fraction < 0.1 ? "0.##%" : "0.#%", fraction);
    }

    public static String time(Duration duration) {
        long seconds = Math.max(1, Math.round(duration.toMillis() / 1000.0));
        if (seconds < 90) {
            return seconds + " s";
        }
        long minutes = Math.round(seconds / 60.0);
        if (minutes >= 48 * 60) {
            return minutes / (24 * 60) + " days";
        }
        return minutes < 90 ? minutes + " min" : minutes / 60 + " h " + minutes % 60 + " min";
    }

    /** The first few names, and how many more there are. */
    public static String some(List<?> names) {
        int shown = Math.min(names.size(), 6);
        return names.stream().limit(shown).map(String::valueOf).collect(joining(", "))
                + (names.size() > shown ? " and " + (names.size() - shown) + " more" : "");
    }

    private static String scaled(double number, String... units) {
        int unit = 0;
        while (Math.abs(number) >= 999.95 && unit < units.length - 1) {
            number /= 1000;
            unit++;
        }
        return format("0.#", number) + units[unit];
    }

    private static String format(String pattern, Number number) {
        return FORMATS.get()
                .computeIfAbsent(
                        pattern, any -> new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.US)))
                .format(number);
    }
}
