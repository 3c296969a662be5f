package forager.feature.editor;

import static java.util.stream.Collectors.joining;

import forager.core.sql.SqlFormatter;
import java.util.List;
import java.util.function.UnaryOperator;

/** One replacement in a text, and the selection after it. */
public record TextEdit(int from, int to, String inserted, int anchor, int caret) {
    private static final String INDENT = SqlFormatter.INDENT;

    /** Indents the lines that a selection touches. With no selection, it inserts spaces up to the next stop. */
    public static TextEdit indent(String text, int anchor, int caret) {
        if (anchor == caret) {
            return insert(caret, caret, INDENT.substring((caret - lineStart(text, caret)) % INDENT.length()));
        }
        return ofLines(text, anchor, caret, line -> line.isEmpty() ? line : INDENT + line);
    }

    public static TextEdit outdent(String text, int anchor, int caret) {
        return ofLines(text, anchor, caret, line -> line.replaceFirst("^(\t| {1," + INDENT.length() + "})", ""));
    }

    /** A line break in place of the selection, with the indent of the line that it ends. */
    public static TextEdit newLine(String text, int anchor, int caret) {
        int from = Math.min(anchor, caret);
        String line = text.substring(lineStart(text, from), from);
        return insert(
                from,
                Math.max(anchor, caret),
                "\n" + line.substring(0, line.length() - line.stripLeading().length()));
    }

    public static TextEdit insert(int from, int to, String inserted) {
        return new TextEdit(from, to, inserted, from + inserted.length(), from + inserted.length());
    }

    /** Replaces only what differs. The selection stays with its words. */
    public static TextEdit between(String before, String after, int anchor, int caret) {
        int shorter = Math.min(before.length(), after.length());
        int head = 0;
        while (head < shorter && before.charAt(head) == after.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (tail < shorter - head
                && before.charAt(before.length() - 1 - tail) == after.charAt(after.length() - 1 - tail)) {
            tail++;
        }
        String removed = before.substring(head, before.length() - tail);
        String inserted = after.substring(head, after.length() - tail);
        return new TextEdit(
                head,
                head + removed.length(),
                inserted,
                moved(anchor, head, removed, inserted),
                moved(caret, head, removed, inserted));
    }

    private static int moved(int position, int from, String removed, String inserted) {
        if (position <= from) {
            return position;
        }
        if (position >= from + removed.length()) {
            return position + inserted.length() - removed.length();
        }
        long visible = removed.chars()
                .limit((long) position - from)
                .filter(character -> !Character.isWhitespace(character))
                .count();
        boolean beforeWord = Character.isWhitespace(removed.charAt(position - from - 1))
                && !Character.isWhitespace(removed.charAt(position - from));
        int at = 0;
        for (;
                at < inserted.length() && (visible > 0 || (beforeWord && Character.isWhitespace(inserted.charAt(at))));
                at++) {
            visible -= Character.isWhitespace(inserted.charAt(at)) ? 0 : 1;
        }
        return from + at;
    }

    /** @param change alters only a line's start */
    private static TextEdit ofLines(String text, int anchor, int caret, UnaryOperator<String> change) {
        int start = Math.min(anchor, caret);
        int end = Math.max(anchor, caret);
        int from = lineStart(text, start);
        // A selection that ends at the start of a line does not touch that line.
        int lineBreak = text.indexOf('\n', Math.max(start, end - 1));
        int to = lineBreak < 0 ? text.length() : lineBreak;
        List<String> lines = List.of(text.substring(from, to).split("\n", -1));
        String changed = lines.stream().map(change).collect(joining("\n"));
        int newStart = start == from
                ? from
                : Math.max(
                        from,
                        start
                                + change.apply(lines.get(0)).length()
                                - lines.get(0).length());
        int newEnd = start == end
                ? newStart
                : Math.max(from + changed.lastIndexOf('\n') + 1, end + changed.length() - (to - from));
        return new TextEdit(
                from, to, changed, anchor <= caret ? newStart : newEnd, anchor <= caret ? newEnd : newStart);
    }

    private static int lineStart(String text, int position) {
        return text.lastIndexOf('\n', position - 1) + 1;
    }
}
