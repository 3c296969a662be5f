package forager.feature.importing;

import static forager.engine.Dialects.DUCKDB;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import forager.core.job.Progress;
import forager.engine.Session;
import forager.engine.duckdb.DuckDbSql;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.TaxiData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every public file goes into a warehouse and comes out with the values that DuckDB's plain readers find in it. */
class PublicDataTest {
    @Test
    void onLocal() throws IOException {
        everyFile(Target.LOCAL);
    }

    @ParameterizedTest
    @EnumSource(names = {"HIVE_4", "HIVE_3"})
    @Tag("heavy")
    void onHive(Target target) throws IOException {
        everyFile(target);
    }

    private static void everyFile(Target target) throws IOException {
        Path data = TaxiData.shared().resolve("data");
        try (Rig rig = new Rig(target);
                Stream<Path> walked = Files.walk(data)) {
            List<Path> sources = walked.filter(path -> path.toString().matches(".*(\\.csv|green.*|checkouts|joined)"))
                    .sorted()
                    .toList();
            assertThat(sources).hasSize(28);
            for (Path source : sources) {
                if (source.endsWith("taxi-real-trips-only/trip_data_12.csv")) {
                    assertThat(rig.importing(source).failed(1)).contains("line 12211");
                } else if (source.getParent().endsWith("csvs")) {
                    spectrum(rig, source);
                } else {
                    compare(rig, source);
                }
            }
        }
    }

    private static void spectrum(Rig rig, Path csv) throws IOException {
        Path out = rig.folder.resolve("out.json");
        rig.importing(csv, "--all-text").succeeded();
        rig.run("export", rig.table("t"), "--out", out).succeeded();
        JsonNode expected = new ObjectMapper()
                .readTree(csv.getParent()
                        .resolveSibling("json/" + csv.getFileName().toString().replace(".csv", ".json"))
                        .toFile());
        assertThat(new ObjectMapper().readTree(out.toFile()))
                .as(csv.toString())
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static void compare(Rig rig, Path source) {
        Path out = rig.folder.resolve("out.parquet");
        rig.importing(source).succeeded();
        rig.run("export", rig.table("t"), "--out", out).succeeded();
        String original = source.toString().endsWith(".csv")
                ? "read_csv(" + DuckDbSql.fileToRead(source) + ", sample_size = -1)"
                : "read_parquet(" + DUCKDB.quoteLiteral(source + (Files.isDirectory(source) ? "/*.parquet" : "")) + ")";
        try (Session session = rig.workbench.local().open(new Progress())) {
            String exported = DuckDbSql.parquet(out);
            assertThat(session.query(
                                    "(FROM %1$s EXCEPT ALL FROM %2$s) UNION ALL (FROM %2$s EXCEPT ALL FROM %1$s)"
                                            .formatted(original, exported),
                                    4)
                            .rows())
                    .as(source.toString())
                    .isEmpty();
        }
    }
}
