package forager.files;

import forager.files.Ambiguity.Choice;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds which lines next to a header's line belong to the header too. Lines are given by their index.
 *
 * @param head a file's first lines that are not blank
 */
record HeaderRows(List<SourceLine> head, RowPattern pattern) {
    private static final int MAX_LINES = 4;

    /** Just past the header's last line. */
    int end(int from) {
        int to = from + 1;
        while (to < head.size() - 1
                && to - from < MAX_LINES
                && head.get(to).follows(head.get(to - 1))
                && isLowerRow(from, to)) {
            to++;
        }
        return to;
    }

    int start(int at, int to) {
        int from = at;
        while (from > 0
                && to - from < MAX_LINES
                && head.get(from).follows(head.get(from - 1))
                && isUpperRow(from, to)) {
            from--;
        }
        return from;
    }

    /** Whether the line below the header so far belongs to it, as a row of units or of subheadings does. */
    private boolean isLowerRow(int from, int at) {
        SourceLine upper = head.get(at - 1);
        SourceLine line = head.get(at);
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
        IntStream labels = IntStream.range(0, pattern.reach).filter(column -> !pattern.isTyped(column) || column == 0);
        IntStream words = pattern.typedColumns().filter(column -> RowPattern.isWords(line, column));
        return labels.allMatch(column -> !line.has(column) || line.cell(column).equals(upper.cell(column)))
                && words.anyMatch(column -> line.cell(column).matches("(?s)[^<>\\[].+"));
    }

    /** Whether the line above the header so far has headings of groups, which its names need. */
    private boolean isUpperRow(int from, int to) {
        SourceLine line = head.get(from - 1);
        SourceLine lower = head.get(from);
        int firstColumn = head.subList(from, Math.min(head.size(), to + 3)).stream()
                .flatMapToInt(SourceLine::filledColumns)
                .min()
                .orElse(0);
        if (line.size() != lower.size()
                || line.reach() <= firstColumn + 1
                || pattern.hasValues(line)
                || line.text(" ").contains(":")) {
            return false;
        }
        List<String> names = new ArrayList<>(Header.of(head, from, to, pattern).headings());
        names.removeIf(String::isEmpty);
        return Set.copyOf(names).size() < names.size()
                || (!line.merged().isEmpty() && line.sharesCellWith(lower))
                || (line.filled() > 1 && line.filledColumns().anyMatch(column -> !lower.has(column)));
    }

    Ambiguity ask(int upper, int lower) {
        String lines = "line " + head.get(upper).number() + " or line "
                + head.get(lower).number();
        Choice[] choices = {headerAt(upper, upper + 1), headerAt(lower, lower + 1), headerAt(upper, lower + 1)};
        return new Ambiguity(lines + " could be the header.", choices);
    }

    Choice headerAt(int from, int to) {
        String lines = head.get(from).number()
                + (to - from > 1 ? "-" + head.get(to - 1).number() : "");
        String label = to - from > 1 ? "lines " + lines + " together" : "line " + lines + " is the header";
        return new Choice(label, ReadOption.HEADER_LINE, lines);
    }
}
