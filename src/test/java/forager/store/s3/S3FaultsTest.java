package forager.store.s3;

import static forager.testing.FaultProxy.Simple.DROP;
import static forager.testing.FaultProxy.Simple.DROP_ANSWER;
import static forager.testing.FaultProxy.Simple.HANG;
import static forager.testing.FaultProxy.Simple.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.home.Digests;
import forager.core.home.Secret;
import forager.core.job.Progress;
import forager.sandbox.Sandbox;
import forager.store.BlobPath;
import forager.store.S3Accounts;
import forager.store.Upload;
import forager.testing.FaultProxy;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Store;
import forager.testing.Target;
import forager.testing.Waiting;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.core.sync.RequestBody;

/** Transfers by way of a proxy in front of the S3 server. */
class S3FaultsTest {
    private static final int PART = Upload.BLOCK_SIZE;

    private final Rig rig = new Rig(Target.LOCAL);
    private final BlobPath folder = new BlobPath(Rig.uniqueName() + ".lake", "");
    private final BlobPath object = folder.resolve("data");
    private final S3Store direct = new S3Store(Sandbox.s3Entry(), Secret.of(""));
    private FaultProxy proxy;

    @BeforeAll
    static void needsAServer() {
        Servers.s3();
    }

    @BeforeEach
    void connect() throws IOException {
        proxy = Store.S3.behindProxy(rig.onS3());
    }

    @AfterEach
    void close() throws IOException {
        direct.deleteFolder(folder, new Progress());
        rig.close();
        proxy.close();
    }

    private static boolean isPart(String request) {
        return request.startsWith("PUT ")
                && request.lines().findFirst().orElseThrow().contains("partNumber=");
    }

    private long partsSent() {
        return proxy.passed.stream().filter(S3FaultsTest::isPart).count();
    }

    private Path file(int size, long seed) throws IOException {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return Files.write(rig.folder.resolve("data"), bytes);
    }

    private void assertStored(Path file) throws IOException {
        assertThat(direct.md5OfBytes(direct.find(object, new Progress()).orElseThrow(), new Progress()))
                .isEqualTo(HexFormat.of().formatHex(Digests.of(file, "MD5", new Progress())));
    }

    private int arrivedParts() {
        return direct.send(
                        "list",
                        object,
                        new Progress(),
                        s3 -> RetryingS3Client.unlessMissing(() ->
                                s3.listMultipartUploads(list -> list.bucket(object.container())).uploads().stream()
                                        .mapToInt(upload -> s3.listParts(list -> list.bucket(object.container())
                                                        .key(object.name())
                                                        .uploadId(upload.uploadId()))
                                                .parts()
                                                .size())
                                        .sum()))
                .orElse(0);
    }

    @ParameterizedTest
    @CsvSource({"false, 2", "true, 4"})
    void afterKillNineOnlyTheMissingPartsAreSentUnlessTheFileChanged(boolean changed, int expectedParts)
            throws Exception {
        Path file = file(3 * PART + 10, 1);
        AtomicInteger parts = new AtomicInteger();
        proxy.rule = request -> isPart(request) && parts.incrementAndGet() > 2 ? HANG : PASS;
        Process first = rig.spawn(List.of(), "upload", file, "--to", folder).start();
        Waiting.until("two parts have arrived", () -> arrivedParts() == 2);
        first.destroyForcibly().waitFor();
        assertThat(direct.find(object, new Progress())).isEmpty();
        if (changed) {
            file(3 * PART + 10, 2);
        }
        proxy.rule = request -> PASS;
        proxy.passed.clear();

        rig.run("upload", file, "--to", folder).succeeded();

        assertThat(partsSent()).isEqualTo(expectedParts);
        assertStored(file);
    }

    @Test
    void anObjectOfSeveralPartsIsComparedWithoutBeingReadAndComesBackWhole() throws IOException {
        Path file = file(2 * PART + 1, 1);
        rig.run("upload", file, "--to", folder).succeeded();
        proxy.passed.clear();
        assertThat(rig.run("upload", file, "--to", folder).succeeded()).contains("unchanged");
        assertThat(proxy.count("GET ")).isZero();

        rig.run("download", object, "--to", rig.folder.resolve("into")).succeeded();
        assertThat(Files.mismatch(rig.folder.resolve("into/data"), file)).isEqualTo(-1);
        assertThat(rig.run("upload", file(2 * PART + 1, 2), "--to", folder).failed(1))
                .contains("different contents");
    }

    @Test
    void aDownloadThatWasChangedOnTheWayIsNotKept() throws IOException {
        rig.run("upload", rig.write("data", "the right bytes"), "--to", folder).succeeded();
        proxy.rewrite = answer -> answer.replace("right bytes", "wrong bytes");
        assertThat(rig.run("download", object, "--to", rig.folder.resolve("into"))
                        .failed(1))
                .contains("does not match");
        assertThat(rig.folder.resolve("into")).isEmptyDirectory();
    }

    @Test
    void failedPartsAreSentAgain() throws IOException {
        Path file = file(2 * PART + 1, 1);
        AtomicInteger parts = new AtomicInteger();
        proxy.rule = request -> !isPart(request)
                ? PASS
                : switch (parts.incrementAndGet()) {
                    case 1 -> DROP;
                    case 2 -> new FaultProxy.Status(503);
                    default -> PASS;
                };
        Rig.Outcome upload = rig.run("upload", file, "--to", folder);
        upload.succeeded();
        assertThat(upload.err()).contains("503", "Trying again.");
        assertStored(file);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, PART + 1})
    void aWriteWhoseAnswerIsLostStillCountsAsDone(int size) throws IOException {
        Path file = file(size, 1);
        proxy.once("If-None-Match", DROP_ANSWER);
        rig.run("upload", file, "--to", folder).succeeded();
        assertStored(file);
    }

    @Test
    void anObjectThatSomeoneElseWritesMeanwhileIsNotOverwritten() throws IOException {
        proxy.rule = request -> {
            if (isPart(request)) {
                direct.write(object, "theirs", new Progress());
            }
            return PASS;
        };
        assertThat(rig.run("upload", file(PART + 1, 1), "--to", folder).failed(1))
                .contains("Someone else wrote");
        assertStored(rig.write("theirs", "theirs"));
    }

    @Test
    void someoneElsesUnfinishedUploadIsLeftAlone() throws IOException {
        direct.createContainerIfMissing(object.container(), new Progress());
        direct.send("begin", object, new Progress(), s3 -> {
            String id = s3.createMultipartUpload(
                            begin -> begin.bucket(object.container()).key(object.name()))
                    .uploadId();
            return s3.uploadPart(
                    part -> part.bucket(object.container())
                            .key(object.name())
                            .uploadId(id)
                            .partNumber(1),
                    RequestBody.fromString("theirs"));
        });
        Path file = file(PART + 1, 1);
        rig.run("upload", file, "--to", folder).succeeded();
        assertStored(file);
        assertThat(arrivedParts()).isOne();
    }

    @Test
    void whereAllTheWorldSharesTheNamesOnlyTheChosenBucketAndOnesOwnAreWritten() {
        S3Store shared = new S3Store(S3Accounts.SANDBOX, Secret.of(""), Optional.of(folder.container()));
        shared.createContainerIfMissing(folder.container(), new Progress());
        shared.createContainerIfMissing(Sandbox.CONTAINER, new Progress());
        assertThatThrownBy(() -> shared.createContainerIfMissing("a-slip", new Progress()))
                .hasMessageContaining("not the storage entry's bucket");
        assertThat(shared.containers(new Progress()).orElseThrow())
                .contains(folder.container())
                .doesNotContain("a-slip");
    }

    @Test
    void aServiceThatRefusesConditionsIsWrittenWithoutThem() throws IOException {
        proxy.once("If-None-Match", new FaultProxy.Status(501));
        Path file = file(10, 1);
        rig.run("upload", file, "--to", folder).succeeded();
        assertStored(file);
        assertThat(rig.workbench.log().read()).contains("answered 501");
    }

    @Test
    void onlyTheChosenProfileIsUsed() throws Exception {
        Path keys = rig.write("credentials", """
                [default]
                aws_access_key_id = sandbox
                aws_secret_access_key = sandbox-secret
                [work]
                aws_access_key_id = sandbox
                aws_secret_access_key = sandbox-secret
                [borrowed]
                role_arn = arn:aws:iam::1:role/x
                source_profile = work
                """);
        rig.environment.putAll(Map.of(
                "AWS_SHARED_CREDENTIALS_FILE",
                keys.toString(),
                "AWS_CONFIG_FILE",
                keys + ".absent",
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "AWS_ACCESS_KEY_ID",
                "sandbox",
                "AWS_SECRET_ACCESS_KEY",
                S3Accounts.SANDBOX_KEY));
        String bucket = "s3a://" + folder + "?endpoint=" + S3Accounts.SANDBOX.endpoint() + "&profile=";
        Path file = file(10, 1);
        assertThat(rig.runApart(List.of(), "upload", file, "--to", folder, "--storage", bucket + "absent")
                        .failed(1))
                .contains("There is no AWS profile absent");
        assertThat(rig.runApart(List.of(), "upload", file, "--to", folder, "--storage", bucket + "borrowed")
                        .failed(1))
                .contains("has no keys of its own");
        rig.runApart(List.of(), "upload", file, "--to", folder, "--storage", bucket + "work")
                .succeeded();
        assertStored(file);
    }
}
