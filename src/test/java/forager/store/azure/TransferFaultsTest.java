package forager.store.azure;

import static forager.testing.FaultProxy.Simple.DROP;
import static forager.testing.FaultProxy.Simple.DROP_ANSWER;
import static forager.testing.FaultProxy.Simple.HANG;
import static forager.testing.FaultProxy.Simple.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.models.AccessTier;
import com.azure.storage.blob.models.BlockListType;
import forager.app.Transfers;
import forager.app.Workbench;
import forager.core.home.Secret;
import forager.core.home.Secrets;
import forager.core.job.Consent;
import forager.core.job.Failure;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.sandbox.Sandbox;
import forager.store.Account;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.FilePair;
import forager.store.TransferReport;
import forager.store.Upload;
import forager.testing.FaultProxy;
import forager.testing.MemoryVault;
import forager.testing.Rig;
import forager.testing.Servers;
import forager.testing.Target;
import forager.testing.Waiting;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Transfers by way of a proxy in front of Azurite. */
class TransferFaultsTest {

    private static final int SMALL = 1024;

    private final Rig rig = new Rig(Target.LOCAL);
    private final BlobPath folder = new BlobPath(Rig.uniqueName(), "");
    private final BlobPath blob = folder.resolve("data");
    private FaultProxy proxy;
    private AzureBlobStore store;

    @BeforeEach
    void connect() throws IOException {
        Servers.azurite();
        proxy = new FaultProxy(Sandbox.AZURITE_PORT);
        rig.environment.put(Workbench.STORAGE_VARIABLE, proxy.storageConnectionString());
        store = (AzureBlobStore) rig.storage().store();
    }

    @BeforeAll
    static void needsAServer() {
        Servers.azurite();
    }

    @AfterEach
    void close() throws IOException {
        rig.close();
        proxy.close();
    }

    private static boolean isBlock(String request) {
        return request.startsWith("PUT ")
                && request.lines().findFirst().orElseThrow().contains("blockid=");
    }

    private Path file(int size, long seed) throws IOException {
        byte[] bytes = new byte[size];
        new Random(seed).nextBytes(bytes);
        return Files.write(rig.folder.resolve("data"), bytes);
    }

    private TransferReport upload(AzureBlobStore through, Path file, Progress progress) throws IOException {
        return new Upload(through, SMALL).run(List.of(new FilePair(file, blob)), Consent.GIVEN, progress);
    }

    private void assertStored(Path file) throws IOException {
        try (InputStream in =
                store.open(store.find(blob, new Progress()).orElseThrow(), Upload.BLOCK_SIZE, new Progress())) {
            assertThat(Arrays.equals(in.readAllBytes(), Files.readAllBytes(file)))
                    .as("equal bytes")
                    .isTrue();
        }
    }

    private int stagedBlocks() {
        return AzureBlobStore.unlessMissing(() -> store.send(
                        "list",
                        blob,
                        new Progress(),
                        client -> client.listBlocks(BlockListType.UNCOMMITTED)
                                .getUncommittedBlocks()
                                .size()))
                .orElse(0);
    }

    @ParameterizedTest
    @CsvSource({"false, 4", "true, 10"})
    void afterKillNineOnlyTheMissingBlocksAreSentUnlessTheFileChanged(boolean edited, int expectedBlocks)
            throws Exception {
        Path file = file(10 * Upload.BLOCK_SIZE, 1);
        AtomicInteger blocks = new AtomicInteger();
        proxy.rule = request -> isBlock(request) && blocks.incrementAndGet() > 6 ? HANG : PASS;
        Process first = rig.spawn(List.of(), "upload", file, "--to", folder).start();
        Waiting.until("six blocks have arrived", () -> stagedBlocks() == 6);
        first.destroyForcibly().waitFor();
        assertThat(rig.workbench.transfers().unfinished())
                .extracting(Transfers.Transfer::title)
                .containsExactly("Upload to " + folder);

        if (edited) {
            try (RandomAccessFile changing = new RandomAccessFile(file.toFile(), "rw")) {
                changing.writeLong(-1);
            }
        }
        proxy.rule = request -> PASS;
        proxy.passed.clear();
        rig.run("upload", file, "--to", folder).succeeded();
        assertThat(proxy.count("blockid=")).isEqualTo(expectedBlocks);
        assertStored(file);
        assertThat(rig.workbench.transfers().unfinished()).isEmpty();
    }

    @Test
    void anEditThatKeepsSizeAndDateStillEndsWithTheRightBytes() throws IOException {
        Path file = file(10 * SMALL, 1);
        FileTime date = Files.getLastModifiedTime(file);
        proxy.rule = request ->
                request.startsWith("PUT") && request.contains("comp=blocklist") ? new FaultProxy.Status(400) : PASS;
        assertThatThrownBy(() -> upload(store, file, new Progress())).isInstanceOf(Failure.class);

        Files.setLastModifiedTime(file(10 * SMALL, 2), date);
        proxy.rule = request -> PASS;
        upload(store, file, new Progress());
        assertStored(file);
    }

    @Test
    void aRefusalFromBlockFiveOnAsksOnceForACredentialAndGoesOnFromThere() throws IOException {
        Path file = file(10 * SMALL, 1);
        AtomicInteger accepted = new AtomicInteger();
        AtomicInteger asked = new AtomicInteger();
        proxy.rule = request -> isBlock(request) && asked.get() < 2 && accepted.incrementAndGet() > 4
                ? new FaultProxy.Status(403)
                : PASS;
        Secrets secrets = new Secrets(new MemoryVault(), wanted -> {
            asked.incrementAndGet();
            return Account.EMULATOR_KEY;
        });
        Account account =
                Account.of("devstoreaccount1", rig.storage().entry().account().endpoint(), Account.SignIn.ACCOUNT_KEY);

        upload(
                new AzureBlobStore(account, secrets.named(new Secrets.Wanted("k", "a key", "")), text -> {}),
                file,
                new Progress());
        assertThat(asked).as("at the start, and after the refusal").hasValue(2);
        assertThat(proxy.count("blockid=")).isEqualTo(10);
        assertStored(file);
    }

    @Test
    void withNobodyToAskARefusalStopsAtOnceAndTheNextRunGoesOn() throws IOException {
        Path file = file(100 * SMALL, 1);
        AtomicInteger seen = new AtomicInteger();
        proxy.rule = request -> isBlock(request) && seen.incrementAndGet() > 4 ? new FaultProxy.Status(403) : PASS;
        assertThatThrownBy(() -> upload(store, file, new Progress())).hasMessageContaining("refused the credential");
        assertThat(seen).as("no more than were in flight").hasValueLessThanOrEqualTo(4 + 32);

        Waiting.until("the accepted blocks have arrived", () -> stagedBlocks() == 4);
        // The proxy goes on refusing, because blocks of the first run may still be on their way to it.
        AzureBlobStore direct = new AzureBlobStore(Account.EMULATOR, Secret.of(""), text -> {});
        assertThat(upload(direct, file, new Progress()).bytesMoved()).isEqualTo(96 * SMALL);
        assertStored(file);
    }

    @Test
    void aThousandAndOneBlocksCommit() throws IOException {
        Path file = file(1001 * SMALL, 1);
        upload(store, file, new Progress());
        assertThat(proxy.count("blockid=")).isEqualTo(1001);
        assertStored(file);
    }

    @ParameterizedTest
    @CsvSource({"4, false, true", "36, false, true", "36, true, true", "4, true, false"})
    void blocksThatAnotherToolLeftAreWorkedAroundOrExplained(int idBytes, boolean committed, boolean recovers)
            throws IOException {
        store.createContainerIfMissing(folder.container(), new Progress());
        if (committed) {
            store.write(blob, "precious", new Progress());
        }
        store.send("stage", blob, new Progress(), client -> {
            client.stageBlock(Base64.getEncoder().encodeToString(new byte[idBytes]), BinaryData.fromString("left"));
            return true;
        });
        Path file = file(3 * SMALL, 1);
        if (recovers) {
            upload(store, file, new Progress());
            assertStored(file);
        } else {
            assertThatThrownBy(() -> upload(store, file, new Progress()))
                    .hasMessageContaining("Another tool left unfinished blocks");
            assertStored(rig.write("old", "precious"));
        }
    }

    @Test
    void whenEveryThirdBlockFailsOncePercentFollowsAcknowledgedBytesAndRetriesAreShown() throws IOException {
        Path file = file(30 * SMALL, 1);
        Progress progress = new Progress();
        Set<String> tried = new HashSet<>();
        List<Double> ahead = new CopyOnWriteArrayList<>();
        proxy.rule = request -> {
            if (!isBlock(request)) {
                return PASS;
            }
            // Comparing has filled the bar's first twentieth.
            ahead.add(progress.status().fraction().orElse(0) - 0.05 - 0.95 * proxy.count("blockid=") / 30.0);
            synchronized (tried) {
                boolean fails = tried.add(request.lines().findFirst().orElseThrow()) && tried.size() % 3 == 0;
                return !fails ? PASS : tried.size() % 2 == 0 ? DROP : new FaultProxy.Status(503);
            }
        };
        assertThat(upload(store, file, progress).bytesMoved()).isEqualTo(30 * SMALL);
        assertThat(ahead).allMatch(lead -> lead < 1e-9);
        assertThat(Waiting.log(progress))
                .filteredOn(line -> line.endsWith("Trying again."))
                .hasSizeGreaterThanOrEqualTo(10);
        assertStored(file);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, 10_000})
    void aCommitWhoseAnswerIsLostStillCountsAsDone(int size) throws IOException {
        Path file = file(size, 1);
        AtomicBoolean lost = new AtomicBoolean();
        proxy.rule = request -> request.startsWith("PUT") && request.contains("If-None-Match") && !lost.getAndSet(true)
                ? DROP_ANSWER
                : PASS;
        upload(store, file, new Progress());
        assertThat(lost).isTrue();
        assertStored(file);
    }

    @Test
    void aBlobThatSomeoneElseWritesMeanwhileIsNotOverwritten() throws IOException {
        Path file = file(3 * SMALL, 1);
        AzureBlobStore direct = new AzureBlobStore(Account.EMULATOR, Secret.of(""), text -> {});
        proxy.rule = request -> {
            if (request.startsWith("PUT") && request.contains("comp=blocklist")) {
                direct.write(blob, "theirs", new Progress());
            }
            return PASS;
        };
        assertThatThrownBy(() -> upload(store, file, new Progress())).isInstanceOf(Failure.class);
        assertStored(rig.write("theirs", "theirs"));
    }

    @Test
    void anArchivedBlobIsCalledThat() throws IOException {
        store.createContainerIfMissing(folder.container(), new Progress());
        store.write(blob, "old", new Progress());
        store.send(
                "archive",
                blob,
                new Progress(),
                client -> client.setAccessTierWithResponse(AccessTier.ARCHIVE, null, null, null, Context.NONE));
        assertThat(rig.run("download", blob, "--to", rig.folder.resolve("into")).failed(1))
                .contains("archive tier");
        // Azurite lets a write replace it, and Azure does not.
        proxy.once("comp=blocklist HTTP", new FaultProxy.Status(409));
        assertThatThrownBy(() -> upload(store, file(3 * SMALL, 1), new Progress()))
                .hasMessageContaining("409")
                .hasMessageNotContaining("Someone else");
    }

    @Test
    void aFolderMarkCountsInAnyLetterCase() {
        store.createContainerIfMissing(folder.container(), new Progress());
        store.write(blob, "", new Progress());
        store.send(
                "mark",
                blob,
                new Progress(),
                client -> client.setMetadataWithResponse(Map.of("Hdi_isfolder", "true"), null, null, Context.NONE));
        assertThat(store.listRecursively(folder, new Progress()))
                .singleElement()
                .matches(Blob::folder);
    }

    @Test
    void aPausedUploadSendsNothingUntilItIsResumed() throws IOException {
        Path file = file(100 * SMALL, 1);
        Progress progress = new Progress();
        AtomicInteger blocks = new AtomicInteger();
        proxy.rule = request -> {
            if (isBlock(request) && blocks.incrementAndGet() == 5) {
                progress.setPaused(true);
            }
            return PASS;
        };
        Job<TransferReport> job = Waiting.start(unused -> upload(store, file, progress));
        Waiting.until("what was in flight has landed", () -> progress.isPaused() && stagedBlocks() == blocks.get());
        new Progress().sleep(Duration.ofMillis(500));
        assertThat(blocks).hasValueLessThanOrEqualTo(5 + 32);
        assertThat(job.outcome()).isNotDone();

        progress.setPaused(false);
        assertThat(Waiting.ending(job)).isInstanceOf(Outcome.Done.class);
        assertStored(file);
    }

    @ParameterizedTest
    @CsvSource({"false, 4", "true, 10"})
    void aKilledDownloadLeavesNoFileUnderItsNameAndGoesOnUnlessTheBlobChanged(boolean changed, int expectedPieces)
            throws Exception {
        Path file = file(10 * Upload.BLOCK_SIZE, 1);
        rig.run("upload", file, "--to", folder).succeeded();
        Path into = Files.createDirectories(rig.folder.resolve("into"));
        AtomicInteger pieces = new AtomicInteger();
        proxy.rule = request -> request.contains("x-ms-range") && pieces.incrementAndGet() > 6 ? HANG : PASS;
        Process first = rig.spawn(List.of(), "download", blob, "--to", into).start();
        Waiting.until(
                "six pieces are safe",
                () -> Stream.of(into.toFile().listFiles())
                        .anyMatch(each -> each.getName().endsWith(".pieces")
                                && Rig.read(each.toPath()).lines().count() == 6));
        first.destroyForcibly().waitFor();
        assertThat(into.resolve("data")).doesNotExist();

        if (changed) {
            rig.run("upload", file(10 * Upload.BLOCK_SIZE, 2), "--to", folder, "--replace")
                    .succeeded();
        }
        pieces.set(0);
        proxy.rule = request -> request.contains("x-ms-range") && pieces.incrementAndGet() < 0 ? HANG : PASS;
        rig.run("download", blob, "--to", into).succeeded();
        assertThat(pieces).hasValue(expectedPieces);
        assertThat(into.toFile().list()).containsExactly("data");
        assertThat(Files.mismatch(into.resolve("data"), file)).isEqualTo(-1);
    }

    @Test
    @Tag("heavy")
    void twoGibibytesGoUpAndDownThroughASlowServerUnderASmallHeap() throws Exception {
        Path file = rig.folder.resolve("data");
        try (RandomAccessFile big = new RandomAccessFile(file.toFile(), "rw")) {
            big.setLength(2L << 30);
            for (long offset = 0; offset < big.length(); offset += 1 << 20) {
                big.seek(offset);
                big.writeLong(offset);
            }
        }
        proxy.rule = request -> {
            if (isBlock(request)) {
                new Progress().sleep(Duration.ofMillis(800));
            }
            return PASS;
        };
        rig.runApart(List.of("-Xmx256m"), "upload", file, "--to", folder).succeeded();
        rig.runApart(List.of("-Xmx256m"), "download", blob, "--to", rig.folder.resolve("into"))
                .succeeded();
        assertThat(Files.mismatch(rig.folder.resolve("into/data"), file)).isEqualTo(-1);
    }
}
