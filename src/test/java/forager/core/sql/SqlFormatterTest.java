package forager.core.sql;

import static forager.engine.Dialects.DUCKDB;
import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Result;
import forager.core.job.BadRequest;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlFormatterTest {
    /** Its own idea of a token, so that it does not share the formatter's mistakes. */
    private static final Pattern CODE_TOKEN =
            Pattern.compile("(?:\\$\\{[^}\\s]*}|[\\w.$]*\\d\\.?[eE][-+]|[\\p{L}\\w.$])+|[-+*/<>=~!@#%^&|?:]+|\\S");

    @Test
    void eachClauseGetsALineAndSubqueriesAreIndented() {
        String typed = """
                with busy as(select shop,count(*)n from sales where yr between 2020 and 2022 and (a=1 or b<>2) group by shop)
                select s.city , sum(b.n*2)-1 as total, case when sum(b.n)>1000000 then 'very large indeed' when sum(b.n)>1000 then 'rather large' else 'small' end as size,
                rank() over(partition by s.city order by n desc nulls last) from busy b left outer join shops s on s.id=b.shop
                where s.id in(select id from open_shops) group by s.city order by total desc limit 10 ;select 1""";
        assertThat(SqlFormatter.format(typed, HIVE)).isEqualTo("""
                WITH busy AS (
                  SELECT shop, count(*)n
                  FROM sales
                  WHERE yr BETWEEN 2020 AND 2022
                    AND (a = 1 OR b <> 2)
                  GROUP BY shop
                )
                SELECT
                  s.city,
                  sum(b.n * 2) - 1 AS total,
                  CASE
                    WHEN sum(b.n) > 1000000 THEN 'very large indeed'
                    WHEN sum(b.n) > 1000 THEN 'rather large'
                    ELSE 'small'
                  END AS size,
                  rank() OVER (PARTITION BY s.city ORDER BY n DESC NULLS LAST)
                FROM busy b
                LEFT OUTER JOIN shops s ON s.id = b.shop
                WHERE s.id IN (
                  SELECT id
                  FROM open_shops
                )
                GROUP BY s.city
                ORDER BY total DESC
                LIMIT 10;
                SELECT 1""");
    }

    @Test
    void aDefinitionKeepsItsTypesWhole() {
        assertThat(SqlFormatter.format(
                        "create external table if not exists t(id int comment 'the key',location string,tags map<string,array<int>>,s struct<from:int,end:int>) partitioned by(yr int) stored as orc",
                        HIVE))
                .isEqualTo("""
                CREATE EXTERNAL TABLE IF NOT EXISTS t(
                  id int COMMENT 'the key',
                  location string,
                  tags map<string,array<int>>,
                  s struct<from:int,end:int>
                )
                PARTITIONED BY (yr int)
                STORED AS orc""");
    }

    @Test
    void commentsAndHintsKeepTheirTextAndTheirLines() {
        assertThat(SqlFormatter.format(
                        "-- from  here\n\nselect /*+ mapjoin(b) */ a, -- and  so\n    # select\n b from t -- end\n;\n",
                        HIVE))
                .isEqualTo(
                        "-- from  here\n\nSELECT /*+ mapjoin(b) */\n  a, -- and  so\n  # select\n  b\nFROM t -- end\n;\n");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set  hivevar:q=select  a,b from t;",
                "add jar /in/a,b/*.jar;",
                "delete jar  /from/x.jar;",
                "dfs -ls  /user/from/*;",
                "!run  select.hql",
                "source  from.hql;",
                "${verb}  from t;",
                "select a\\;b  from t",
                "select a  from t identified by (secret not saved)",
                "describe  t a.$elem$"
            })
    void statementsWhoseSpacingOrCaseIsDataStayAsTheyAre(String statement) {
        assertThat(SqlFormatter.format(statement, HIVE)).isEqualTo(statement);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "j->>'a'",
                "x::INT",
                "f(a:=1)",
                "f(from => 1)",
                "E'a\\'  from'",
                "$q$ from  $q$",
                "1e-3",
                "1.E+3",
                "10L",
                "t.from",
                "t.*",
                "x=-1",
                "a${op}b",
                "x>${eq}1",
                "t_${from}",
                "1 AS from",
                "{select: 1}",
                "end",
                "desc",
                "over",
                "a regexp",
                "'a'\n  'b'"
            })
    void operatorsLiteralsAndNamesStayWhole(String item) {
        assertThat(SqlFormatter.format("select " + item + " from t", DUCKDB)).isEqualTo("SELECT " + item + "\nFROM t");
    }

    @Test
    void aSelectionFormatsTheStatementsThatItTouches() {
        String script = "select 1;\nselect 'a  b' from t;\nselect 3";
        assertThat(SqlFormatter.format(script, 19, 21, HIVE)).isEqualTo("select 1;\nSELECT 'a  b'\nFROM t;\nselect 3");
    }

    @Test
    void everyStatementStartsALine() {
        assertThat(SqlFormatter.format("use a; select 1; describe  t", HIVE))
                .isEqualTo("use a;\nSELECT 1;\ndescribe  t");
    }

    @Test
    void anOpenQuoteIsRefused() {
        assertThatThrownBy(() -> SqlFormatter.format("select 'a,\n'b   c' from t", HIVE))
                .hasMessageContaining("opens on line 2 is not closed");
    }

    @Test
    void duckDbGivesTheSameNamesAndValues() {
        String query = """
                select 1 as From, 2 as end,3 Regexp,{'a':1,Over:2} as Limit,'a'
                'b',e'x\\'y',$$ a  from $$,1e-3-1,-i*-2,2**3,7//2,'1'::int+1,[1,2][1:2],list_transform([1],x->x+1),'{"a":1}'::json->>'a',round(1.5,0)||'x',
                case when i between 0 and 1 then null else true end,sum(i)over(order by i desc rows between unbounded preceding and current row),t.Values,Rows
                from(select range i,5 as Values,6 as Rows from range(3))t where i is not null order by i desc limit 2""";
        try (Rig rig = new Rig(Target.LOCAL)) {
            Result formatted = rig.inSession(session -> session.query(SqlFormatter.format(query, DUCKDB)));
            assertThat(formatted.rows()).hasSize(2);
            assertThat(formatted).isEqualTo(rig.<Result>inSession(session -> session.query(query)));
        }
    }

    @Test
    void theBundledFilesKeepTheirTokens() throws IOException {
        try (Stream<Path> files = Stream.of("hql", "src/main/resources", "src/bench")
                .map(Path::of)
                .flatMap(SqlFormatterTest::walk)) {
            List<Path> scripts =
                    files.filter(file -> file.toString().endsWith(".hql")).toList();
            assertThat(scripts).hasSizeGreaterThan(40);
            for (Path script : scripts) {
                assertOnlyLayoutChanges(Script.read(script), HIVE);
                assertOnlyLayoutChanges(Script.read(script), DUCKDB);
            }
        }
    }

    private static Stream<Path> walk(Path folder) {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.toList().stream();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Property(seed = "18", tries = 5000)
    void tokensAreUnchangedAndASecondPassChangesNothing(@ForAll("scripts") String script, @ForAll boolean hive) {
        assertOnlyLayoutChanges(script, hive ? HIVE : DUCKDB);
    }

    @Provide
    Arbitrary<String> scripts() {
        Arbitrary<String> part = Arbitraries.of(
                ("select~from~where~and~or~between~case~when~then~else~end~as~group by~order by~left join~on~with~union all~values~limit~desc~in~not"
                                + "~create table~insert into~set~a~T.b~Größe~t.~.~`a  b`~\"c  d\"~'e  from'~E'f'~$$ g  $$~1~1e-3~1e~10L~${v}~${a,b}~(~(~)~)~[~]~{~}~,~,~,~;~+~-~*~/~=~<~>~<=>~->>~::~||~:=~=>~!~#~map<~array"
                                + "~-- note  from\n~/* c  */~/*+ hint */~/* two\n lines */~\n# hash\n~a_very_long_name_that_fills_up_most_of_a_line")
                        .split("~", -1));
        return Combinators.combine(part, Arbitraries.of("", " ", " ", " ", "  ", "\n", "\t", "\n\n  "))
                .as(String::concat)
                .list()
                .ofMaxSize(50)
                .map(parts -> "select " + String.join("", parts));
    }

    private static void assertOnlyLayoutChanges(String script, SqlDialect dialect) {
        List<Token> padded = Token.scan(script + "\n", dialect);
        if (padded.get(padded.size() - 1).kind() == Token.Kind.QUOTED) {
            assertThatThrownBy(() -> SqlFormatter.format(script, dialect)).isInstanceOf(BadRequest.class);
            return;
        }
        String formatted = SqlFormatter.format(script, dialect);
        assertThat(tokens(formatted, dialect)).as(formatted).isEqualTo(tokens(script, dialect));
        assertThat(SqlFormatter.format(formatted, dialect)).isEqualTo(formatted);
    }

    /** Only a plain word may change its case. */
    private static List<String> tokens(String script, SqlDialect dialect) {
        return Token.scan(script, dialect).stream()
                .flatMap(token -> token.kind() != Token.Kind.CODE
                        ? Stream.of(token.kind() + token.text())
                        : CODE_TOKEN
                                .matcher(token.text())
                                .results()
                                .map(MatchResult::group)
                                .map(word -> word.matches("[A-Za-z_]{2,12}") ? word.toLowerCase(Locale.ROOT) : word))
                .toList();
    }
}
