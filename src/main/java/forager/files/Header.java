package forager.files;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Where a table starts in its file, and what its columns are called.
 *
 * @param lines none if the file has no header
 * @param above the titles
 * @param bodyFrom the number of the first line that may be a row
 * @param headings one for each field of a row; empty where there is none
 */
record Header(List<SourceLine> lines, List<SourceLine> above, long bodyFrom, List<String> headings, RowPattern rows) {
    /** @param head the file's first lines that are not blank, of which the header's are from one index up to another */
    static Header of(List<SourceLine> head, int from, int to, RowPattern pattern) {
        List<SourceLine> lines = head.subList(from, to);
        List<SourceLine> body = head.subList(to, head.size());
        int reach = lines.stream().mapToInt(SourceLine::reach).max().orElse(0);
        // Only the header, or only the rows, may end in a separator.
        List<SourceLine> usual =
                body.stream().filter(line -> line.size() == pattern.width).toList();
        boolean rowsDecide = lines.isEmpty()
                || (pattern.width >= reach
                        && !usual.isEmpty()
                        && usual.stream().allMatch(line -> line.reach() <= reach));
        int width = rowsDecide ? pattern.width : lines.get(lines.size() - 1).size();
        List<String> headings =
                IntStream.range(0, width).mapToObj(i -> heading(lines, i)).toList();
        long bodyFrom = body.isEmpty() ? Long.MAX_VALUE : body.get(0).number();
        return new Header(lines, head.subList(0, from), bodyFrom, headings, pattern);
    }

    /** A heading in an upper row stands over the blank cells to its right, as far as the row below has headings. */
    private static String heading(List<SourceLine> lines, int column) {
        Set<String> parts = new LinkedHashSet<>();
        for (int row = 0; row < lines.size(); row++) {
            SourceLine line = lines.get(row);
            List<SourceLine> upper = lines.subList(0, row);
            boolean spreads = line.merged().isEmpty()
                    && lines.subList(row + 1, lines.size()).stream().anyMatch(below -> below.has(column));
            int from = column;
            while (from > 0 && !line.has(from) && (line.merged().get(from) || (spreads && !startsGroup(upper, from)))) {
                from--;
            }
            parts.add(lines.size() > 1 ? line.cell(from).replace("%", " percent") : line.cell(from));
        }
        return String.join(" ", parts).strip();
    }

    private static boolean startsGroup(List<SourceLine> upper, int column) {
        return upper.stream().anyMatch(line -> line.has(column));
    }

    boolean hasRows() {
        return bodyFrom != Long.MAX_VALUE;
    }

    List<String> notes(DataFile file) {
        List<String> notes = new ArrayList<>(
                SourceLine.skipped(above, file, "above the header").stream().toList());
        if (lines.size() > 1) {
            notes.add("The header of " + file.name() + " is " + SourceLine.range(lines) + ".");
        }
        return notes;
    }

    int width() {
        return headings.size();
    }

    /** Whether the file puts spaces beside its separators. */
    boolean isPadded() {
        return lines.stream().anyMatch(SourceLine::isPadded);
    }

    /** Files that were joined, and printed reports, have the header again further down. */
    boolean isRepeatedBy(SourceLine line) {
        for (SourceLine own : lines) {
            int column = 0;
            while (column < width() && own.cell(column).equals(line.cell(column))) {
                column++;
            }
            if (column == width() && own.filled() > 1) {
                return true;
            }
        }
        return false;
    }
}
