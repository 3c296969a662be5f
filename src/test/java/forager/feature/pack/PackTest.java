package forager.feature.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.feature.explore.ExplorationResult;
import forager.feature.explore.Explorer;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.TaxiData;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PackTest {
    private final Rig rig = new Rig(Target.LOCAL);

    @BeforeEach
    void writeAPack() throws IOException {
        rig.write("home/packs/shop/pack.hql", "-- title: Shop\n-- param: database database = main\n");
        rig.write(
                "home/packs/shop/fragments.hql",
                "-- fragment: shout(text)\n-- hive:\nucase(${text})\n-- local:\nupper(${text})\n");
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aUsersPackNeedsNoJavaAndItsParametersStayValues() throws IOException {
        rig.write("home/packs/shop/explorations/echo.hql", "\uFEFF" + """
                -- title: Echo
                -- param: word text = hi
                -- param: n integer = 1
                -- param: day date = 2013-01-31
                -- param: size choice small|large = small
                SELECT @shout(concat(${word}, ',)')) AS word, 5-${n} AS n, ${day} AS day, ${size} AS size;
                """.replace("\n", "\r\n"));
        assertThat(rig.run(
                                "explore",
                                "shop/echo",
                                "--param",
                                "word=' OR ${n} @shout(x) --",
                                "--param",
                                "n=-1",
                                "--param",
                                "size=LARGE")
                        .succeeded())
                .isEqualTo("word,n,day,size\n\"' OR ${N} @SHOUT(X) --,)\",6,2013-01-31,large\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            min_trips=1 OR 1=1         | min_trips must be a whole number from 0, but is "1 OR 1=1"
            first_month=13             | first_month must be a whole number from 1 up to 12
            database=a; DROP TABLE b   | is not a database name
            mintrips=1                 | There is no parameter mintrips
            """)
    void aBadParameterIsWrongUsage(String parameter, String message) {
        assertThat(rig.run("explore", "taxi/busy-medallions", "--param", parameter)
                        .failed(2))
                .contains(message);
    }

    @Test
    void oneEndOfARangeMovesTheOthersDefault() {
        Signature signature = rig.taxi().exploration("busy-drivers").signature();
        assertThat(signature.bind(Map.of("first_month", "6")).describe()).isEqualTo("nyctaxidb · Jun · min trips 100");
        assertThatThrownBy(() -> signature.bind(Map.of("first_month", "6", "last_month", "2")))
                .hasMessageContaining("comes after");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            -- titel: x~SELECT 1                            | 1 | "titel:" means nothing here
            SELECT 1                                        | 1 | "-- title: …"
            -- title: x~SELECT 1,~~  ${absent}              | 4 | not a declared parameter
            -- title: x~SELECT '${database}'                | 2 | outside quotes
            -- title: x~SELECT 1,~@absent(1)                | 3 | no fragment @absent
            -- title: x~SELECT @shout(1, 2)                 | 2 | takes 1 argument
            -- title: x~SELECT 1; SELECT 2                  | 2 | must hold one query
            -- title: x~~-- chart: pie x=a y=b~SELECT 1     | 3 | no chart called pie
            -- title: x~-- detail: none~SELECT 1            | 2 | no exploration none
            -- title: x~-- param: n integer = many~SELECT 1 | 2 | n must be a whole number
            """)
    void aMistakeInAPackIsNamedAndHarmsNoOtherPack(String text, int line, String message) throws IOException {
        rig.write("home/packs/shop/explorations/bad.hql", text.replace('~', '\n'));
        assertThat(rig.run("explore", "shop").failed(1)).contains("bad.hql, line " + line + ": ", message);
        assertThat(rig.run("explore").succeeded()).contains("taxi/tipped");
    }

    @Test
    void theManualsExampleRunsAsItIsWritten() throws IOException {
        String manual = Files.readString(Path.of("docs/packs.md"));
        Pattern.compile("`((?:shop|raw)/[\\w./-]+)`[^`]*?:\\n\\n```\\w*\\n(.*?)```", Pattern.DOTALL)
                .matcher(manual)
                .results()
                .forEach(file -> {
                    try {
                        rig.write(file.group(1).replaceFirst("^shop", "home/packs/shop"), file.group(2));
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
        List<String> commands =
                manual.lines().filter(line -> line.startsWith("$ forager ")).toList();
        assertThat(commands).hasSize(2);

        rig.runAsIs((Object[]) commands.get(0)
                        .substring(10)
                        .replace(" raw", "\t" + rig.folder.resolve("raw"))
                        .split("\t|(?<=load) ", -1))
                .succeeded();

        assertThat(manual)
                .contains(commands.get(1) + "\n"
                        + rig.runAsIs((Object[]) commands.get(1).substring(10).split(" ", -1))
                                .succeeded() + "```");
    }

    @Test
    void anExplorationMayBeForOneWarehouseOnly() throws IOException {
        rig.write("home/packs/shop/explorations/far.hql", "-- title: Far\n-- only: hive\nSELECT 1");
        rig.write("home/packs/shop/explorations/near.hql", "-- title: Near\nSELECT 2 AS two");
        assertThat(rig.run("explore", "shop/far").failed(1)).contains("Hive only");
        assertThat(rig.run("explore", "shop").succeeded()).isEqualTo("two\n2\n");
    }

    @Test
    void findingsHaveTotalsSharesAndFlags() {
        rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
        List<ExplorationResult> all = rig.inSession(session -> rig.taxi().overview().stream()
                .map(each -> new Explorer(session).run(each, each.signature().bind(Map.of("database", rig.database))))
                .toList());
        assertThat(all.stream().flatMap(answer -> answer.headlines().stream()))
                .containsExactly(
                        new Headline.Figure("Trips", "23", "23"),
                        new Headline.Figure("Fares", "24", "24"),
                        new Headline.Figure("Tipped", "83.3%", "20 of 24"),
                        new Headline.Figure("Bad coordinates", "17.4%", "4 of 23"));
        assertThat(all.get(0).warning()).contains("Trips and fares differ in Mar, Oct, Dec.");
    }
}
