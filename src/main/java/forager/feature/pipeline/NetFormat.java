package forager.feature.pipeline;

import static java.util.Objects.requireNonNullElse;

import forager.core.job.Failure;
import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** .NET's formats, as its invariant culture has them. Java's patterns use the same letters for other things. */
final class NetFormat {
    static final String ROUND_TRIP = "yyyy-MM-ddTHH:mm:ss.fffffffK";
    private static final Map<String, String> STANDARD = Map.ofEntries(
            Map.entry("o", ROUND_TRIP),
            Map.entry("O", ROUND_TRIP),
            Map.entry("s", "yyyy-MM-ddTHH:mm:ss"),
            Map.entry("u", "yyyy-MM-dd HH:mm:ssZ"),
            Map.entry("r", "ddd, dd MMM yyyy HH:mm:ss 'GMT'"),
            Map.entry("R", "ddd, dd MMM yyyy HH:mm:ss 'GMT'"));
    private static final Pattern PART =
            Pattern.compile("(?s)'([^']*)'|\"([^\"]*)\"|\\\\(.)|%|\\.?F+|K|([yMdhHmsftzg])\\4*+");
    private static final Pattern HOLE = Pattern.compile("\\{\\{|}}|\\{(\\d{1,3})(?::([^{}]*))?}|[{}]");

    private NetFormat() {}

    /** String.Format. */
    static String compose(String format, List<Object> values) {
        return HOLE.matcher(format).replaceAll(hole -> Matcher.quoteReplacement(fill(hole, values)));
    }

    private static String fill(MatchResult hole, List<Object> values) {
        if (hole.group(1) == null) {
            if (hole.group().length() == 1) {
                throw new Failure("a brace in a format is doubled, unless it belongs to a place such as {0:yyyy}");
            }
            return hole.group().substring(1);
        }
        int index = Integer.parseInt(hole.group(1));
        if (index >= values.size()) {
            throw new Failure("there is no value for " + hole.group());
        }
        String format = requireNonNullElse(hole.group(2), "");
        Object value = values.get(index);
        if (value instanceof LocalDateTime time) {
            return time(time, format);
        }
        if (value instanceof DayOfWeek day) {
            return day.getDisplayName(TextStyle.FULL, Locale.US);
        }
        if (value instanceof Long number && !format.isEmpty()) {
            if (!format.matches("0{1,20}|[dD]\\d?")) {
                throw new Failure("Forager does not know the number format " + format);
            }
            return (number < 0 ? "-" : "")
                    + padded(
                            Math.abs(number),
                            format.startsWith("0") ? format.length() : Integer.parseInt("0" + format.substring(1)));
        }
        return value.toString();
    }

    static String time(LocalDateTime time, String format) {
        if (format.length() < 2 && !STANDARD.containsKey(format)) {
            throw new Failure("the time format \"" + format
                    + "\" depends on a culture. Write it out, as yyyy-MM-dd, or as %M for one letter");
        }
        return PART.matcher(STANDARD.getOrDefault(format, format))
                .replaceAll(part -> Matcher.quoteReplacement(IntStream.rangeClosed(1, 3)
                        .mapToObj(part::group)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElseGet(() -> field(time, part.group()))));
    }

    private static String field(LocalDateTime time, String letters) {
        int count = letters.length();
        int two = Math.min(2, count);
        TextStyle style = count == 3 ? TextStyle.SHORT : TextStyle.FULL;
        String fraction = padded(time.getNano(), 9);
        return switch (letters.charAt(0)) {
            case 'y' -> padded(count <= 2 ? time.getYear() % 100 : time.getYear(), count);
            case 'M' ->
                count <= 2
                        ? padded(time.getMonthValue(), count)
                        : time.getMonth().getDisplayName(style, Locale.US);
            case 'd' ->
                count <= 2
                        ? padded(time.getDayOfMonth(), count)
                        : time.getDayOfWeek().getDisplayName(style, Locale.US);
            case 'H' -> padded(time.getHour(), two);
            case 'h' -> padded(time.get(ChronoField.CLOCK_HOUR_OF_AMPM), two);
            case 'm' -> padded(time.getMinute(), two);
            case 's' -> padded(time.getSecond(), two);
            case 'f' -> fraction.substring(0, Math.min(7, count));
            case 'F' -> fraction.substring(0, Math.min(7, count)).replaceFirst("0+$", "");
            case '.' -> ("." + field(time, letters.substring(1))).replaceFirst("\\.$", "");
            case 't' -> (time.getHour() < 12 ? "AM" : "PM").substring(0, two);
            case 'z' -> List.of("+0", "+00", "+00:00").get(Math.min(3, count) - 1);
            case 'K' -> "Z";
            case 'g' -> "A.D.";
            default -> "";
        };
    }

    private static String padded(long number, int width) {
        String digits = Long.toString(number);
        return "0".repeat(Math.max(0, width - digits.length())) + digits;
    }
}
