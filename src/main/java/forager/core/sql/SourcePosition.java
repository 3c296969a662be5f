package forager.core.sql;

/** A position in a script, counted from 1 as editors do. */
public record SourcePosition(int offset, int line, int column) {

    public static SourcePosition of(String script, int offset) {
        String before = script.substring(0, Math.min(offset, script.length()));
        return new SourcePosition(
                before.length(),
                1 + (int) before.chars().filter(character -> character == '\n').count(),
                before.length() - before.lastIndexOf('\n'));
    }

    public static int startOfLine(String text, int line) {
        int start = 0;
        for (int passed = 1; passed < line && text.indexOf('\n', start) >= 0; passed++) {
            start = text.indexOf('\n', start) + 1;
        }
        return start;
    }
}
