package forager.core.sql;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Result;
import forager.core.job.Progress;
import forager.engine.Session;
import forager.engine.UserSession;
import forager.testing.Hive3InMatrix;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BeelineScriptsTest {
    @ParameterizedTest
    @EnumSource(names = {"HIVE_4", "HIVE_3"})
    @Hive3InMatrix
    void aScriptForBeelineRunsUnchanged(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.write("scripts/part.hql", "set hivevar:b=2;\r\n");
            Path script = rig.write("scripts/main.hql", "\uFEFF" + """
                    !connect jdbc:hive2://127.0.0.1:1/other
                    !set outputformat csv2
                    # a note; it's Beeline's
                    set hive.cli.print.header=true;
                    source part.hql;
                    set c=3;
                    select "%;" AS a; -- it's;
                    select /*+ MAPJOIN(b) */ ${b} + ${hiveconf:c} AS n, '${hiveconf:hive.exec.parallel}' AS s, date_format('2013-01-07', 'u') <> '' AS u;
                    !quit
                    select 'never';
                    """.replace("\n", "\r\n"));

            Rig.Outcome outcome = rig.run("sql", "-f", script);

            assertThat(outcome.succeeded()).isEqualTo("a\n%;\n\nn,s,u\n5,false,true\n");
            assertThat(outcome.err())
                    .contains(
                            "!connect is skipped",
                            "On line 8, column 118: Hive 4 reads the date pattern 'u' as the year");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3", "SPARK"})
    @Hive3InMatrix
    void anErrorIsPlacedInTheScriptPastCommentsAndVariables(Target target) {
        try (Rig rig = new Rig(target)) {
            String start = "SELECT 1;\n/* a\n b */ SELECT ${long},\n /* c */ ${long}, ";
            String sum = "long=1" + " + 1".repeat(40);
            assertThat(rig.run("sql", "-e", start + "nothing FROM (SELECT 1 AS a) t", "--hivevar", sum)
                            .failed(1))
                    .contains("On line 4, column 19: ", "nothing");
            assertThat(rig.run("sql", "-e", start + "2 FROM (SELECT 1 AS a) t WHERE a = 1 oops", "--hivevar", sum)
                            .failed(1))
                    .contains("On line 4, column 56: ");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4", "HIVE_3", "SPARK"})
    @Hive3InMatrix
    void whatCannotRunStopsTheScriptBeforeAnyOfItRuns(Target target) {
        try (Rig rig = new Rig(target)) {
            for (String last : List.of(
                    "SELECT '${hiveconf:no.such.key}'",
                    "SELECT '${env:NO_SUCH}'",
                    "SELECT '${hiveconf:x}'",
                    "!sh ls",
                    "!connect other")) {
                assertThat(rig.run("sql", "-e", "CREATE SCHEMA " + rig.database + ";\n" + last)
                                .failed(1))
                        .contains("line 2", last.startsWith("!") ? "does not run Beeline's" : "has no value");
            }
            List<String> databases = rig.inSession(session -> session.catalog().databases());
            assertThat(databases).doesNotContain(rig.database);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"LOCAL", "HIVE_4"})
    void aLimitOfTenCutsOffElevenRowsButNotTen(Target target) {
        try (Rig rig = new Rig(target)) {
            for (int rows : List.of(11, 10)) {
                Rig.Outcome outcome = rig.run(
                        "sql",
                        "--limit",
                        10,
                        "-e",
                        target == Target.LOCAL
                                ? "FROM range(" + rows + ")"
                                : "SELECT explode(split(space(" + (rows - 1) + "), ' '))");
                assertThat(outcome.succeeded().lines()).hasSize(11);
                assertThat(outcome.err().contains("Cut off")).isEqualTo(rows == 11);
            }
        }
    }

    @Test
    void onLocalATransactionMustEndInItsRunAndAVariableKeepsItsValue() {
        try (Rig rig = new Rig(Target.LOCAL);
                UserSession userSession = rig.warehouse().userSession()) {
            assertThat(rig.run("sql", "-e", "BEGIN; CREATE TABLE t (n int)").failed(1))
                    .contains("with its COMMIT");
            assertThat(rig.sql("!set x y\nBEGIN; CREATE TABLE t (n int); COMMIT; SHOW TABLES"))
                    .isEqualTo("name\nt\n");

            List<Result> values = new ArrayList<>();
            for (String first : List.of("SET VARIABLE r = random()", "SELECT 1")) {
                try (Session session = userSession.open(new Progress())) {
                    session.execute(first);
                    values.add(session.query("SELECT getvariable('r') AS r"));
                }
            }
            assertThat(values.get(1)).isEqualTo(values.get(0));
        }
    }

    @Test
    void aScriptThatIsTooLargeOrIncludesItselfIsRefused() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            assertThat(rig.run("sql", "-f", rig.write("big.hql", " ".repeat(Script.MAX_BYTES + 1)))
                            .failed(1))
                    .contains("larger than 10 MB");
            assertThat(rig.run("sql", "-f", rig.write("loop.hql", "source loop.hql;"))
                            .failed(1))
                    .contains("include each other");
        }
    }
}
