package forager.files;

import forager.core.job.Failure;
import forager.files.Ambiguity.Choice;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds a table's header among the first lines of a file, or asks for it. */
final class HeaderFinder {
    private static final Pattern COVER = Pattern.compile(
            "(?i)\\W*(cover([ _]?(sheet|page))?|(table[ _]of[ _])?contents?|index|notes|read[ _]?me|about|info(rmation)?|metadata|titel|inhalt)\\W*");
    private static final int HEAD_LINES = 300;
    private static final int MAX_PREAMBLE_LINES = 40;

    /** None is blank. */
    private final List<SourceLine> head;

    private final RowPattern pattern;
    private final HeaderRows rows;

    private HeaderFinder(List<SourceLine> head) {
        this.head = head;
        this.pattern = new RowPattern(head);
        this.rows = new HeaderRows(head, pattern);
    }

    static Header find(LineSource source, ReadOptions options, Optional<KnownColumns> known) throws IOException {
        List<SourceLine> head = head(source, options);
        if (head.isEmpty()) {
            throw new Failure("there is nothing: the file is empty.");
        }
        if (options.has(ReadOption.HEADER_LINE)) {
            int from = countUpTo(head, options.firstHeaderLine() - 1);
            int to = countUpTo(head, options.lastHeaderLine());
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
            SourceLine line = head.get(i);
            if (known.get().isHeader(line.texts())) {
                Header header = given(head, i, i + 1);
                // The names are settled, so a row of units is only skipped.
                if (i + 2 < head.size() && header.rows().isUnits(head.get(i + 1))) {
                    long bodyFrom = head.get(i + 2).number();
                    return new Header(
                            head.subList(i, i + 2), header.above(), bodyFrom, header.headings(), header.rows());
                }
                return header;
            }
        }
        throw new Failure("no header was found. It should name the columns "
                + String.join(", ", known.get().expected()) + ".");
    }

    /** A single column of a few texts is taken for a cover. A sheet that cannot be read says why when it is chosen. */
    static boolean hasTable(Sheet sheet, Optional<KnownColumns> known) throws IOException {
        List<SourceLine> head;
        try {
            head = head(sheet, ReadOptions.DEFAULT);
        } catch (Failure e) {
            return true;
        }
        if (known.isPresent()) {
            return head.stream().anyMatch(line -> known.get().isHeader(line.texts()));
        }
        RowPattern pattern = new RowPattern(head);
        return !COVER.matcher(sheet.name()).matches()
                && (pattern.filled > 1 || pattern.typedCount() > 0 || head.size() > MAX_PREAMBLE_LINES);
    }

    private static int countUpTo(List<SourceLine> lines, long number) {
        return (int) lines.stream().filter(line -> line.number() <= number).count();
    }

    private static Header given(List<SourceLine> head, int from, int to) {
        return Header.of(head, from, to, new RowPattern(head.subList(from, head.size())));
    }

    /** A title may have a stray quote, so a line with one is accepted here. Among the rows it is refused later. */
    private static List<SourceLine> head(LineSource source, ReadOptions options) throws IOException {
        List<SourceLine> head = new ArrayList<>();
        long lines = HEAD_LINES + options.lastHeaderLine();
        Predicate<SourceLine> receiver = line ->
                line.number() <= options.lastLine() && (line.reach() == 0 || head.add(line)) && head.size() < lines;
        for (long from = 1; from <= Math.min(MAX_PREAMBLE_LINES, options.lastLine()); ) {
            try {
                source.read(from, receiver);
                break;
            } catch (CsvLines.BadQuote e) {
                ((CsvLines) source).withoutQuotes().read(e.line, line -> !head.add(line));
                from = e.line + 1;
            }
        }
        return head;
    }

    private Header infer() {
        IntStream wide = IntStream.range(0, head.size()).filter(i -> pattern.isWide(head.get(i)));
        int at = pastPreamble(wide.findFirst().orElse(0));
        SourceLine line = head.get(at);
        // A number such as 2000 is a heading only where the line above leaves its column unnamed.
        SourceLine before = head.get(Math.max(0, at - 1));
        IntPredicate isNamedNumber = column -> before.has(column) && NumberColumns.isNumber(line.cell(column));
        boolean named = at > 0
                && line.follows(before)
                && pattern.typedCount() > 0
                && pattern.typedColumns().allMatch(isNamedNumber);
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
            SourceLine above = head.get(at - 1);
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
                    throw rows.ask(0, at);
                }
                if (!text.contains(" ")) {
                    return Header.of(head, at - 1, at, pattern);
                }
                if (above.filled() > 1 || above.size() == 1 || text.split("\\s+", -1).length < 3) {
                    throw rows.ask(at - 1, at);
                }
            }
        }
        return withFurtherRows(at);
    }

    /** Lines as wide as the table can be a preamble. The sign of one is an empty line and then a clear header. */
    private int pastPreamble(int first) {
        int at = first;
        boolean doubleSpaced = head.size() > 5
                && IntStream.range(1, head.size()).noneMatch(i -> head.get(i).follows(head.get(i - 1)));
        for (int i = first + 1; i < Math.min(head.size() - 1, MAX_PREAMBLE_LINES); i++) {
            SourceLine line = head.get(i);
            boolean afterGap = !doubleSpaced && !line.follows(head.get(i - 1));
            if (!pattern.isWide(line) || !hasHeadings(line) || (!afterGap && !pattern.hasValues(head.get(i + 1)))) {
                continue;
            }
            if (head.subList(at, i).stream().filter(pattern::hasValues).count() > (afterGap ? 1 : 0)) {
                return at;
            }
            boolean plain = RowPattern.hasUsualHeading(line) || pattern.typedCount() > 1 || pattern.isSeries(line);
            if (afterGap && i == at + 1 && !plain && RowPattern.hasUsualHeading(head.get(at))) {
                return at;
            }
            // With no empty line, it must be fuller than the lines above, and not the last row of their header.
            boolean complete = line.filled() > head.get(at).filled()
                    && Set.copyOf(line.texts()).size() == line.filled();
            boolean isApart = i > at + 1 && head.subList(at, i).stream().noneMatch(line::sharesCellWith);
            if (afterGap || (plain && complete && isApart)) {
                at = i;
            }
        }
        return at;
    }

    /** Whether it heads every typed column, and not with marks such as x, [c] or <5, which stand for withheld values. */
    private boolean hasHeadings(SourceLine line) {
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
        String rowLike = "line " + head.get(row).number() + " looks like a row";
        Choice noHeader = new Choice("there is no header", ReadOption.HEADER_LINE, 0);
        if (best >= 0
                && head.get(best).filled() == 1
                && (head.get(best).text(" ").strip().split("\\s+", -1).length > 2
                        || pattern.countsUp(head.get(row)).size() > 2)) {
            String question = "line " + head.get(best).number() + " could be a title, and " + rowLike + ".";
            throw new Ambiguity(question, rows.headerAt(best, best + 1), rows.headerAt(row, row + 1), noHeader);
        }
        if (best < 0) {
            throw new Ambiguity(rowLike + ", not a header.", rows.headerAt(row, row + 1), noHeader);
        }
        return withFurtherRows(best);
    }

    /** The header that has this line, unless another line could be it as well. */
    private Header withFurtherRows(int at) {
        int to = rows.end(at);
        int from = rows.start(at, to);
        // Lines of a preamble can look like a header, and leave the real one among the rows.
        for (int i = to; i < Math.min(head.size() - 1, to + 12) && !pattern.hasValues(head.get(i)); i++) {
            SourceLine line = head.get(i);
            if (line.filled() > 1
                    && hasHeadings(line)
                    && (pattern.hasWordsForValues(line) || pattern.isSeries(line))
                    && (pattern.typedCount() > 1
                            || RowPattern.hasUsualHeading(line)
                            || (i > to + 1 && !RowPattern.hasUsualHeading(head.get(from))))) {
                int last = i;
                for (int next = i; next < Math.min(head.size(), i + 12) && !pattern.hasValues(head.get(next)); next++) {
                    last = head.get(next).filled() > 1 ? next : last;
                }
                throw rows.ask(from, last);
            }
        }
        // The line right above could as well be a header whose last columns have no names.
        SourceLine above = head.get(Math.max(0, from - 1));
        if (from > 0
                && to - from == 1
                && head.get(from).follows(above)
                && above.size() == head.get(from).size()
                && above.reach() == above.filled()
                && above.filled() > Math.max(1, head.get(from).filled() / 2)
                && RowPattern.countWords(above) == above.filled()
                && !above.text("").contains(":")) {
            throw rows.ask(from - 1, from);
        }
        return Header.of(head, from, to, pattern);
    }
}
