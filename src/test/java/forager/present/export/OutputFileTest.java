package forager.present.export;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.TaxiData;
import forager.testing.Waiting;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.dhatim.fastexcel.Workbook;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Only an earlier output is replaced unasked, and every refusal comes before any work. */
class OutputFileTest {
    private static final String CSV = "n,m\n1,2\n";

    private final Rig rig = new Rig(Target.LOCAL);

    @AfterEach
    void close() {
        rig.close();
    }

    private Rig.Outcome save(String sql, Path out, Object... more) {
        return rig.run(Stream.concat(Stream.of("sql", "-e", sql, "--out", out), Stream.of(more))
                .toArray());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "FROM 'DIR/a.csv'",
                "FROM \"DIR/a.csv\"",
                "FROM read_csv(['DIR/../in/a.csv'])",
                "FROM 'DIR/*.csv'",
                "FROM read_csv('DIR/**/?.csv')",
                "FROM 'DIR/link.csv'",
                "SET VARIABLE f = 'DIR/a.csv'; FROM read_csv(getvariable('f'))",
                "FROM s.outer_view",
                "FROM read_csv($$DIR/a.csv$$)",
                "SET file_search_path = 'DIR'; FROM 'a.csv'",
                "FROM read_csv('DIR/a' || '.csv')",
                "CREATE OR REPLACE MACRO source(name) AS TABLE FROM read_csv('DIR/' || name || '.csv'); FROM source('a')"
            })
    void aFileThatTheQueryReadsIsNotOverwritten(String query, @TempDir Path temporary) throws IOException {
        Path folder = Files.createDirectory(temporary.resolve("in"));
        Path source = Files.writeString(folder.resolve("a.csv"), CSV);
        Files.createSymbolicLink(folder.resolve("link.csv"), source);
        rig.sql("CREATE SCHEMA s; CREATE VIEW s.v AS FROM '" + source + "'; CREATE VIEW s.outer_view AS FROM s.v");
        String sql = query.replace("DIR", folder.toString()) + " SELECT n";

        assertThat(save(sql, source).failed(1)).contains("a.csv is one of the files that this reads", "--replace");
        assertThat(rig.run("export", "s.v", "--out", source).failed(1)).contains("is one of the files");
        assertThat(source).hasContent(CSV);
        save(sql, source, "--replace").succeeded();
        assertThat(source).content().startsWith("n\n1\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"csv", "parquet", "xlsx", "jsonl", "json", "mltable"})
    void anEarlierOutputIsReplacedAndAFileOfAnotherKindIsNot(String extension) throws IOException {
        Path out = rig.folder.resolve("rows." + extension);
        for (String sql : List.of(
                "SELECT 1 AS n WHERE false",
                "SELECT '*' AS n",
                "FROM range(2000) SELECT repeat('x', 5000) AS n",
                "FROM range(9)",
                "SELECT 2")) {
            save(sql, out).succeeded();
        }
        Path other = Files.write(
                extension.equals("mltable") ? out.resolve("data.parquet") : out, new byte[] {'%', 'P', 'D', 'F', 0});
        assertThat(save("SELECT 1", out).failed(1)).contains("is there already, and is not a");
        assertThat(other).hasSize(5);
    }

    @Test
    void aWorkbookKeepsItsOtherSheets() throws IOException {
        Path book = rig.folder.resolve("book.xlsx");
        try (OutputStream out = Files.newOutputStream(book);
                Workbook workbook = new Workbook(out, "test", null)) {
            workbook.newWorksheet("Rows").value(0, 0, "n");
            workbook.newWorksheet("Budget").value(0, 0, 1);
        }
        byte[] before = Files.readAllBytes(book);
        assertThat(save("SELECT 1", book).failed(1)).contains("has other sheets, which would be lost: Budget");
        assertThat(book).hasBinaryContent(before);
    }

    @Test
    void chartsAndReportsReplaceOnlyTheirOwnKind() throws IOException {
        rig.runPack("load", "taxi", TaxiData.EDGE.files()).succeeded();
        for (String option : List.of("--chart", "--report")) {
            Path file = rig.write("mine" + option + ".png", CSV);
            assertThat(rig.runPack("explore", "taxi/tipped", option, file).failed(1))
                    .contains("is there already");
            assertThat(file).hasContent(CSV);
            rig.runPack("explore", "taxi/tipped", option, file, "--replace").succeeded();
            rig.runPack("explore", "taxi/tipped", option, file).succeeded();
        }
    }

    @Test
    void aPipelineReplacesNeitherItsScriptNorOtherJson() throws IOException {
        Path script = rig.write("daily.pipeline.hql", "SELECT '${day}';");
        Path settings = rig.write("settings.json", "{\"theme\": \"dark\"}");
        assertThat(rig.run("pipeline", "export", script, "--out", rig.folder.resolve("daily.json"))
                        .failed(1))
                .contains("is one of the files");
        assertThat(rig.run("pipeline", "export", script, "--out", settings).failed(1))
                .contains("is not a pipeline");
        assertThat(script).hasContent("SELECT '${day}';");
        for (int time = 0; time < 2; time++) {
            rig.run("pipeline", "export", script, "--out", rig.folder.resolve("other.json"))
                    .succeeded();
        }
    }

    @Test
    void modelsAndPredictionsReplaceOnlyEarlierOnes() throws IOException {
        rig.sql("CREATE SCHEMA DB; CREATE TABLE DB.t AS SELECT range AS x, 2 * range AS y FROM range(100)");
        Path data = rig.write("data.csv", "x\n1\n");
        Path model = rig.folder.resolve("m.model");
        BiFunction<String, Path, Rig.Outcome> train = (learner, out) -> rig.run(
                "train", rig.table("t"), "--target", "y", "--task", "regression", "--learner", learner, "--out", out);
        assertThat(train.apply("trees", data).failed(1)).contains("is not a model");
        assertThat(rig.workbench.models().all()).isEmpty();

        for (String extension : List.of("json", "ubj", "onnx", "hql")) {
            train.apply(extension.matches("json|ubj") ? "trees" : "linear", model)
                    .succeeded();
            Path export = rig.write("mine." + extension, "SELECT 1;");
            assertThat(rig.run("models", model, "--export", export).failed(1)).contains("is there already");
            rig.run("models", model, "--export", export, "--replace").succeeded();
            rig.run("models", model, "--export", export).succeeded();
        }
        assertThat(rig.run("predict", model, data, "--out", data).failed(1)).contains("is one of the files");
        assertThat(data).hasContent("x\n1\n");
    }

    @Test
    void aLinkIsFollowedAndPermissionsAreKept() throws IOException {
        Path real = rig.write("shared/real.csv", CSV);
        Files.setPosixFilePermissions(real, PosixFilePermissions.fromString("rw-r-----"));
        Path link = Files.createSymbolicLink(rig.folder.resolve("latest.csv"), Path.of("shared/real.csv"));
        Path dangling = Files.createSymbolicLink(rig.folder.resolve("next.csv"), Path.of("shared/new.csv"));
        save("SELECT 5 AS n", link).succeeded();
        save("SELECT 6 AS n", dangling).succeeded();
        assertThat(link).isSymbolicLink();
        assertThat(real).hasContent("n\n5\n");
        assertThat(real.resolveSibling("new.csv")).hasContent("n\n6\n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(real)))
                .isEqualTo("rw-r-----");
    }

    @Test
    void thePartOfAKilledExportIsRemovedAndThatOfARunningOneIsNot() throws Exception {
        Path folder = Files.createDirectory(rig.folder.resolve("out"));
        Supplier<List<String>> names = () -> List.of(folder.toFile().list());
        Process export = rig.spawn(
                        List.of(), "sql", "-e", "FROM range(100000000000)", "--out", folder.resolve("big.csv"))
                .start();
        try {
            Waiting.until("the export has begun", () -> !names.get().isEmpty());
            OutputFile.check(folder.resolve("small.csv"), FileKind.CSV, List.of(), Consent.GIVEN);
            assertThat(names.get()).singleElement().asString().endsWith(".part");
        } finally {
            export.destroyForcibly().waitFor();
        }
        Path released = Files.createFile(folder.resolve(".forager-" + UUID.randomUUID() + ".part"));
        Files.setLastModifiedTime(released, FileTime.from(Instant.now().minus(Duration.ofDays(2))));
        save("SELECT 1", folder.resolve("small.csv")).succeeded();
        assertThat(names.get()).containsExactly("small.csv");
    }

    @Test
    void noStatementRunsUnlessItsRowsCanBeSaved() throws IOException {
        Servers.azurite();
        String blobs = "sandbox/" + rig.database;
        rig.sql("CREATE SCHEMA DB; CREATE TABLE DB.log (n INT)");
        save("SELECT 1", Path.of("rows.csv"), "--to", blobs).succeeded();
        save("SELECT 1", Path.of("rows.csv"), "--to", blobs).succeeded();
        rig.run("sql", "-e", "SELECT 1", "--keep-locally", "kept.t").succeeded();
        String insert = "INSERT INTO " + rig.table("log") + " VALUES (1)";
        String script = insert + "; FROM " + rig.table("log");

        assertThat(save(script, Path.of("rows.csv"), "--to", blobs).failed(1))
                .contains("rows.csv is there already", "--replace");
        assertThat(save(script, Files.createDirectory(rig.folder.resolve("folder.csv")))
                        .failed(1))
                .contains("is a folder");
        assertThat(save(script, rig.write("file", "").resolve("rows.csv")).failed(1))
                .contains("is not a folder");
        assertThat(save(insert, rig.folder.resolve("rows.csv")).failed(1)).contains("no rows to save");
        assertThat(rig.run("sql", "-e", script, "--keep-locally", "kept.t").failed(1))
                .contains("--replace");
        assertThat(rig.sql("SELECT count(*) AS n FROM DB.log")).isEqualTo("n\n0\n");

        save(script, Path.of("rows.csv"), "--to", blobs, "--replace").succeeded();
        assertThat(rig.sql("SELECT count(*) AS n FROM DB.log")).isEqualTo("n\n1\n");
    }

    @Test
    void aCsvForSpreadsheetsKeepsTextAsTextAndARawOneIsRaw() throws IOException {
        Result rows = Result.of(
                "=name string, n bigint",
                List.of(Row.of("=1+1", -5L), Row.of(" @sum(a1)", null), Row.of("Tromsø;=2", 1L), Row.of("", 2L)));
        Path file = rig.folder.resolve("rows.csv");
        rig.workbench
                .export()
                .save(
                        rows::sendTo,
                        OptionalLong.empty(),
                        Destination.file(file, FileFormat.SPREADSHEET_CSV),
                        new Progress());
        assertThat(Files.readString(file))
                .isEqualTo("\uFEFF'=name,n\n'=1+1,-5\n' @sum(a1),\n\"Tromsø;=2\",1\n\"\",2\n");
        save("SELECT '=1+1' AS t", file).succeeded();
        assertThat(Files.readString(file)).isEqualTo("t\n=1+1\n");
    }
}
