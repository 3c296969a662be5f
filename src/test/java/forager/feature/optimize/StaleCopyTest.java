package forager.feature.optimize;

import static forager.engine.Dialects.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import forager.core.sql.TableName;
import forager.core.sql.TableReferences;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StaleCopyTest {
    @Targets({Target.HIVE_4, Target.HIVE_3})
    void whateverReadsACopySaysThatItsOriginalHasChanged(Target target, @TempDir Path files) throws IOException {
        try (Rig rig = new Rig(target)) {
            Files.writeString(files.resolve("a"), "1\n2\n");
            rig.sql("CREATE DATABASE DB; CREATE EXTERNAL TABLE DB.t (n INT) LOCATION '" + files.toUri() + "'");
            rig.write("home/packs/shop/pack.hql", "-- title: Shop\n-- param: database database = shop\n");
            rig.write("home/packs/shop/explorations/all.hql", "-- title: All\nSELECT n FROM ${database}.fast");
            TableName copy = rig.table("fast");
            Path report = rig.folder.resolve("report.html");
            List<Object[]> readers = List.of(
                    new Object[] {"sql", "-e", "USE " + rig.database + "; SELECT * FROM fast"},
                    new Object[] {"explore", "shop", "--param", "database=" + rig.database, "--report", report},
                    new Object[] {"export", copy, "--out", rig.folder.resolve("rows.csv")},
                    new Object[] {"sql", "-e", "CREATE VIEW " + rig.table("v") + " AS SELECT n FROM " + copy},
                    new Object[] {"sql", "-e", "SELECT * FROM " + rig.table("v")},
                    new Object[] {"profile", copy},
                    new Object[] {"downsample", copy});
            rig.run("optimize", rig.table("t"), "--table", copy).succeeded();
            assertThat(rig.run(readers.get(1)).err()).doesNotContain("out of date");

            // The metastore knows nothing of this file.
            Files.writeString(files.resolve("b"), "3\n");
            String warning = copy + " is out of date: it is an optimized copy of " + rig.table("t");
            for (Object[] reader : readers) {
                Rig.Outcome read = rig.run(reader);
                read.succeeded();
                assertThat(read.err()).contains(warning);
            }
            assertThat(report).content().contains(warning);

            rig.run("optimize", rig.table("t"), "--table", copy, "--replace").succeeded();
            assertThat(rig.run(readers.get(0)).err()).doesNotContain("out of date");
            // The same number of files, of the same size.
            Files.writeString(files.resolve("b"), "4\n");
            assertThat(rig.run(readers.get(0)).err()).contains(warning);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT a, b FROM x.t, `y`.`u` v JOIN w ON f(a, b), z WHERE a IN (1, c) GROUP BY a, b | x.t y.u d.w d.z
        WITH c AS (SELECT 1 FROM`t`) SELECT 'from no' FROM c, (SELECT a, b FROM X.U) s, v | d.t x.u d.v
        FROM t LATERAL VIEW explode(m) e AS k, v INSERT INTO o SELECT k, v | d.t
        """, quoteCharacter = '"')
    void theTablesThatAStatementReadsAreFound(String sql, String tables) {
        assertThat(TableReferences.in(sql, HIVE, () -> "d"))
                .extracting(TableName::toString)
                .containsExactly(tables.split(" "));
    }
}
