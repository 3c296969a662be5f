package forager.feature.editor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TextEditTest {
    /** The selection is between the bars, and one bar is a caret. */
    private static String after(String marked, boolean outdent) {
        String text = marked.replace("|", "");
        int anchor = marked.indexOf('|');
        int caret = Math.max(anchor, marked.lastIndexOf('|') - 1);
        return applied(text, outdent ? TextEdit.outdent(text, anchor, caret) : TextEdit.indent(text, anchor, caret));
    }

    private static String applied(String text, TextEdit edit) {
        StringBuilder out = new StringBuilder(text)
                .replace(edit.from(), edit.to(), edit.inserted())
                .insert(edit.caret(), '|');
        return (edit.anchor() == edit.caret() ? out : out.insert(edit.anchor(), '|')).toString();
    }

    @Test
    void tabIndentsTheTouchedLinesAndNeverReplacesThem() {
        assertThat(after("a|b\n\ncd|e\nf", false)).isEqualTo("  a|b\n\n  cd|e\nf");
        assertThat(after("|a\n|b", false)).isEqualTo("|  a\n|b");
        assertThat(after("a|b|c", false)).isEqualTo("  a|b|c");
        assertThat(after("a|b", false)).isEqualTo("a |b");
        assertThat(after("|", false)).isEqualTo("  |");
    }

    @Test
    void shiftTabTakesAwayOneIndent() {
        assertThat(after("    a|\n\tb\n c\nd|", true)).isEqualTo("  a|\nb\nc\nd|");
        assertThat(after("x\n |  a", true)).isEqualTo("x\n| a");
        assertThat(after("|\na", true)).isEqualTo("|\na");
    }

    @Test
    void enterKeepsTheIndentBeforeTheCaret() {
        assertThat(applied("x\n   ab", TextEdit.newLine("x\n   ab", 6, 6))).isEqualTo("x\n   a\n   |b");
        assertThat(applied("   a", TextEdit.newLine("   a", 0, 0))).isEqualTo("\n|   a");
    }

    @Test
    void theCaretStaysWithItsWordWhenTheLayoutChanges() {
        String before = "select a,b   from t";
        assertThat(applied(before, TextEdit.between(before, "SELECT a, b\nFROM t", 13, 13)))
                .isEqualTo("SELECT a, b\n|FROM t");
        assertThat(applied(before, TextEdit.between(before, "SELECT a, b\nFROM t", 10, 10)))
                .isEqualTo("SELECT a, b|\nFROM t");
    }
}
