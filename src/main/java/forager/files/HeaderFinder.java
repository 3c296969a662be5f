package forager.files;

import forager.job.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds a table's header among the first lines of a file, or asks for it. */
final class HeaderFinder {
    private static final Pattern COVER = Pattern.compile(
            "(?i)\\W*(cover([ _]?(sheet|page))?|(table[ _]of[ _])?contents?|index|notes|read[ _]?me|about|info(rmation)?|metadata|titel|inhalt)\\W*");
    private static final int HEAD_LINES = 300;
    private static final int LONGEST_PREAMBLE = 40;
    private static final int MOST_HEADER_ROWS = 4;

    /** None is blank. */
    private final List<Line> head;

    private final RowPattern pattern;

    private HeaderFinder(List<Line> head) {
        this.head = head;
        this.pattern = new RowPattern(head);
    }

    static Header find(LineSource source, ReadOptions options, Optional<KnownColumns> known) throws IOException {
        List<Line> head = head(source, options);
        if (head.isEmpty()) {
            throw new Failure("there is nothing: the file is empty.");
        }
        if (options.has(ReadOption.HEADER_LINE)) {
            int from = (int) head.stream()
                    .filter(line -> line.number() < options.firstHeaderLine())
                    .count();
            int to = (int) head.stream()
                    .filter(line -> line.number() <= options.lastHeaderLine())
                    .count();
            if (from == to && options.firstHeaderLine() > 0) {
                throw new Failure("line " + options.get(ReadOption.HEADER_LINE)
                        + " cannot be the header: it is empty, or past the table's end.");
            }
            return given(head, from, to);
        }
        if (source instanceof CsvLines csv && csv.isFromHive()) {
            return given(head, 0, 0);
        }
        if (known.isEmpty()) {
            return new HeaderFinder(head).infer();
        }
        for (int i = 0; i < head.size(); i++) {
            Line line = head.get(i);
            if (known.get().isHeader(line.filledColumns().mapToObj(line::cell).toList())) {
                Header header = given(head, i, i + 1);
                // The names are settled, so a row of units is only skipped.
                return i + 2 < head.size() && header.rows().isUnits(head.get(i + 1))
                        ? new Header(
                                head.subList(i, i + 2),
                                header.above(),
                                head.get(i + 2).number(),
                                header.headings(),
                                header.rows())
                        : header;
            }
        }
        throw new Failure("no header was found. It should name the columns "
                + String.join(", ", known.get().expected()) + ".");
    }

    /** A single column of a few texts is taken for a cover. A sheet that cannot be read says why when it is chosen. */
    static boolean hasTable(Sheet sheet, Optional<KnownColumns> known) throws IOException {
        List<Line> head;
        try {
            head = head(sheet, ReadOptions.DEFAULT);
        } catch (Failure e) {
            return true;
        }
        if (known.isPresent()) {
            return head.stream()
                    .anyMatch(line -> known.get()
                            .isHeader(line.filledColumns().mapToObj(line::cell).toList()));
        }
        RowPattern rows = new RowPattern(head);
        return !COVER.matcher(sheet.name()).matches()
                && (rows.filled > 1 || rows.typedColumns().findAny().isPresent() || head.size() > LONGEST_PREAMBLE);
    }

    private static Header given(List<Line> head, int from, int to) {
        return Header.of(head, from, to, new RowPattern(head.subList(from, head.size())));
    }

    /** A title may have a stray quote, so a line with one is passed here. Among the rows it is refused later. */
    private static List<Line> head(LineSource source, ReadOptions options) throws IOException {
        List<Line> head = new ArrayList<>();
        long lines = HEAD_LINES + options.lastHeaderLine();
        for (long from = 1; from <= Math.min(LONGEST_PREAMBLE, options.lastLine()); ) {
            try {
                source.read(
                        from,
                        line -> line.number() <= options.lastLine()
                                && (line.reach() == 0 || head.add(line))
                                && head.size() < lines);
                break;
            } catch (CsvLines.BadQuote e) {
                ((CsvLines) source).withoutQuotes().read(e.line, line -> !head.add(line));
                from = e.line + 1;
            }
        }
        return head;
    }

    private Header infer() {
        int at = pastPreamble(IntStream.range(0, head.size())
                .filter(i -> pattern.isWide(head.get(i)))
                .findFirst()
                .orElse(0));
        Line line = head.get(at);
        // A number such as 2000 is a heading only where the line above leaves its column unnamed.
        Line before = head.get(Math.max(0, at - 1));
        boolean named = at > 0
                && line.follows(before)
                && pattern.typedColumns().allMatch(column -> before.has(column) && Numbers.isNumber(line.cell(column)))
                && pattern.typedColumns().findAny().isPresent();
        if (!pattern.isSeries(line) && (pattern.hasValues(line) || named)) {
            return narrowHeaderAbove(at);
        }
        if (at > 0 && !pattern.standsOut(line) && !pattern.isSeries(line)) {
            long tableLines = head.stream()
                    .skip(at)
                    .filter(each -> each.size() == pattern.width)
                    .count();
            // Then the few lines with a separator are only values of a single column.
            if (head.get(0).size() == 1 && (tableLines < 2 || 2 * tableLines <= head.size() - at)) {
                return Header.of(head, 0, 1, pattern);
            }
            Line above = head.get(at - 1);
            String text = above.text(" ").strip();
            // People put a space after a comma in a name, and programs none between fields.
            boolean couldBeHeader = above.size() == 1
                    ? line.text(",").contains(", ")
                    : above.merged().isEmpty();
            if (couldBeHeader
                    && line.follows(above)
                    && (at == 1 || above.size() == 1 || !above.follows(head.get(at - 2)))
                    && !text.matches("(?s).*[:=\\d].*")) {
                if (above.size() == 1 && at > 1) {
                    throw ask(0, at);
                }
                if (!text.contains(" ")) {
                    return Header.of(head, at - 1, at, pattern);
                }
                if (above.filled() > 1 || above.size() == 1 || text.split("\\s+", -1).length < 3) {
                    throw ask(at - 1, at);
                }
            }
        }
        return withFurtherRows(at);
    }

    /** Lines as wide as the table can be a preamble. An empty line and then a plain header give it away. */
    private int pastPreamble(int first) {
        int at = first;
        for (int i = first + 1; i < Math.min(head.size() - 1, LONGEST_PREAMBLE); i++) {
            Line line = head.get(i);
            // Some files have an empty line after every line.
            boolean afterGap = !line.follows(head.get(i - 1))
                    && (head.size() < 6
                            || IntStream.range(1, Math.min(head.size(), LONGEST_PREAMBLE))
                                    .anyMatch(next -> head.get(next).follows(head.get(next - 1))));
            if (!pattern.isWide(line) || !hasHeadings(line) || (!afterGap && !pattern.hasValues(head.get(i + 1)))) {
                continue;
            }
            long rows = head.subList(at, i).stream().filter(pattern::hasValues).count();
            if (rows > (afterGap ? 1 : 0)) {
                return at;
            }
            boolean plain =
                    RowPattern.hasUsualHeading(line) || pattern.typedColumns().count() > 1 || pattern.isSeries(line);
            if (afterGap && i == at + 1 && !plain && RowPattern.hasUsualHeading(head.get(at))) {
                return at;
            }
            if (afterGap
                    || (i > at + 1
                            && line.filled() > head.get(at).filled()
                            && line.filled()
                                    == Set.copyOf(line.filledColumns()
                                                    .mapToObj(line::cell)
                                                    .toList())
                                            .size()
                            && plain
                            && head.subList(at, i).stream()
                                    .allMatch(above -> above.filledColumns()
                                            .noneMatch(
                                                    column -> above.cell(column).equals(line.cell(column)))))) {
                at = i;
            }
        }
        return at;
    }

    /** Whether it heads every typed column, and not with marks such as x, [c] or <5, which stand for withheld values. */
    private boolean hasHeadings(Line line) {
        List<String> cells = pattern.typedColumns().mapToObj(line::cell).toList();
        return pattern.headsEveryValue(line)
                && (cells.size() == 1 || Set.copyOf(cells).size() > 1)
                && cells.stream().noneMatch(cell -> cell.matches("(?i)x|\\[.]|[<>‹›≤≥].*|\\*+"));
    }

    /** The first wide line is a row, so any header has gaps, or the file has one column. */
    private Header narrowHeaderAbove(int row) {
        int best = -1;
        for (int i = row - 1; i >= 0 && head.get(i + 1).follows(head.get(i)); i--) {
            if (!pattern.hasValues(head.get(i))
                    && (best < 0 || head.get(i).filled() >= head.get(best).filled())) {
                best = i;
            }
        }
        if (best < 0 && row > 0 && !head.get(row - 1).text("").strip().contains(" ")) {
            best = row - 1;
        }
        long number = head.get(row).number();
        if (best >= 0
                && head.get(best).filled() == 1
                && (head.get(best).text(" ").strip().split("\\s+", -1).length > 2
                        || pattern.countsUp(head.get(row)).size() > 2)) {
            throw new Ambiguity(
                    "line " + head.get(best).number() + " could be a title, and line " + number + " looks like a row.",
                    headerAt(best, best + 1),
                    headerAt(row, row + 1),
                    new Ambiguity.Choice("there is no header", ReadOption.HEADER_LINE, "0"));
        }
        if (best < 0) {
            throw new Ambiguity(
                    "line " + number + " looks like a row, not a header.",
                    headerAt(row, row + 1),
                    new Ambiguity.Choice("there is no header", ReadOption.HEADER_LINE, "0"));
        }
        return withFurtherRows(best);
    }

    private Header withFurtherRows(int at) {
        int from = at;
        int to = at + 1;
        while (to < head.size() - 1
                && to - from < MOST_HEADER_ROWS
                && head.get(to).follows(head.get(to - 1))
                && isLowerRow(from, to)) {
            to++;
        }
        while (from > 0
                && to - from < MOST_HEADER_ROWS
                && head.get(from).follows(head.get(from - 1))
                && isUpperRow(from, to)) {
            from--;
        }
        // Lines of a preamble can look like a header, and leave the real one among the rows.
        for (int i = to; i < Math.min(head.size() - 1, to + 12) && !pattern.hasValues(head.get(i)); i++) {
            Line line = head.get(i);
            if (line.filled() > 1
                    && hasHeadings(line)
                    && pattern.typedColumns()
                            .anyMatch(column -> RowPattern.isWords(line, column) || pattern.isSeries(line))
                    && (pattern.typedColumns().count() > 1
                            || RowPattern.hasUsualHeading(line)
                            || (i > to + 1 && !RowPattern.hasUsualHeading(head.get(from))))) {
                throw ask(
                        from,
                        IntStream.range(i, Math.min(head.size(), i + 12))
                                .takeWhile(next -> !pattern.hasValues(head.get(next)))
                                .filter(next -> head.get(next).filled() > 1)
                                .max()
                                .orElse(i));
            }
        }
        // The line right above could as well be a header whose last columns have no names.
        Line above = head.get(Math.max(0, from - 1));
        if (from > 0
                && to - from == 1
                && head.get(from).follows(above)
                && above.size() == head.get(from).size()
                && above.reach() == above.filled()
                && above.filled() > Math.max(1, head.get(from).filled() / 2)
                && above.filledColumns().allMatch(column -> RowPattern.isWords(above, column))
                && !above.text("").contains(":")) {
            throw ask(from - 1, from);
        }
        return Header.of(head, from, to, pattern);
    }

    /** Whether the line below the header so far belongs to it, as a row of units or of subheadings does. */
    private boolean isLowerRow(int from, int at) {
        Line upper = head.get(at - 1);
        Line line = head.get(at);
        if (line.size() != upper.size() || pattern.isUnits(line)) {
            return line.size() == upper.size();
        }
        if (pattern.hasValues(line)) {
            // Weeks or ages under one heading.
            return pattern.countsUp(line).size() > 1
                    && !pattern.isTyped(0)
                    && upper.filled() > 1
                    && (!line.has(0) || line.cell(0).equals(upper.cell(0)))
                    && pattern.typedColumns().anyMatch(column -> !upper.has(column));
        }
        // Pandas names the first column on a line of its own.
        if (line.reach() == 1
                && pattern.filled > 1
                && pattern.isTyped(0)
                && (RowPattern.hasUsualHeading(line) || (!upper.has(0) && pattern.differs(line, 0)))) {
            return true;
        }
        // A row would have its own label under a column that is named already.
        boolean labelled = line.filledColumns()
                .anyMatch(column -> !pattern.isTyped(column)
                        && upper.has(column)
                        && !upper.cell(column).equals(line.cell(column))
                        && (upper.has(column + 1) || pattern.isTyped(column + 1) || column == upper.size() - 1));
        if (!labelled
                && !upper.merged().isEmpty()
                && upper.filled() > 1
                && upper.merged().stream().allMatch(line::has)) {
            return true;
        }
        if (pattern.typedColumns().noneMatch(column -> pattern.differs(line, column))) {
            return false;
        }
        if (pattern.typedColumns().anyMatch(column -> line.has(column) && !upper.has(column))) {
            if (labelled) {
                throw ask(from, at);
            }
            return true;
        }
        // Every value has a name, so only a line that lacks the rows' labels adds to it.
        int[] labels = IntStream.range(0, pattern.reach)
                .filter(column -> !pattern.isTyped(column) || column == 0)
                .toArray();
        return IntStream.of(labels)
                        .allMatch(
                                column -> !line.has(column) || line.cell(column).equals(upper.cell(column)))
                && pattern.typedColumns()
                        .anyMatch(column -> RowPattern.isWords(line, column)
                                && line.cell(column).matches("(?s)[^<>\\[].+"));
    }

    /** Whether the line above the header so far has headings of groups, which its names need. */
    private boolean isUpperRow(int from, int to) {
        Line line = head.get(from - 1);
        Line lower = head.get(from);
        int firstColumn = head.subList(from, Math.min(head.size(), to + 3)).stream()
                .flatMapToInt(Line::filledColumns)
                .min()
                .orElse(0);
        if (line.size() != lower.size()
                || line.reach() <= firstColumn + 1
                || pattern.hasValues(line)
                || line.text(" ").contains(":")) {
            return false;
        }
        List<String> names = Header.of(head, from, to, pattern).headings().stream()
                .filter(name -> !name.isEmpty())
                .toList();
        return Set.copyOf(names).size() < names.size()
                || (!line.merged().isEmpty()
                        && line.filledColumns()
                                .anyMatch(column -> line.cell(column).equals(lower.cell(column))))
                || (line.filled() > 1 && line.filledColumns().anyMatch(column -> !lower.has(column)));
    }

    private Ambiguity ask(int upper, int lower) {
        return new Ambiguity(
                "line " + head.get(upper).number() + " or line "
                        + head.get(lower).number() + " could be the header.",
                headerAt(upper, upper + 1),
                headerAt(lower, lower + 1),
                headerAt(upper, lower + 1));
    }

    private Ambiguity.Choice headerAt(int from, int to) {
        String lines = head.get(from).number()
                + (to - from > 1 ? "-" + head.get(to - 1).number() : "");
        return new Ambiguity.Choice(
                to - from > 1 ? "lines " + lines + " together" : "line " + lines + " is the header",
                ReadOption.HEADER_LINE,
                lines);
    }
}
