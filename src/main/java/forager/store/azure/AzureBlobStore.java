package forager.store.azure;

import com.azure.core.http.rest.PagedIterable;
import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
import com.azure.storage.blob.BlobServiceClient;
import com.azure.storage.blob.models.BlobContainerItem;
import com.azure.storage.blob.models.BlobItem;
import com.azure.storage.blob.models.BlobItemProperties;
import com.azure.storage.blob.models.BlobListDetails;
import com.azure.storage.blob.models.BlobProperties;
import com.azure.storage.blob.models.BlobRange;
import com.azure.storage.blob.models.BlobRequestConditions;
import com.azure.storage.blob.models.DownloadRetryOptions;
import com.azure.storage.blob.models.ListBlobsOptions;
import com.azure.storage.blob.specialized.BlockBlobClient;
import forager.core.home.Digests;
import forager.core.home.Secret;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.store.Account;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.FilePair;
import forager.store.ObjectStore;
import forager.store.TransferMeter;
import forager.store.TransferPool;
import forager.store.UploadSource;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One account's containers and blobs. */
public final class AzureBlobStore implements ObjectStore {
    /** Hadoop marks its directories with empty blobs that carry this. Other tools spell it with a capital. */
    private static final String FOLDER_MARK = "hdi_isfolder";

    private final RetryingBlobClient requests;

    /** @param instructions tells the user what to do for a device-code sign-in */
    public AzureBlobStore(Account account, Secret secret, Consumer<String> instructions) {
        this(account, Credentials.of(account, secret, instructions));
    }

    AzureBlobStore(Account account, Credentials credentials) {
        this.requests = new RetryingBlobClient(account, credentials);
    }

    @Override
    public Optional<List<String>> containers(Progress progress) {
        return requests.send(
                "list the containers",
                progress,
                client -> RetryingBlobClient.ifAllowed(() -> client.listBlobContainers().stream()
                        .map(BlobContainerItem::getName)
                        .toList()));
    }

    @Override
    public Page list(BlobPath folder, Optional<String> from, int pageSize, Progress progress) {
        ListBlobsOptions options = new ListBlobsOptions()
                .setPrefix(folder.asFolder())
                .setMaxResultsPerPage(pageSize)
                .setDetails(new BlobListDetails().setRetrieveMetadata(true));
        return requests.send("list " + folder, progress, client -> {
            PagedIterable<BlobItem> items =
                    client.getBlobContainerClient(folder.container()).listBlobsByHierarchy("/", options, null);
            PagedResponse<BlobItem> page = (from.isPresent()
                            ? items.iterableByPage(from.get())
                            : items.iterableByPage())
                    .iterator()
                    .next();
            return new Page(
                    page.getValue().stream()
                            .map(item -> blob(folder.container(), item))
                            .toList(),
                    Optional.ofNullable(page.getContinuationToken()).filter(token -> !token.isEmpty()));
        });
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

    @Override
    public Checksum compare(Blob blob, Path file, Progress progress) throws IOException {
        if (blob.md5().isEmpty()) {
            return Checksum.NONE;
        }
        return blob.md5().equals(hex(Digests.of(file, "MD5", progress))) ? Checksum.MATCHES : Checksum.DIFFERS;
    }

    @Override
    public boolean hasContainer(BlobPath root, Progress progress) {
        return unlessMissing(() -> requests.send(
                        "list " + root,
                        progress,
                        client -> client.getBlobContainerClient(root.container())
                                .listBlobs(
                                        new ListBlobsOptions()
                                                .setPrefix(root.asFolder())
                                                .setMaxResultsPerPage(1),
                                        null)
                                .iterableByPage()
                                .iterator()
                                .hasNext()))
                .isPresent();
    }

    @Override
    public void createContainerIfMissing(String container, Progress progress) {
        Account.requireContainerName(container);
        requests.send(
                "create the container " + container,
                progress,
                client -> RetryingBlobClient.ifAllowed(
                        () -> client.getBlobContainerClient(container).createIfNotExists()));
    }

    @Override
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

    @Override
    public List<Blob> listRecursively(BlobPath folder, Progress progress) {
        ListBlobsOptions options = new ListBlobsOptions()
                .setPrefix(folder.asFolder())
                .setDetails(new BlobListDetails().setRetrieveMetadata(true));
        Function<BlobServiceClient, List<Blob>> request =
                client -> client.getBlobContainerClient(folder.container()).listBlobs(options, null).stream()
                        .map(item -> blob(folder.container(), item))
                        .toList();
        return unlessMissing(() -> requests.send("list " + folder, progress, request))
                .orElse(List.of());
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

    @Override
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
            throw RetryingBlobClient.hasStatus(e, 412) ? blob.changedWhileRead(e) : e;
        }
    }

    @Override
    public void write(BlobPath path, String text, Progress progress) {
        send("write", path, progress, blob -> blob.upload(BinaryData.fromString(text), true));
    }

    @Override
    public void upload(
            FilePair pair,
            Optional<Blob> replacing,
            int blockSize,
            TransferPool pool,
            TransferMeter meter,
            Progress progress)
            throws IOException {
        new BlockUpload(this, UploadSource.of(pair), replacing, progress).send(blockSize, pool, meter);
    }

    @Override
    public void delete(BlobPath path, Progress progress) {
        send("delete", path, progress, BlockBlobClient::deleteIfExists);
    }

    static <T> Optional<T> unlessMissing(Supplier<T> request) {
        try {
            return Optional.of(request.get());
        } catch (Failure e) {
            if (RetryingBlobClient.hasStatus(e, 404)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static boolean isFolder(@Nullable Map<String, String> metadata) {
        return metadata != null
                && metadata.entrySet().stream()
                        .anyMatch(item -> item.getKey().equalsIgnoreCase(FOLDER_MARK)
                                && item.getValue().equalsIgnoreCase("true"));
    }

    private static String hex(byte @Nullable [] bytes) {
        return bytes == null ? "" : HexFormat.of().formatHex(bytes);
    }
}
