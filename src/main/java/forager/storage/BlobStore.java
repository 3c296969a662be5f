package forager.storage;

import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.DownloadRetryOptions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import forager.job.Failure;
import forager.job.Progress;
import forager.script.Digests;
import forager.workspace.Secret;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One account's containers and blobs. */
public final class BlobStore {
    /** Hadoop marks its directories with empty blobs that carry this. */
    private static final String FOLDER_MARK = "hdi_isfolder";

    private final Requests requests;

    public BlobStore(Account account, Secret secret) {
        this.requests = new Requests(account, secret);
    }

    Requests requests() {
        return requests;
    }

    /** Sends a request about one blob. */
    <T> T send(String verb, BlobPath path, Progress progress, Function<BlockBlobClient, T> request) {
        return requests.send(
                verb + " " + path,
                progress,
                client -> request.apply(client.getBlobContainerClient(path.container())
                        .getBlobClient(path.name())
                        .getBlockBlobClient()));
    }

    /** By listing it, which a credential for that container alone may do. */
    public boolean hasContainer(String container, Progress progress) {
        return unlessMissing(() -> requests.send(
                        "list " + container,
                        progress,
                        client -> client.getBlobContainerClient(container)
                                .listBlobs(new ListBlobsOptions().setMaxResultsPerPage(1), null)
                                .iterableByPage()
                                .iterator()
                                .hasNext()))
                .isPresent();
    }

    public void createContainerIfMissing(String container, Progress progress) {
        requests.send(
                "create the container " + container,
                progress,
                client -> Requests.ifAllowed(
                        () -> client.getBlobContainerClient(container).createIfNotExists()));
    }

    public Optional<Blob> find(BlobPath path, Progress progress) {
        return unlessMissing(() -> send("look at", path, progress, blob -> {
            BlobProperties found = blob.getProperties();
            return new Blob(
                    path,
                    found.getBlobSize(),
                    found.getLastModified().toInstant(),
                    found.getETag(),
                    hex(found.getContentMd5()),
                    isFolder(found.getMetadata()));
        }));
    }

    /** Every blob inside a folder, at any depth. */
    public List<Blob> everythingIn(BlobPath folder, Progress progress) {
        ListBlobsOptions options = new ListBlobsOptions()
                .setPrefix(folder.asFolder())
                .setDetails(new BlobListDetails().setRetrieveMetadata(true));
        return requests.send(
                "list " + folder,
                progress,
                client -> client.getBlobContainerClient(folder.container()).listBlobs(options, null).stream()
                        .map(item -> blob(folder.container(), item))
                        .toList());
    }

    static Blob blob(String container, BlobItem item) {
        BlobPath path = new BlobPath(container, item.getName());
        BlobItemProperties found = item.getProperties();
        if (item.isPrefix()) {
            return new Blob(path, 0, Instant.EPOCH, "", "", true);
        }
        return new Blob(
                path,
                found.getContentLength(),
                found.getLastModified().toInstant(),
                found.getETag(),
                hex(found.getContentMd5()),
                isFolder(item.getMetadata()));
    }

    /** Fails if the blob is no longer the one that was listed. */
    public byte[] read(Blob blob, long offset, int length, Progress progress) {
        if (length == 0) {
            return new byte[0];
        }
        try {
            return send("read", blob.path(), progress, client -> {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream(length);
                client.downloadStreamWithResponse(
                        bytes,
                        new BlobRange(offset, (long) length),
                        new DownloadRetryOptions().setMaxRetryRequests(0),
                        new BlobRequestConditions().setIfMatch(blob.etag()),
                        false,
                        null,
                        Context.NONE);
                if (bytes.size() != length) {
                    throw new UncheckedIOException(new EOFException("the answer ended early"));
                }
                return bytes.toByteArray();
            });
        } catch (Failure e) {
            throw Requests.hasStatus(e, 412)
                    ? new Failure(blob.path() + " changed while it was being read. Try again.", e)
                    : e;
        }
    }

    /** A blob whose writer stated no MD5 is read to find it. */
    String md5(Blob blob, Progress progress) {
        if (!blob.md5().isEmpty()) {
            return blob.md5();
        }
        MessageDigest digest = Digests.named("MD5");
        for (long offset = 0; offset < blob.size(); offset += Upload.BLOCK_SIZE) {
            digest.update(read(blob, offset, (int) Math.min(Upload.BLOCK_SIZE, blob.size() - offset), progress));
        }
        return hex(digest.digest());
    }

    public void write(BlobPath path, String text, Progress progress) {
        send("write", path, progress, blob -> blob.upload(BinaryData.fromString(text), true));
    }

    public void delete(BlobPath path, Progress progress) {
        send("delete", path, progress, BlockBlobClient::deleteIfExists);
    }

    /** Deepest first, since an account with real directories deletes only empty ones. */
    public void deleteFolder(BlobPath folder, Progress progress) {
        List<Blob> inside = new ArrayList<>(
                unlessMissing(() -> everythingIn(folder, progress)).orElse(List.of()));
        Collections.reverse(inside);
        inside.forEach(blob -> delete(blob.path(), progress));
        deleteFolderIfEmpty(folder, progress);
    }

    public void deleteFolderIfEmpty(BlobPath folder, Progress progress) {
        if (find(folder, progress).filter(Blob::folder).isPresent()
                && everythingIn(folder, progress).isEmpty()) {
            delete(folder, progress);
        }
    }

    static <T> Optional<T> unlessMissing(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (Failure e) {
            if (Requests.hasStatus(e, 404)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static boolean isFolder(@Nullable Map<String, String> metadata) {
        return metadata != null && "true".equalsIgnoreCase(metadata.get(FOLDER_MARK));
    }

    private static String hex(byte @Nullable [] bytes) {
        return bytes == null ? "" : HexFormat.of().formatHex(bytes);
    }
}
