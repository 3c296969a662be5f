package forager.core.sql;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.engine.Dialects;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScriptTest {
    private static List<String> split(String script, SqlDialect dialect) {
        return Script.split(script, dialect).stream().map(Script.Statement::sql).toList();
    }

    @Test
    void semicolonsInQuotesAndCommentsDoNotSplitAndHintsSurvive() {
        assertThat(split("select \"%;\"; -- it's;\nselect /*+ MAPJOIN(b) */ 2;", HIVE))
                .containsExactly("select \"%;\"", "select /*+ MAPJOIN(b) */ 2");
        assertThat(split("# note; 'x\nselect 'a\\';', `b;` /* ; */; set a=b\\;c", HIVE))
                .containsExactly("select 'a\\';', `b;`", "set a=b;c");
        assertThat(split("!set x y\nselect 1\n!= 2; !quit", HIVE))
                .containsExactly("!set x y", "select 1\n!= 2", "!quit");
        assertThat(split("select 'a\\'; select $x$;$x$, e'\\';' /* /* ; */ ; */", DUCKDB))
                .containsExactly("select 'a\\'", "select $x$;$x$, e'\\';'");
    }

    @Test
    void aCaretChoosesTheStatementOnItsLineAndNoneBetweenTwo() {
        String script = "-- top\na;b; \n\n-- next\n  c;\n\n";
        assertThat(IntStream.of(0, 7, 9, 10, 12, 13, 14, 22, script.length())
                        .mapToObj(caret -> Script.statementAt(script, HIVE, caret)
                                .map(Script.Statement::sql)
                                .orElse("-")))
                .containsExactly("a", "a", "a", "b", "b", "-", "c", "c", "c");
    }

    @Test
    void aGlobInOneOfHivesCommandsIsNoComment() {
        assertThat(split("dfs -ls /data/*/2013/*/ ; add jar /a/*.jar; select /* x */ 2", HIVE))
                .containsExactly("dfs -ls /data/*/2013/*/", "add jar /a/*.jar", "select         2");
    }

    @Test
    void oneStatementGetsTheValuesThatItWouldInTheWholeScript() {
        String script =
                "!set x y\nset hivevar:a=1; set hivevar:b=${a}; set hivevar:c=${none}; set hivevar:a=${a}0; select ${a}, ${b}";
        ScriptRun run = ScriptRun.prepare(
                new ScriptRun.Source(script, Optional.empty()),
                script.indexOf("select"),
                script.length(),
                DUCKDB,
                new Variables(Map.of(), name -> ""));

        assertThat(run.statements()).containsExactly("select 10, 1");
    }

    @Property(seed = "3")
    void statementsSurviveWhateverCommentsAndBlanksLieBetweenThem(
            @ForAll("awkward") String text, @ForAll("awkward") String comment, @ForAll("dialects") SqlDialect dialect) {
        String statement = "select " + dialect.quoteLiteral(text);
        String between = "\n-- " + comment.replace("\n", "") + "\n/* " + comment.replace("*", "") + " */ ;; ";
        String script = between + statement + ";" + between + statement;

        assertThat(Script.split(script, dialect))
                .hasSize(2)
                .allMatch(found -> found.sql().equals(statement) && script.startsWith(statement, found.offset()));
    }

    @Test
    void onlyVariablesThatTheScriptDoesNotSetFirstAreWanted() {
        assertThat(Variables.wantedBy(
                        "select ${early}; set hivevar:early=1; set c=2; -- ${no}\nselect '${hiveconf:d}', ${hiveconf:c}, ${env:X}",
                        HIVE))
                .containsExactly("hivevar:early", "hiveconf:d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            date_format(t, 'u')                                             | 1
            from_unixtime(unix_timestamp(t, 'yyyy-MM-dd HH:mm:ss'), "u")    | 1
            DATE_FORMAT (concat(a, 'u'), 'yyyy u')                          | 1
            date_format(t, 'uuuu-MM')                                       | 0
            date_format(t, "yyyy 'but' MM")                                 | 0
            concat(date_format('u', 'EEE'), 'u')                            | 0
            1 /* date_format(t, 'u') */                                     | 0
            """)
    void theDatePatternUIsPointedOutWhereItIsAPattern(String expression, int found) {
        assertThat(DatePatterns.weekdayPatternsIn("SELECT " + expression, HIVE)).hasSize(found);
    }

    @Provide
    Arbitrary<String> awkward() {
        return Arbitraries.strings().withChars("'\"`\\;-/*#$e\n x").ofMaxLength(30);
    }

    @Property(seed = "1")
    void tokensJoinToTheScript(@ForAll("awkward") String script, @ForAll("dialects") SqlDialect dialect) {
        assertThat(Token.scan(script, dialect).stream().map(Token::text).collect(joining()))
                .isEqualTo(script);
    }

    @Property(seed = "2")
    void quotedTextAndNamesNeverSplitAStatement(
            @ForAll("awkward") String text, @ForAll("dialects") SqlDialect dialect) {
        String statement = "select " + dialect.quoteLiteral(text) + " as " + dialect.quoteIdentifier(text);
        assertThat(split(statement + ";" + statement, dialect)).containsExactly(statement, statement);
    }

    @Test
    void variablesAreReplacedAsHiveDoes() {
        Variables variables =
                new Variables(Map.of("hivevar:a", "${hiveconf:b}", "hiveconf:b", "$1"), name -> "Give " + name);
        variables.learnFrom("set R = 3959");
        assertThat(variables.replaceIn("'${a}' ${hivevar:a} ${hiveconf:R} ${env:HOME}"))
                .isEqualTo("'$1' $1 3959 ${env:HOME}");
        assertThatThrownBy(() -> variables.replaceIn("${R}")).hasMessageContaining("Give hivevar:R");
        assertThatThrownBy(() -> new Variables(Map.of("hivevar:a", "${a}${a}"), name -> "").replaceIn("${a}"))
                .hasMessageContaining("without end");
    }

    @Provide
    Arbitrary<SqlDialect> dialects() {
        return Arbitraries.of(Dialects.ALL);
    }
}
