package forager.present.chart;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Failure;
import java.time.DayOfWeek;
import java.time.Month;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Readable names for columns and their values. */
public record Labels(Map<String, Map<String, String>> byColumn) {
    public static final Labels NONE = new Labels(Map.of());

    private static final String NULL = "NULL";

    /** Reads one column's, written as {@code month months} or {@code tipped 0=no tip; 1=tip; NULL=invalid}. */
    public static Labels parse(String line) {
        String[] parts = line.split("\\s+", 2);
        return new Labels(Map.of(parts[0], names(parts.length == 2 ? parts[1] : "")));
    }

    public static Labels of(List<Labels> several) {
        Map<String, Map<String, String>> byColumn = new HashMap<>();
        several.forEach(labels -> byColumn.putAll(labels.byColumn));
        return new Labels(byColumn);
    }

    private static Map<String, String> names(String text) {
        Map<String, String> names = new LinkedHashMap<>();
        switch (text) {
            case "months" ->
                List.of(Month.values())
                        .forEach(month ->
                                names.put("" + month.getValue(), month.getDisplayName(TextStyle.SHORT, Locale.US)));
            case "hours" -> IntStream.range(0, 24).forEach(hour -> names.put("" + hour, "%02d".formatted(hour)));
            case "weekdays" ->
                List.of(DayOfWeek.values())
                        .forEach(day -> names.put("" + day.getValue(), day.getDisplayName(TextStyle.SHORT, Locale.US)));
            default -> {
                for (String pair : text.split(";", -1)) {
                    String[] sides = pair.split("=", 2);
                    if (sides.length != 2) {
                        throw new Failure(
                                "Labels are written as \"column months\", \"column weekdays\", \"column hours\" or \"column 0=no; 1=yes\".");
                    }
                    names.put(sides[0].strip(), sides[1].strip());
                }
            }
        }
        return names;
    }

    /** {@code out_of_range} becomes "Out of range". */
    public static String title(String column) {
        String words = column.replace('_', ' ');
        return words.isEmpty() ? words : words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1);
    }

    public Optional<String> find(Result result, Row row, int column) {
        return Optional.ofNullable(declared(result, column).get(key(row, column)));
    }

    public String of(Result result, Row row, int column) {
        return find(result, row, column).orElse(key(row, column));
    }

    /** The labels that a column's values get, in the declared order, then in the order of the rows. */
    List<String> inOrder(Result result, int column) {
        Set<String> used = new LinkedHashSet<>();
        result.rows().forEach(row -> used.add(of(result, row, column)));
        Stream<String> first = declared(result, column).values().stream().filter(used::contains);
        return Stream.concat(first, used.stream()).distinct().toList();
    }

    private Map<String, String> declared(Result result, int column) {
        return byColumn.getOrDefault(result.columns().get(column).name(), Map.of());
    }

    private static String key(Row row, int column) {
        return row.get(column) == null ? NULL : row.text(column);
    }
}
