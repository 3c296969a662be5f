package forager.store;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Progress;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.Store;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Store.class)
class DownloadTest {
    private final Rig rig = new Rig(Target.LOCAL);
    private final BlobPath container = new BlobPath(Rig.uniqueName(), "");
    private final Path into = rig.folder.resolve("deep/into");
    private ObjectStore store;

    @Parameter
    private Store service;

    @BeforeEach
    void connect() {
        service.chooseFor(rig);
        store = rig.storage().store();
        store.createContainerIfMissing(container.container(), new Progress());
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private void put(String name, String text) {
        store.write(container.resolve(name), text, new Progress());
    }

    private Map<String, String> downloaded() throws IOException {
        try (Stream<Path> files = Files.walk(into.getParent())) {
            return files.filter(Files::isRegularFile)
                    .collect(Collectors.toMap(file -> into.relativize(file).toString(), Rig::read));
        }
    }

    @Test
    void aFolderArrivesUnderItsPathsAndOtherFilesNeedConsent() throws IOException {
        put("out/a", "1");
        put("out/sub/é 50%.txt", "2");
        put("out/empty", "");
        put("outside", "3");
        rig.run("download", container + "/out", "--to", into).succeeded();
        assertThat(downloaded()).isEqualTo(Map.of("a", "1", "sub/é 50%.txt", "2", "empty", ""));
        assertThat(rig.run("download", container + "/out", "--to", into).succeeded())
                .doesNotContain("downloaded");

        Files.writeString(into.resolve("a"), "9");
        assertThat(rig.run("download", container + "/out", "--to", into).failed(1))
                .contains("--replace");
        assertThat(into.resolve("a")).hasContent("9");
        Files.setPosixFilePermissions(into.resolve("a"), PosixFilePermissions.fromString("rw-------"));
        rig.run("download", container + "/out", "--to", into, "--replace").succeeded();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(into.resolve("a"))))
                .isEqualTo("rw-------");
        assertThat(into.resolve("a")).hasContent("1");
        assertThat(rig.run("download", container + "/absent", "--to", into).failed(1))
                .contains("There are no blobs");
        assertThat(rig.workbench.transfers().unfinished()).isEmpty();
    }

    /** Azurite refuses to store some of these, so the names are given to the mapping directly. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            p/../../x  | .%2E/.%2E/x
            p//etc/x   | %2F/etc/x
            p/..\\..\\x | ..%5C..%5Cx
            p/C:/x     | C%3A/x
            p/./nul.txt | %2E/%6Eul.txt
            """)
    void noNameLeadsOutOfTheFolder(String name, String expected) throws IOException {
        Blob blob = new Blob(container.resolve(name), 1, Instant.EPOCH, "", "", false);
        assertThat(LocalNames.pair(List.of(blob), container.resolve("p"), into)
                        .get(0)
                        .file())
                .isEqualTo(into.resolve(expected));
    }

    @Test
    void aLinkInTheFolderOrTwoBlobsWithOnePlaceStopTheDownloadBeforeItWrites() throws IOException {
        put("one/link/x", "1");
        Files.createSymbolicLink(
                Files.createDirectories(into).resolve("link"),
                Files.createDirectories(rig.folder.resolve("deep/elsewhere")));
        assertThat(rig.run("download", container + "/one", "--to", into).failed(1))
                .contains("through the link");

        put("two/a", "1");
        put("two/a/b", "2");
        assertThat(rig.run("download", container + "/two", "--to", into).failed(1))
                .contains("same name on disk");
        assertThat(downloaded()).isEmpty();
    }

    @Test
    void whatHiveWroteToADirectoryBecomesOneCsv() throws IOException {
        try (Rig hive = new Rig(Target.HIVE_4)) {
            hive.sql("INSERT OVERWRITE DIRECTORY '"
                    + rig.storage().entry().account().clusterAddress(container.container())
                    + "/out' SELECT 1, 'a,\"b\"', cast(NULL AS string), ''");
        }
        put("out/000001_0", "2\u0001é\u0001x\u0001\\N\n");
        put("out/_SUCCESS", "marker");
        Path csv = rig.folder.resolve("out.csv");
        rig.run("download", container + "/out", "--out", csv, "--columns", "id,text,c,d")
                .succeeded();
        assertThat(csv).content().isEqualTo("id,text,c,d\n1,\"a,\"\"b\"\"\",,\"\"\n2,é,x,\n");

        put("out/000002_0", "3\u0001broken\nline\u0001x\u0001y\n");
        assertThat(rig.run("download", container + "/out", "--out", csv).failed(1))
                .contains("000002_0", "2 fields where 4");
    }

    @Test
    void aFolderIsListedAPageAtATime() {
        IntStream.range(0, 5).forEach(i -> put("f/" + i, "x"));
        put("f/sub/deep", "x");
        ObjectStore.Page first = store.list(container.resolve("f"), Optional.empty(), 4, new Progress());
        ObjectStore.Page second = store.list(container.resolve("f"), first.next(), 4, new Progress());
        assertThat(Stream.concat(first.entries().stream(), second.entries().stream())
                        .map(blob -> blob.path().lastPart() + (blob.folder() ? "/" : "")))
                .containsExactlyInAnyOrder("0", "1", "2", "3", "4", "sub/");
        assertThat(second.next()).isEmpty();
    }

    @Test
    void aPreviewReadsOnlyTheStart() throws IOException {
        put("big", "0123456789\n".repeat(100_000));
        try (FaultProxy proxy = service.behindProxy(rig)) {
            BlobPreview preview = BlobPreview.of(
                    rig.storage().store(),
                    store.find(container.resolve("big"), new Progress()).orElseThrow(),
                    new Progress());
            assertThat(preview).isEqualTo(new BlobPreview(Collections.nCopies(100, "0123456789"), true, false));
            assertThat(proxy.passed).hasSize(1);
        }
    }
}
