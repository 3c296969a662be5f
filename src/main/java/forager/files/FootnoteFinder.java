package forager.files;

import forager.files.Ambiguity.Choice;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Finds where the notes below a table start, or asks. */
record FootnoteFinder(Header header) {
    private static final String LABEL =
            "(data )?sources?|(foot)?notes?|quellen?|fuente|fonte|bron|källa|stand|(last )?updated?|generated|printed|exported";

    /** The start of a note, which hardly any row has. */
    private static final Pattern MARK = Pattern.compile(
            "(?isu)(" + LABEL
                    + ")\\s*(:.*)?|([*†‡©¹²³]|\\(?\\d{1,2}\\)\\s|[(\\[]\\w{1,2}[)\\]]\\s|[-_=`]{3}|https?://).*|.*\\bcopyright\\b.*");

    /** A weaker sign, which counts only in a line that is set apart or has too few fields. */
    private static final Pattern HINT = Pattern.compile("(?isu)((" + LABEL + ")\\b|#|\\w\\)\\s).*|\\(.*\\)|.*:");

    /** The index of the first note among the file's last lines, none of which is blank; their number if there is none. */
    int firstIn(List<SourceLine> tail) {
        int from = tail.size();
        while (from > 0 && !isRow(tail.get(from - 1))) {
            from--;
        }
        // Where the lines that an empty line or a total sets apart begin.
        int block = -1;
        for (int i = Math.max(1, from); i < tail.size(); i++) {
            if (!tail.get(i).follows(tail.get(i - 1)) || TotalsFinder.isLabelled(tail.get(i - 1))) {
                block = i;
            }
            if (isNote(tail.get(i), block >= 0)) {
                int first = block >= 0 && !TotalsFinder.isLabelled(tail.get(block)) ? block : i;
                long rowLike = tail.stream()
                        .skip(first)
                        .filter(line -> line.size() == header.width() && !isNote(line, /* setApart= */ true))
                        .count();
                if (rowLike > 3 && 2 * rowLike > tail.size() - first) {
                    throw ask(tail, first);
                }
                if (block < 0 && from > 0 && from < first && areOddlyBare(tail, from, first)) {
                    throw ask(tail, from);
                }
                return first;
            }
        }
        if (block >= 0 && areOddlyBare(tail, block, tail.size())) {
            throw ask(tail, block);
        }
        // Scattered words, some of them where the rows have values.
        List<SourceLine> rest = tail.subList(from, tail.size());
        int rowCells = header.rows().filled;
        boolean sparse = rest.stream().allMatch(line -> line.size() == header.width() && 2 * line.filled() <= rowCells);
        if (from > 0 && rest.size() > 1 && sparse && rest.stream().anyMatch(header.rows()::hasWordsForValues)) {
            throw ask(tail, from);
        }
        return tail.size();
    }

    /** Whether these lines have one text each, as no row above them has. */
    private boolean areOddlyBare(List<SourceLine> tail, int from, int to) {
        Predicate<SourceLine> loneText = line ->
                line.filled() == 1 && line.size() == header.width() && RowPattern.isWords(line, line.reach() - 1);
        return header.rows().filled > 1
                && tail.subList(0, from).stream().noneMatch(line -> line.filled() == 1)
                && tail.subList(from, to).stream().allMatch(loneText);
    }

    private static Ambiguity ask(List<SourceLine> tail, int first) {
        SourceLine line = tail.get(first);
        long lastAbove = tail.get(first - 1).number();
        long last = tail.get(tail.size() - 1).number();
        return new Ambiguity(
                "from line " + line.number() + " on there could be notes or rows: " + line.quoted() + ".",
                new Choice("skip them", ReadOption.LAST_LINE, lastAbove),
                new Choice("keep them", ReadOption.LAST_LINE, last));
    }

    /** Whether it is beyond doubt a row, if perhaps a broken one. */
    boolean isRow(SourceLine line) {
        RowPattern rows = header.rows();
        if (line.size() != header.width()) {
            int values = line.filled() - RowPattern.countWords(line);
            return line.filled() > 2
                    && (values > 1 || (rows.hasValues(line) && !hasSentenceAmongValues(line)))
                    && !MARK.matcher(first(line)).matches();
        }
        boolean marked = first(line).endsWith(":")
                || (line.filled() < Math.max(2, rows.filled)
                        && MARK.matcher(first(line)).matches());
        if (rows.typedCount() == 0) {
            return !marked && 2 * line.filled() > rows.filled;
        }
        return !marked && rows.hasValues(line) && !(line.filled() <= 2 && rows.hasWordsForValues(line));
    }

    private boolean isNote(SourceLine line, boolean setApart) {
        String first = first(line);
        IntStream wordCounts = line.texts().stream().mapToInt(text -> text.split("\\s+", -1).length);
        int words = wordCounts.max().orElse(0);
        boolean ragged = line.size() != header.width();
        if ((MARK.matcher(first).matches() && (setApart || ragged || line.filled() == 1 || first.endsWith(":")))
                || (HINT.matcher(first).matches() && (setApart || (ragged && line.filled() == 1)))) {
            return true;
        }
        if (setApart) {
            return ragged
                    ? words > 1
                    : line.filled() <= 2 && (hasSentenceAmongValues(line) || (line.filled() == 1 && words > 4));
        }
        boolean sparse = header.rows().filled > 1 && line.filled() <= Math.max(1, header.rows().filled / 3);
        return sparse && (hasSentenceAmongValues(line) || (line.filled() == 1 && words > 3 && first.endsWith(".")));
    }

    private boolean hasSentenceAmongValues(SourceLine line) {
        IntStream words = header.rows().typedColumns().filter(column -> RowPattern.isWords(line, column));
        return words.anyMatch(column -> line.cell(column).matches("(?s)(?=.* ).*\\p{L}{3}.*"));
    }

    private static String first(SourceLine line) {
        return line.cell(line.filledColumns().findFirst().orElse(0));
    }
}
