package forager.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Workbench;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.testing.Rig;
import forager.testing.Store;
import forager.testing.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Store.class)
class UploadTest {
    private final Rig rig = new Rig(Target.LOCAL);
    private final String container = Rig.uniqueName();

    @Parameter
    private Store service;

    @BeforeEach
    void connect() {
        service.chooseFor(rig);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    private Map<String, String> contents() {
        ObjectStore store = rig.storage().store();
        return store.listRecursively(new BlobPath(container, ""), new Progress()).stream()
                .collect(Collectors.toMap(
                        blob -> blob.path().name(),
                        blob -> new String(store.read(blob, 0, (int) blob.size(), new Progress()), UTF_8)));
    }

    @Test
    void matchingFilesGoToANewContainerUnderTheirPaths() throws IOException {
        rig.write("in/a.csv", "a");
        rig.write("in/sub dir/é 100%25 #?+.CSV", "b");
        rig.write("in/empty.csv", "");
        rig.write("in/other.txt", "c");
        rig.run("upload", rig.folder.resolve("in"), "--to", container + "/raw/", "--pattern", "*.csv")
                .succeeded();
        assertThat(contents())
                .isEqualTo(Map.of("raw/a.csv", "a", "raw/sub dir/é 100%25 #?+.CSV", "b", "raw/empty.csv", ""));
    }

    @Test
    void anIdenticalBlobIsSkippedAndADifferentOneNeedsConsent() throws IOException {
        Path file = rig.write("a.txt", "one");
        rig.run("upload", file, "--to", container).succeeded();
        assertThat(rig.run("upload", file, "--to", container).succeeded()).contains("unchanged");

        Files.writeString(file, "two");
        assertThat(rig.run("upload", file, rig.write("b.txt", "b"), "--to", container)
                        .failed(1))
                .contains("a.txt", "--replace");
        assertThat(contents()).isEqualTo(Map.of("a.txt", "one"));
        rig.run("upload", file, "--to", container, "--replace").succeeded();
        assertThat(contents()).isEqualTo(Map.of("a.txt", "two"));
    }

    @Test
    void blocksCommitInOrderAndProgressShowsBytesAndRate() throws IOException {
        String text = IntStream.range(0, 125).mapToObj("%07d\n"::formatted).collect(joining());
        Progress progress = new Progress();
        new Upload(rig.storage().store(), 8)
                .run(
                        Upload.select(List.of(rig.write("a", text)), "", new BlobPath(container, "")),
                        Consent.GIVEN,
                        progress);
        assertThat(contents()).isEqualTo(Map.of("a", text));
        assertThat(progress.status().fraction()).hasValue(1);
        assertThat(progress.status().detail()).startsWith("1 kB of 1 kB").endsWith("B/s");
    }

    @Test
    void mistakesAreNamedBeforeAnythingIsSent() throws IOException {
        assertThat(rig.run("upload", rig.write("x/a", "1"), rig.write("y/a", "2"), "--to", container)
                        .failed(1))
                .contains("would both become");
        assertThat(rig.run("upload", rig.folder.resolve("x"), "--to", container, "--pattern", "*.csv")
                        .failed(1))
                .contains("no files that match *.csv");
        assertThat(rig.run("upload", rig.folder.resolve("absent"), "--to", container)
                        .failed(1))
                .contains("There is no file or folder");
    }

    @Test
    void aWrongKeyIsNamedAndNeverShown() throws IOException {
        String key = Base64.getEncoder().encodeToString("a planted secret".getBytes(UTF_8));
        if (service == Store.AZURE) {
            rig.environment.put(
                    Workbench.STORAGE_VARIABLE,
                    "AccountName=devstoreaccount1;AccountKey=" + key + ";BlobEndpoint=" + Account.EMULATOR.endpoint());
        } else {
            Account account = S3Accounts.of("sandbox", S3Accounts.SANDBOX.endpoint(), "", Account.SignIn.S3_KEY);
            rig.workbench
                    .settingsStore()
                    .save("sandbox-s3", StorageEntry.of("sandbox-s3", account, container, "", ""), key);
        }
        assertThat(rig.run("upload", rig.write("a", "1"), "--to", container, "-v")
                        .failed(1))
                .contains("refused the credential")
                .doesNotContain(key);
    }
}
