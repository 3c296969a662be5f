package forager.files;

import java.util.List;
import java.util.regex.Pattern;

/** Finds where the notes below a table start. */
record Footnotes(Header header) {
    private static final String LABEL =
            "sources?|(foot)?notes?|quellen?|fuente|fonte|bron|källa|stand|copyright|(last )?updated?|generated|printed|exported";
    private static final Pattern HEADING = Pattern.compile("(?isu)(" + LABEL + ")\\s*:.*");
    private static final Pattern MARK =
            Pattern.compile("(?isu)((" + LABEL + ")\\b|[*†‡©#¹²³]|[(\\[]?\\w{1,2}[)\\]]\\s|[-_=`]{3}).*");

    /** The index of the first note among the file's last lines, none of which is blank; their number if there is none. */
    int firstIn(List<Line> tail) {
        int from = tail.size();
        while (from > 0 && !isRow(tail.get(from - 1))) {
            from--;
        }
        // Where the lines that an empty line or a total sets apart begin.
        int block = -1;
        for (int i = from; i < tail.size(); i++) {
            if (i > 0 && (!tail.get(i).follows(tail.get(i - 1)) || Totals.isLabelled(tail.get(i - 1)))) {
                block = i;
            }
            if (i > 0 && isNote(tail.get(i), block >= 0)) {
                return block >= 0 && !Totals.isLabelled(tail.get(block)) ? block : i;
            }
        }
        return tail.size();
    }

    /** Whether it is beyond doubt a row. */
    boolean isRow(Line line) {
        RowPattern rows = header.rows();
        if (line.size() != header.width() || HEADING.matcher(first(line)).matches()) {
            return false;
        }
        if (rows.typedColumns().findAny().isEmpty()) {
            return 2 * line.filled() > rows.filled;
        }
        return rows.hasValues(line) && !(line.filled() <= 2 && rows.filled > 2 && hasSentenceAmongValues(line));
    }

    private boolean isNote(Line line, boolean setApart) {
        String first = first(line);
        int words = line.filledColumns()
                .map(column -> line.cell(column).split("\\s+", -1).length)
                .max()
                .orElse(0);
        boolean ragged = line.size() != header.width();
        if (HEADING.matcher(first).matches() || (MARK.matcher(first).matches() && (setApart || line.filled() == 1))) {
            return true;
        }
        if (setApart) {
            return ragged
                    ? words > 1
                    : line.filled() <= 2 && (hasSentenceAmongValues(line) || (line.filled() == 1 && words > 2));
        }
        return line.filled() == 1
                && header.rows().filled > 1
                && (hasSentenceAmongValues(line) || words > (ragged ? 2 : 5));
    }

    private boolean hasSentenceAmongValues(Line line) {
        return header.rows()
                .typedColumns()
                .anyMatch(column -> RowPattern.isWords(line, column)
                        && line.cell(column).matches("(?s).*\\p{L}.* .*|.* .*\\p{L}{3}.*"));
    }

    private static String first(Line line) {
        return line.cell(line.filledColumns().findFirst().orElse(0));
    }
}
