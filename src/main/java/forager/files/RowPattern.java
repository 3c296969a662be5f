package forager.files;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the rows of a table look like, judged from the first lines of its file. It tells them from titles, headers and notes. */
final class RowPattern {
    private static final String NUMBER = "number";
    private static final String YEAR = "year";
    private static final String TIME = "time";
    private static final Pattern USUAL_HEADING = Pattern.compile(
            "(?i)((first|last|full|user)[ _]?)?name|id|code|date|year|month|period|type|category|status|city|town|country|region|area|state|address|e-?mail|phone|title|description|item|product|department|dept|value|amount|count|price");

    /** The number of fields that most of the cells' lines have. */
    final int width;

    /** The medians, among the fuller lines. */
    final int reach;

    final int filled;

    /** For each column, the commonest {@link #kindOf kind}; of words, only if nearly all have it. Empty if there is none. */
    private final List<String> kinds = new ArrayList<>();

    private final List<SourceLine> sample;

    /** @param lines none is blank */
    RowPattern(List<SourceLine> lines) {
        Map<Integer, Long> sizes = lines.stream()
                .filter(line -> line.size() > 1)
                .collect(Collectors.groupingBy(SourceLine::size, Collectors.counting()));
        width = sizes.entrySet().stream()
                .max(Comparator.comparing((Map.Entry<Integer, Long> size) -> size.getKey() * (size.getValue() - 1))
                        .thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .orElse(1);
        // Titles and notes may outnumber the rows, but have fewer cells.
        int most = lines.stream()
                .filter(line -> line.size() == width)
                .map(SourceLine::filled)
                .sorted(Comparator.reverseOrder())
                .limit(3)
                .mapToInt(cells -> cells)
                .min()
                .orElse(0);
        List<SourceLine> full = lines.stream()
                .filter(line -> line.size() == width && line.filled() > 1 && 10 * line.filled() >= 7 * most)
                .toList();
        List<SourceLine> rows = full.isEmpty() ? lines : mainBlock(lines, full);
        reach = median(rows, SourceLine::reach);
        filled = median(rows, SourceLine::filled);
        // The later half has no headers in it.
        sample = rows.subList(Math.min(rows.size() / 2, 10), Math.min(rows.size(), 60));
        for (int i = 0; i < Math.min(width, RawColumn.MOST); i++) {
            int column = i;
            List<String> seen = sample.stream()
                    .map(line -> kindOf(line, column))
                    .filter(kind -> !kind.isEmpty())
                    .toList();
            List<String> values = seen.stream().filter(RowPattern::isValue).toList();
            kinds.add(
                    values.contains(NUMBER) && 2 * values.size() >= seen.size()
                            ? NUMBER
                            : commonest(values, 0.5 * seen.size())
                                    .or(() -> commonest(seen, Math.max(2, 0.9 * seen.size())))
                                    .orElse(""));
        }
    }

    /** Of the runs of lines between empty ones, that with the most values, unless it is too short to speak for the table. */
    private static List<SourceLine> mainBlock(List<SourceLine> lines, List<SourceLine> full) {
        List<List<SourceLine>> blocks = new ArrayList<>();
        Set<Long> numbers = full.stream().map(SourceLine::number).collect(Collectors.toSet());
        for (int i = 0; i < lines.size(); i++) {
            if (i == 0 || !lines.get(i).follows(lines.get(i - 1))) {
                blocks.add(new ArrayList<>());
            }
            if (numbers.contains(lines.get(i).number())) {
                blocks.get(blocks.size() - 1).add(lines.get(i));
            }
        }
        List<SourceLine> main = Collections.max(
                blocks,
                Comparator.comparing(block -> block.stream()
                        .limit(20)
                        .mapToLong(line -> line.filledColumns()
                                .filter(column -> isValue(kindOf(line, column)))
                                .count())
                        .sum()));
        return main.size() > 2 ? main : full;
    }

    private static <T> Optional<T> commonest(List<T> items, double atLeast) {
        Map<T, Integer> counts = new LinkedHashMap<>();
        items.forEach(item -> counts.merge(item, 1, Integer::sum));
        return counts.entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .filter(most -> most.getValue() >= atLeast)
                .map(Map.Entry::getKey);
    }

    private static int median(List<SourceLine> lines, ToIntFunction<SourceLine> measure) {
        return lines.stream()
                .mapToInt(measure)
                .sorted()
                .skip(lines.size() / 2)
                .findFirst()
                .orElse(1);
    }

    /** A number, a year, a time, the outline of other digits such as 9:9, or the letter case of words. Empty for no value. */
    private static String kindOf(SourceLine line, int column) {
        String text = line.cell(column);
        if (text.isEmpty() || TypeConverter.USUAL_WORDS.contains(text) || TypeConverter.PLACEHOLDERS.contains(text)) {
            return "";
        }
        if (text.length() < 60 && text.chars().anyMatch(Character::isDigit)) {
            if (NumberColumns.isNumber(text)) {
                return text.length() == 4 && text.matches("(19|20)\\d\\d") ? YEAR : NUMBER;
            }
            if (TimeColumns.isTime(text)) {
                return TIME;
            }
            return text.chars().anyMatch(Character::isLetter) ? " with digits" : text.replaceAll("\\d+", "9");
        }
        return text.equals(text.toLowerCase(Locale.ROOT))
                ? " lower"
                : text.equals(text.toUpperCase(Locale.ROOT)) ? " upper" : " mixed";
    }

    private static boolean isValue(String kind) {
        return !kind.isEmpty() && !kind.startsWith(" ");
    }

    static boolean isWords(SourceLine line, int column) {
        return kindOf(line, column).startsWith(" ");
    }

    /** Whether the column holds numbers or times. */
    boolean isTyped(int column) {
        return column < kinds.size() && isValue(kinds.get(column));
    }

    IntStream typedColumns() {
        return IntStream.range(0, kinds.size()).filter(this::isTyped);
    }

    /** Whether the cell is filled, and not as the column is. A year over amounts is a heading. */
    boolean differs(SourceLine line, int column) {
        String kind = kindOf(line, column);
        return !kind.isEmpty()
                && column < kinds.size()
                && !kinds.get(column).isEmpty()
                && !kind.equals(kinds.get(column));
    }

    /** Whether its numbers run as headings do: consecutive years, or beside a heading in words, ages or weeks. */
    boolean isSeries(SourceLine line) {
        List<Long> numbers = countsUp(line);
        return numbers.size() > 1
                && (numbers.get(0) >= 1900
                        || (numbers.size() > 2 && typedColumns().anyMatch(column -> isWords(line, column))));
    }

    /** Its numbers, if each is one more than the last; otherwise none. */
    List<Long> countsUp(SourceLine line) {
        List<String> cells = typedColumns()
                .filter(column -> line.has(column) && !isWords(line, column))
                .mapToObj(line::cell)
                .toList();
        List<Long> numbers = cells.stream()
                .filter(cell -> cell.matches("\\d{1,3}|(19|20)\\d\\d"))
                .map(Long::valueOf)
                .toList();
        return numbers.size() == cells.size()
                        && IntStream.range(1, numbers.size()).allMatch(i -> numbers.get(i) - numbers.get(i - 1) == 1)
                ? numbers
                : List.of();
    }

    static boolean hasUsualHeading(SourceLine line) {
        return line.filledColumns()
                .anyMatch(column -> USUAL_HEADING.matcher(line.cell(column)).matches());
    }

    /** Whether it has a number or a time where the rows have such. */
    boolean hasValues(SourceLine line) {
        return typedColumns()
                .anyMatch(column -> kindOf(line, column).equals(kinds.get(column))
                        || (kinds.get(column).equals(YEAR)
                                && kindOf(line, column).equals(NUMBER)));
    }

    /** Whether it is plainly no row: it differs from the rows in most typed columns, or with none of those, in any. */
    boolean standsOut(SourceLine line) {
        long typed = typedColumns().count();
        return !hasValues(line)
                && (typed == 0
                        ? hasUsualHeading(line) || line.filledColumns().anyMatch(column -> differs(line, column))
                        : typedColumns().anyMatch(column -> differs(line, column)));
    }

    /** Whether it has headings, which no row repeats, over all the typed columns. */
    boolean headsEveryValue(SourceLine line) {
        return typedColumns().findAny().isPresent()
                && typedColumns()
                        .allMatch(column -> differs(line, column)
                                && sample.stream()
                                        .noneMatch(row -> row.number() > line.number()
                                                && row.cell(column).equals(line.cell(column))));
    }

    /** Whether it has nothing but signs such as $, - and (kg), and those only over numbers and times; or numbers the columns. */
    boolean isUnits(SourceLine line) {
        return line.filledColumns()
                        .allMatch(column -> (isTyped(column)
                                        || line.cell(column).startsWith("--"))
                                && line.cell(column).matches("-+|" + NumberColumns.UNIT + "|\\(\\D.*\\)|\\[\\D.+]"))
                || (line.filled() > 1
                        && line.text("")
                                .replace(" ", "")
                                .equals(IntStream.rangeClosed(1, line.filled())
                                        .mapToObj(i -> "(" + i + ")")
                                        .collect(joining())));
    }

    boolean isWide(SourceLine line) {
        return line.filled() >= Math.min(2, filled) && line.reach() >= reach && 2 * line.filled() >= filled;
    }

    /** Whether blank fields past a line's end are only stray separators, and not the sign of a value that was split in two. */
    boolean isUnshifted(SourceLine line) {
        return typedColumns().noneMatch(column -> isWords(line, column))
                && (isTyped(width - 1)
                        ? !differs(line, width - 1)
                        : sample.stream().allMatch(row -> row.has(width - 1)));
    }
}
