package forager.store.azure;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.models.BlobHttpHeaders;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.Block;
import com.azure.storage.blob.models.BlockListType;
import com.azure.storage.blob.options.BlockBlobCommitBlockListOptions;
import com.azure.storage.blob.options.BlockBlobSimpleUploadOptions;
import com.azure.storage.blob.options.BlockBlobStageBlockOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import forager.core.home.Digests;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.TransferMeter;
import forager.store.TransferPool;
import forager.store.UploadSource;
import java.io.IOException;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One file, sent in blocks and committed at the end. A block's id is a digest of its content, its place, and the file's
 * size and date. So the service's own list of uncommitted blocks says what is left to send, with no local state.
 */
final class BlockUpload {
    private static final int MAX_BLOCKS = 50_000;
    private static final int ID_BYTES = 32;
    /** Shorter digests could collide. */
    private static final int FEWEST_ID_BYTES = 12;

    private final AzureBlobStore store;
    private final UploadSource source;
    private final BlobPath target;
    private final Optional<Blob> replacing;
    private final Progress progress;

    BlockUpload(AzureBlobStore store, UploadSource source, Optional<Blob> replacing, Progress progress) {
        this.store = store;
        this.source = source;
        this.target = source.target();
        this.replacing = replacing;
        this.progress = progress;
    }

    void send(int preferredBlockSize, TransferPool pool, TransferMeter meter) throws IOException {
        int blockSize = source.pieceSize(preferredBlockSize, MAX_BLOCKS);
        if (source.size() <= blockSize) {
            sendWhole(pool, meter);
        } else {
            sendBlocks(blockSize, pool, meter);
        }
    }

    private void sendWhole(TransferPool pool, TransferMeter meter) throws IOException {
        pool.reserve((int) source.size());
        byte[] bytes = source.read(0, (int) source.size());
        source.checkUnchanged();
        pool.start(bytes.length, () -> {
            byte[] md5 = Digests.named("MD5").digest(bytes);
            BlockBlobSimpleUploadOptions options = new BlockBlobSimpleUploadOptions(BinaryData.fromBytes(bytes))
                    .setContentMd5(md5)
                    .setHeaders(new BlobHttpHeaders().setContentMd5(md5))
                    .setRequestConditions(onlyOverWhatWasSeen());
            publish(md5, blob -> blob.uploadWithResponse(options, null, Context.NONE));
            meter.moved(bytes.length);
        });
    }

    private void sendBlocks(int blockSize, TransferPool pool, TransferMeter meter) throws IOException {
        Set<String> staged = stagedBlocks();
        int idBytes = idBytes(staged);
        String[] ids = new String[source.pieces(blockSize)];
        MessageDigest whole = Digests.named("MD5");
        for (int i = 0; i < ids.length; i++) {
            int index = i;
            int length = source.lengthOf(index, blockSize);
            pool.reserve(length);
            byte[] bytes = source.read(index, blockSize);
            whole.update(bytes);
            pool.start(length, () -> {
                byte[] md5 = Digests.named("MD5").digest(bytes);
                ids[index] = id(index, md5, idBytes);
                if (staged.contains(ids[index])) {
                    meter.skipped(length);
                    return;
                }
                BlockBlobStageBlockOptions block =
                        new BlockBlobStageBlockOptions(ids[index], BinaryData.fromBytes(bytes)).setContentMd5(md5);
                String verb = "send block " + (index + 1) + " of";
                store.send(verb, target, progress, blob -> blob.stageBlockWithResponse(block, null, Context.NONE));
                meter.moved(length);
            });
        }
        pool.awaitAll();
        source.checkUnchanged();
        byte[] md5 = whole.digest();
        BlockBlobCommitBlockListOptions commit = new BlockBlobCommitBlockListOptions(List.of(ids))
                .setHeaders(new BlobHttpHeaders().setContentMd5(md5))
                .setRequestConditions(onlyOverWhatWasSeen());
        publish(md5, blob -> blob.commitBlockListWithResponse(commit, null, Context.NONE));
    }

    private Set<String> stagedBlocks() {
        return AzureBlobStore.unlessMissing(() -> store.send(
                        "list the blocks of", target, progress, blob -> blob.listBlocks(BlockListType.UNCOMMITTED)))
                .map(blocks -> blocks.getUncommittedBlocks().stream()
                        .map(Block::getName)
                        .collect(Collectors.toSet()))
                .orElse(Set.of());
    }

    /** All of a blob's ids must have one length, those that another tool left behind included. */
    private int idBytes(Set<String> staged) {
        int length = staged.stream()
                .findAny()
                .map(id -> Base64.getDecoder().decode(id).length)
                .orElse(ID_BYTES);
        if (length >= FEWEST_ID_BYTES) {
            return length;
        }
        if (replacing.isPresent()) {
            throw new Failure(
                    "Another tool left unfinished blocks on " + target + ", which Forager cannot clear without deleting"
                            + " the blob. Delete it yourself, upload under another name, or wait a week for the blocks to expire.");
        }
        // A commit discards the blocks that it does not name.
        store.send("clear unfinished blocks from", target, progress, blob -> blob.commitBlockList(List.of(), false));
        store.delete(target, progress);
        return ID_BYTES;
    }

    private String id(int index, byte[] md5, int length) {
        MessageDigest digest = Digests.named("SHA-512");
        digest.update((source.version() + " " + index).getBytes(UTF_8));
        return Base64.getEncoder().encodeToString(Arrays.copyOf(digest.digest(md5), length));
    }

    private BlobRequestConditions onlyOverWhatWasSeen() {
        BlobRequestConditions conditions = new BlobRequestConditions();
        return replacing.map(old -> conditions.setIfMatch(old.etag())).orElseGet(() -> conditions.setIfNoneMatch("*"));
    }

    private void publish(byte[] md5, Function<BlockBlobClient, Object> request) {
        try {
            store.send("write", target, progress, request);
        } catch (Failure e) {
            if (!RetryingBlobClient.isOvertaken(e)) {
                throw e;
            }
            // The other writer may be an earlier try of this request, whose answer was lost.
            if (store.find(target, progress)
                    .filter(blob -> blob.md5().equals(HexFormat.of().formatHex(md5)))
                    .isEmpty()) {
                throw source.overtaken(e);
            }
        }
        progress.log("Uploaded " + target);
    }
}
