package forager.store.azure;

import com.azure.core.http.rest.PagedIterable;
import com.azure.core.http.rest.PagedResponse;
import com.azure.core.util.BinaryData;
import com.azure.core.util.Context;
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
import forager.store.Upload;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One account's containers and blobs. */
public final class AzureBlobStore {
    /** Hadoop marks its directories with empty blobs that carry this. */
    private static final String FOLDER_MARK = "hdi_isfolder";

    private final RetryingBlobClient requests;

    /** @param instructions tells the user what to do for a device-code sign-in */
    public AzureBlobStore(Account account, Secret secret, Consumer<String> instructions) {
        this(account, Credentials.of(account, secret, instructions));
    }

    AzureBlobStore(Account account, Credentials credentials) {
        this.requests = new RetryingBlobClient(account, credentials);
    }

    /** Some of a folder's entries, and where the next page starts. */
    public record Page(List<Blob> entries, Optional<String> next) {}

    /** Empty if the credential is for one container only. */
    public Optional<List<String>> containers(Progress progress) {
        return requests.send(
                "list the containers",
                progress,
                client -> RetryingBlobClient.ifAllowed(() -> client.listBlobContainers().stream()
                        .map(BlobContainerItem::getName)
                        .toList()));
    }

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

    /** Reads a blob from its start, a piece at a time. */
    public InputStream open(Blob blob, int pieceSize, Progress progress) {
        return new InputStream() {
            private InputStream piece = InputStream.nullInputStream();
            private long offset;

            @Override
            public int read() throws IOException {
                return current().read();
            }

            @Override
            public int read(byte[] into, int from, int length) throws IOException {
                return length == 0 ? 0 : current().read(into, from, length);
            }

            /** GZIPInputStream takes 0 for the end, even between two members. */
            @Override
            public int available() throws IOException {
                return (int) Math.min(Integer.MAX_VALUE, piece.available() + blob.size() - offset);
            }

            private InputStream current() throws IOException {
                if (piece.available() == 0 && offset < blob.size()) {
                    piece = new ByteArrayInputStream(AzureBlobStore.this.read(
                            blob, offset, (int) Math.min(pieceSize, blob.size() - offset), progress));
                    offset += piece.available();
                    progress.advance((double) offset / blob.size());
                }
                return piece;
            }
        };
    }

    /** The blob of this name, or else the blobs in the folder of this name. */
    public List<Blob> filesAt(BlobPath path, Progress progress) {
        List<Blob> files = anyFilesAt(path, progress);
        if (files.isEmpty()) {
            throw new Failure("There are no blobs at " + path + ".");
        }
        return files;
    }

    /** The same, but there may be none. */
    public List<Blob> anyFilesAt(BlobPath path, Progress progress) {
        Optional<Blob> single = path.name().isEmpty() || path.name().endsWith("/")
                ? Optional.empty()
                : find(path, progress).filter(blob -> !blob.folder());
        return single.map(List::of)
                .orElseGet(() -> unlessMissing(() -> everythingIn(path, progress)).orElse(List.of()).stream()
                        .filter(blob -> !blob.folder()
                                && !(blob.size() == 0 && blob.path().name().endsWith("/")))
                        .toList());
    }

    /** Compares sizes, then MD5s. */
    public boolean hasSameBytes(Blob blob, Path file, Progress progress) throws IOException {
        return blob.size() == Files.size(file) && md5(blob, progress).equals(hex(Digests.of(file, "MD5", progress)));
    }

    /** Sends a request about one blob. */
    public <T> T send(String verb, BlobPath path, Progress progress, Function<BlockBlobClient, T> request) {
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
                client -> RetryingBlobClient.ifAllowed(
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
            throw RetryingBlobClient.hasStatus(e, 412)
                    ? new Failure(blob.path() + " changed while it was being read. Try again.", e)
                    : e;
        }
    }

    /** A blob whose writer stated no MD5 is read to find it. */
    private String md5(Blob blob, Progress progress) throws IOException {
        if (!blob.md5().isEmpty()) {
            return blob.md5();
        }
        MessageDigest digest = Digests.named("MD5");
        try (InputStream in = new DigestInputStream(open(blob, Upload.BLOCK_SIZE, progress), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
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
        for (int i = 0; i < inside.size(); i++) {
            delete(inside.get(i).path(), progress);
            progress.advance((i + 1.0) / inside.size());
        }
        deleteFolderIfEmpty(folder, progress);
    }

    public void deleteFolderIfEmpty(BlobPath folder, Progress progress) {
        BlobPath mark = new BlobPath(folder.container(), folder.name().replaceFirst("/$", ""));
        if (find(mark, progress).filter(Blob::folder).isPresent()
                && everythingIn(folder, progress).isEmpty()) {
            delete(mark, progress);
        }
    }

    public static <T> Optional<T> unlessMissing(Supplier<T> request) {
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
        return metadata != null && "true".equalsIgnoreCase(metadata.get(FOLDER_MARK));
    }

    private static String hex(byte @Nullable [] bytes) {
        return bytes == null ? "" : HexFormat.of().formatHex(bytes);
    }
}
