package forager.engine;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.sql.TableName;
import forager.tables.GeneratedData;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.TaxiData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The mark says what is generated, and the name {@code demo} does not. */
class GeneratedDataTest {
    private static TableOwnership.Data data(Rig rig, String table) {
        return rig.inSession(session -> GeneratedData.of(session.catalog(), List.of(TableName.parse(table))));
    }

    @Test
    void aRealDatabaseNamedDemoIsLikeAnyOther() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("import", rig.write("a.csv", "n\n1\n2\n"), "--table", "demo.sales")
                    .succeeded();
            rig.run("load", "taxi", TaxiData.EDGE.files(), "--param", "database=demo")
                    .succeeded();
            rig.run("downsample", "demo.sales", "--fraction", 1).succeeded();
            rig.run("downsample", "demo.sales", "--fraction", 1, "--table", "other.s")
                    .succeeded();
            rig.run("export", "demo.trip", "--keep-locally", "other.trip").succeeded();
            assertThat(Stream.of("demo.sales", "demo.sales_sample", "demo.trip"))
                    .allMatch(table -> data(rig, table) == TableOwnership.Data.REAL);

            Path report = rig.folder.resolve("report.html");
            rig.run("explore", "taxi", "--param", "database=demo", "--report", report)
                    .succeeded();
            assertThat(report).content().doesNotContain("generated data");
            assertThat(rig.run("demo", "--rows", 100, "--replace").failed(1)).contains("holds your own data");
        }
    }

    @Test
    void generatedAndRealTablesSideBySideAreToldApart() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.run("demo", "--rows", 100).succeeded();
            rig.sql("CREATE TABLE demo.mine AS SELECT 1 AS n");
            rig.run("downsample", "demo.mine", "--fraction", 1).succeeded();
            rig.run("downsample", "demo.trip", "--fraction", 1).succeeded();
            rig.run("downsample", "demo.trip_sample", "--fraction", 1).succeeded();
            assertThat(data(rig, "demo.mine_sample")).isEqualTo(TableOwnership.Data.REAL);
            assertThat(data(rig, "demo.trip_sample_sample")).isEqualTo(TableOwnership.Data.GENERATED);

            assertThat(rig.run("downsample", "demo.trip", "--table", "other.s").failed(2))
                    .contains("Generated rows stay");
            assertThat(rig.run("load", "taxi", TaxiData.EDGE.files(), "--param", "database=demo", "--replace")
                            .failed(2))
                    .contains("hold generated data");
            Path report = rig.folder.resolve("report.html");
            rig.run("explore", "taxi", "--param", "database=demo", "--report", report)
                    .succeeded();
            assertThat(report).content().contains("generated data");
        }
    }

    @Test
    void aClustersOwnDemoDatabaseIsSampledAndKeptBesideLocalsGeneratedTrips() {
        try (Rig rig = new Rig(Target.HIVE_4)) {
            rig.runAsIs("demo", "--rows", 100).succeeded();
            rig.sql("CREATE DATABASE IF NOT EXISTS demo; CREATE TABLE demo.DB AS SELECT 1 AS n");
            try {
                rig.run("downsample", "demo." + rig.database, "--fraction", 1, "--keep-locally")
                        .succeeded();
                rig.run("downsample", "demo." + rig.database, "--fraction", 1, "--table", rig.table("s"))
                        .succeeded();
                assertThat(data(rig, "demo." + rig.database + "_sample")).isEqualTo(TableOwnership.Data.REAL);
            } finally {
                rig.sql("DROP TABLE demo.DB; DROP TABLE IF EXISTS demo." + rig.database + "_sample");
            }
        }
    }
}
