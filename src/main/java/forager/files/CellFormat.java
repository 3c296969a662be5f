package forager.files;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.jspecify.annotations.Nullable;

/** A cell's number format. Only that tells a date, or a code with leading zeros, from a plain number. */
record CellFormat(Kind kind, int digits, boolean from1904) {
    enum Kind {
        NUMBER,
        CODE,
        DATE,
        DATE_TIME,
        TIME,
        DATE_OR_TIME,
        DURATION
    }

    record Value(String text, boolean isNumber) {
        static Value ofText(String text) {
            return new Value(text, /* isNumber= */ false);
        }
    }

    private static final long DAY = 86_400_000;
    private static final int YEAR_10000 = 2_958_466;
    private static final Pattern NOT_CODES =
            Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?![hms]+])[^]]*]|general|standard|(?<=s]?)[.,]0+");
    private static final Pattern LONG_INTEGER = Pattern.compile("-?[1-9]\\d{15,}");
    private static final Pattern NOISY_TIME =
            Pattern.compile("(?:(\\d{4}-\\d\\d-\\d\\d)T)?(\\d\\d):(\\d\\d):(\\d\\d\\.\\d{9})\\d+");

    /** @param code null where the workbook leaves a built-in format undefined */
    static CellFormat of(int id, @Nullable String code, boolean from1904) {
        if (code == null || code.startsWith("reserved-")) {
            // East Asian and Thai formats, which POI does not know. Some are a date in Japan and a time in China.
            if ((id >= 27 && id <= 36) || (id >= 50 && id <= 58) || (id >= 71 && id <= 81)) {
                return new CellFormat(id == 79 ? Kind.DURATION : Kind.DATE_OR_TIME, 0, from1904);
            }
            code = requireNonNullElse(BuiltinFormats.getBuiltinFormat(id), "");
        }
        String codes =
                NOT_CODES.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("").replaceFirst(";.*", "");
        return new CellFormat(kindOf(codes), codes.length(), from1904);
    }

    private static Kind kindOf(String codes) {
        if (codes.matches(".*[0#?].*")) {
            return codes.matches("0{2,}") ? Kind.CODE : Kind.NUMBER;
        }
        if (codes.contains("[")) {
            return Kind.DURATION;
        }
        boolean clock = codes.matches(".*[hs].*");
        if (codes.matches(".*[dy].*|[^hs]*m[^hs]*")) {
            return clock ? Kind.DATE_TIME : Kind.DATE;
        }
        return clock ? Kind.TIME : Kind.NUMBER;
    }

    Value read(String stored) {
        double number;
        try {
            number = Double.parseDouble(stored);
        } catch (NumberFormatException notANumber) {
            number = Double.NaN;
        }
        if (!Double.isFinite(number)) {
            return Value.ofText(stored);
        }
        if (kind != Kind.NUMBER && kind != Kind.CODE && number >= 0 && number < YEAR_10000) {
            return Value.ofText(time(Math.round(number * DAY)));
        }
        String text = shortest(stored, number);
        if (kind == Kind.CODE && text.matches("\\d+")) {
            return Value.ofText("0".repeat(Math.max(0, digits - text.length())) + text);
        }
        return new Value(text, /* isNumber= */ true);
    }

    /** A date or time that is stored as ISO text. Excel gives its seconds the noise of a double there. */
    String readIso(String stored) {
        Matcher noisy = NOISY_TIME.matcher(stored);
        if (noisy.matches()) {
            Duration sinceMidnight = Duration.parse(noisy.replaceFirst("PT$2H$3M$4S"));
            long millis = sinceMidnight.plusNanos(500_000).toMillis();
            stored = noisy.group(1) == null
                    ? clock(millis)
                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                            LocalDate.parse(noisy.group(1)).atStartOfDay().plus(millis, ChronoUnit.MILLIS));
        }
        return kind == Kind.DATE ? stored.replaceFirst("T00:00:00(\\.0+)?Z?$", "") : stored;
    }

    /** Excel saves 0.1 as 0.10000000000000001. Other programs save whole numbers that no double holds. */
    private static String shortest(String stored, double number) {
        if (Math.abs(number) >= 1e15
                && LONG_INTEGER.matcher(stored).matches()
                && new BigDecimal(number, new MathContext(17)).compareTo(new BigDecimal(stored)) != 0) {
            return stored;
        }
        // Before Java 19, Double.toString gives 2e23 as 1.9999999999999998E23.
        BigDecimal shortest =
                new BigDecimal(NumberOutput.toString(number, /* useFastWriter= */ true)).stripTrailingZeros();
        return Math.abs(shortest.scale()) > 30 ? shortest.toString() : shortest.toPlainString();
    }

    private String time(long millis) {
        if (kind == Kind.DURATION || (millis < DAY && (kind == Kind.TIME || kind == Kind.DATE_OR_TIME))) {
            return clock(millis);
        }
        // Excel counts a 29 February 1900.
        LocalDate origin = from1904 ? LocalDate.of(1904, 1, 1) : LocalDate.of(1899, 12, millis < 60 * DAY ? 31 : 30);
        LocalDateTime time = origin.atStartOfDay().plus(millis, ChronoUnit.MILLIS);
        String text = kind == Kind.DATE_TIME || kind == Kind.TIME || millis % DAY != 0
                ? DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time)
                : time.toLocalDate().toString();
        return !from1904 && millis / DAY == 60 ? text.replace("-02-28", "-02-29") : text;
    }

    private static String clock(long millis) {
        long seconds = millis / 1000;
        String clock = String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
        return clock + String.format(Locale.ROOT, ".%03d", millis % 1000).replaceFirst("\\.?0{1,3}$", "");
    }
}
