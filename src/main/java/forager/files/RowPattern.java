package forager.files;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** What the rows of a table look like, going by the first lines of its file. It tells them from titles, headers and notes. */
final class RowPattern {
    private static final String NUMBER = "number";
    private static final String YEAR = "year";
    private static final String TIME = "time";
    private static final Pattern USUAL_HEADING = Pattern.compile(
            "(?i)((first|last|full|user)[ _]?)?name|id|code|date|year|month|period|type|category|status|city|town|country|region|area|state|address|e-?mail|phone|title|description|item|product|department|dept|value|amount|count|price");

    /** The usual number of fields in a line. Wide lines weigh more. */
    final int width;

    /** The medians of {@link SourceLine#reach} and {@link SourceLine#filled}, among the fuller lines. */
    final int reach;

    final int filled;

    /** For each column, the commonest {@link #kindOf kind}; of words, only if nearly all have it. Empty if there is none. */
    private final List<String> kinds = new ArrayList<>();

    private final List<SourceLine> sample;

    /** @param lines none is blank */
    RowPattern(List<SourceLine> lines) {
        width = usualWidth(lines);
        // Titles and notes may outnumber the rows, but have fewer cells.
        List<SourceLine> full = new ArrayList<>(lines);
        full.removeIf(line -> line.size() != width);
        int[] cells = full.stream().mapToInt(SourceLine::filled).sorted().toArray();
        int thirdFullest = cells.length == 0 ? 0 : cells[Math.max(0, cells.length - 3)];
        full.removeIf(line -> line.filled() < 2 || 10 * line.filled() < 7 * thirdFullest);
        List<SourceLine> rows = full.isEmpty() ? lines : mainBlock(lines, full);
        reach = median(rows, SourceLine::reach);
        filled = median(rows, SourceLine::filled);
        // The later half has no headers in it.
        sample = rows.subList(Math.min(rows.size() / 2, 10), Math.min(rows.size(), 60));
        for (int column = 0; column < Math.min(width, RawColumn.MAX_COLUMNS); column++) {
            kinds.add(usualKind(sample, column));
        }
    }

    private static int usualWidth(List<SourceLine> lines) {
        Map<Integer, Long> counts = new HashMap<>();
        lines.stream().filter(line -> line.size() > 1).forEach(line -> counts.merge(line.size(), 1L, Long::sum));
        Comparator<Integer> byCells = Comparator.comparing(size -> size * (counts.getOrDefault(size, 0L) - 1));
        return counts.isEmpty() ? 1 : Collections.max(counts.keySet(), byCells.thenComparingInt(size -> size));
    }

    private static String usualKind(List<SourceLine> sample, int column) {
        List<String> seen = new ArrayList<>();
        sample.forEach(line -> seen.add(kindOf(line, column)));
        seen.removeIf(String::isEmpty);
        List<String> values = seen.stream().filter(RowPattern::isValue).toList();
        if (values.contains(NUMBER) && 2 * values.size() >= seen.size()) {
            return NUMBER;
        }
        String kind = commonest(values, 0.5 * seen.size());
        return kind.isEmpty() ? commonest(seen, Math.max(2, 0.9 * seen.size())) : kind;
    }

    /** Of the runs of lines between empty ones, that with the most values, unless it is too short to stand for the table. */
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
        List<SourceLine> main = Collections.max(blocks, Comparator.comparing(RowPattern::countValues));
        return main.size() > 2 ? main : full;
    }

    private static long countValues(List<SourceLine> block) {
        return block.stream()
                .limit(20)
                .flatMapToInt(line -> line.filledColumns().filter(column -> isValue(kindOf(line, column))))
                .count();
    }

    /** Empty if none occurs that often. */
    private static String commonest(List<String> kinds, double atLeast) {
        ToIntFunction<String> count = kind -> Collections.frequency(kinds, kind);
        String commonest =
                kinds.stream().distinct().max(Comparator.comparingInt(count)).orElse("");
        return count.applyAsInt(commonest) >= atLeast ? commonest : "";
    }

    private static int median(List<SourceLine> lines, ToIntFunction<SourceLine> measure) {
        int[] sorted = lines.stream().mapToInt(measure).sorted().toArray();
        return sorted.length == 0 ? 1 : sorted[sorted.length / 2];
    }

    /** A number, a year, a time, the outline of other digits such as 9:9, or after a space, the letter case of words. Empty for no value. */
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

    /** How many of its cells are words. */
    static int countWords(SourceLine line) {
        return (int)
                line.filledColumns().filter(column -> isWords(line, column)).count();
    }

    /** Whether it has words where the rows have numbers or times. */
    boolean hasWordsForValues(SourceLine line) {
        return typedColumns().anyMatch(column -> isWords(line, column));
    }

    long typedCount() {
        return typedColumns().count();
    }

    /** Whether the column holds numbers or times. */
    boolean isTyped(int column) {
        return column < kinds.size() && isValue(kinds.get(column));
    }

    IntStream typedColumns() {
        return IntStream.range(0, kinds.size()).filter(this::isTyped);
    }

    /** Whether the cell is filled, and of another kind than its column, as a year that heads amounts is. */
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
        return numbers.size() > 1 && (numbers.get(0) >= 1900 || (numbers.size() > 2 && hasWordsForValues(line)));
    }

    /** Its numbers, if each is one more than the last; otherwise none. */
    List<Long> countsUp(SourceLine line) {
        List<Long> numbers = new ArrayList<>();
        for (int column : typedColumns()
                .filter(each -> line.has(each) && !isWords(line, each))
                .toArray()) {
            String cell = line.cell(column);
            if (!cell.matches("\\d{1,3}|(19|20)\\d\\d")
                    || (!numbers.isEmpty() && Long.parseLong(cell) != numbers.get(0) + numbers.size())) {
                return List.of();
            }
            numbers.add(Long.valueOf(cell));
        }
        return numbers;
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
        return !hasValues(line)
                && (typedCount() == 0
                        ? hasUsualHeading(line) || line.filledColumns().anyMatch(column -> differs(line, column))
                        : typedColumns().anyMatch(column -> differs(line, column)));
    }

    /** Whether it has headings, which no row repeats, over all the typed columns. */
    boolean headsEveryValue(SourceLine line) {
        List<SourceLine> below =
                sample.stream().filter(row -> row.number() > line.number()).toList();
        IntPredicate recurs =
                column -> below.stream().anyMatch(row -> row.cell(column).equals(line.cell(column)));
        return typedCount() > 0 && typedColumns().allMatch(column -> differs(line, column) && !recurs.test(column));
    }

    /** Whether it has nothing but signs such as $, - and (kg), and those only over numbers and times; or numbers the columns. */
    boolean isUnits(SourceLine line) {
        IntPredicate isUnit = column -> (isTyped(column) || line.cell(column).startsWith("--"))
                && line.cell(column).matches("-+|" + NumberColumns.UNIT + "|\\(\\D.*\\)|\\[\\D.+]");
        String numbering = IntStream.rangeClosed(1, line.filled())
                .mapToObj(i -> "(" + i + ")")
                .collect(joining());
        return line.filledColumns().allMatch(isUnit)
                || (line.filled() > 1 && line.text("").replace(" ", "").equals(numbering));
    }

    boolean isWide(SourceLine line) {
        return line.filled() >= Math.min(2, filled) && line.reach() >= reach && 2 * line.filled() >= filled;
    }

    /** Whether blank fields past a line's end are only stray separators, and not the sign of a value that was split in two. */
    boolean isUnshifted(SourceLine line) {
        return !hasWordsForValues(line)
                && (isTyped(width - 1)
                        ? !differs(line, width - 1)
                        : sample.stream().allMatch(row -> row.has(width - 1)));
    }
}
