package forager.feature.editor;

import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BracketsTest {
    @Test
    void bracketsInStringsCommentsAndOtherStatementsDoNotCount() {
        String script = "f(')' /* ) */ a[1]) (; )";
        Brackets brackets = Brackets.in(script, HIVE);
        assertThat(brackets.beside(2)).containsExactly(1, 18);
        assertThat(brackets.beside(15)).containsExactly(15, 17);
        assertThat(brackets.beside(19)).containsExactly(18, 1);
        assertThat(brackets.beside(4)).isEmpty();
        assertThat(brackets.beside(21)).containsExactly(20);
        assertThat(brackets.beside(24)).containsExactly(23);
    }
}
