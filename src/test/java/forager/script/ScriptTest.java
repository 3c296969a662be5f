package forager.script;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class ScriptTest {
    private static List<String> split(String script, Dialect dialect) {
        return Script.split(script, dialect).stream().map(Script.Statement::sql).toList();
    }

    @Test
    void semicolonsInQuotesAndCommentsDoNotSplitAndHintsSurvive() {
        assertThat(split("select \"%;\"; -- it's;\nselect /*+ MAPJOIN(b) */ 2;", Dialect.HIVE))
                .containsExactly("select \"%;\"", "select /*+ MAPJOIN(b) */ 2");
        assertThat(split("# note; 'x\nselect 'a\\';', `b;` /* ; */; set a=b\\;c", Dialect.HIVE))
                .containsExactly("select 'a\\';', `b;`", "set a=b;c");
        assertThat(split("select 'a\\'; select $x$;$x$, e'\\';' /* /* ; */ ; */", Dialect.LOCAL))
                .containsExactly("select 'a\\'", "select $x$;$x$, e'\\';'");
    }

    @Test
    void aStatementKnowsItsLine() {
        assertThat(Script.split("a;\n\n/* one\ntwo */ b\nb;\n-- c\nc", Dialect.HIVE))
                .extracting(Script.Statement::line)
                .containsExactly(1, 4, 7);
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.strings().withChars("'\"`\\;-/*#$e\n x").ofMaxLength(30);
    }

    @Property(seed = "1")
    void tokensJoinToTheScript(@ForAll("awkward") String script, @ForAll Dialect dialect) {
        assertThat(Token.scan(script, dialect).stream().map(Token::text).collect(joining()))
                .isEqualTo(script);
    }

    @Property(seed = "2")
    void quotedTextAndNamesNeverSplitAStatement(@ForAll("awkward") String text, @ForAll Dialect dialect) {
        String statement = "select " + dialect.text(text) + " as " + dialect.name(text);
        assertThat(split(statement + ";" + statement, dialect)).containsExactly(statement, statement);
    }

    @Test
    void variablesAreReplacedAsHiveDoes() {
        Variables variables = new Variables(Map.of("a", "${hiveconf:b}"), Map.of("b", "$1"));
        variables.learnFrom("set R = 3959");
        assertThat(variables.replaceIn("'${a}' ${hivevar:a} ${hiveconf:R} ${env:HOME}"))
                .isEqualTo("'$1' $1 3959 ${env:HOME}");
        assertThatThrownBy(() -> variables.replaceIn("${R}")).hasMessageContaining("--hivevar R=VALUE");
        assertThatThrownBy(() -> new Variables(Map.of("a", "${a}${a}"), Map.of()).replaceIn("${a}"))
                .hasMessageContaining("without end");
    }
}
