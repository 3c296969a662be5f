package forager.store.s3;

import static forager.store.s3.RetryingS3Client.ifAllowed;
import static forager.store.s3.RetryingS3Client.unlessMissing;
import static java.util.Objects.requireNonNullElse;

import forager.core.home.Digests;
import forager.core.home.Secret;
import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.store.Account;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.FilePair;
import forager.store.ObjectStore;
import forager.store.S3Accounts;
import forager.store.StorageEntry;
import forager.store.TransferMeter;
import forager.store.TransferPool;
import forager.store.Upload;
import forager.store.UploadSource;
import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.Bucket;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;
import software.amazon.awssdk.services.s3.model.ServerSideEncryption;

/** The buckets and objects that one set of keys reaches. */
public final class S3Store implements ObjectStore {
    private final Account account;
    private final RetryingS3Client requests;

    /** The one bucket that may be written without being the account's own; empty if any may. */
    private final Optional<String> chosenBucket;

    public S3Store(StorageEntry entry, Secret secret) {
        this(
                entry.account(),
                secret,
                Optional.of(entry.container())
                        .filter(bucket ->
                                entry.account().endpoint().matches(".*\\.(amazonaws\\.com(\\.cn)?|googleapis\\.com)")));
    }

    S3Store(Account account, Secret secret, Optional<String> chosenBucket) {
        this.account = account;
        this.chosenBucket = chosenBucket;
        this.requests = new RetryingS3Client(account, secret);
    }

    <T> T send(String verb, BlobPath path, Progress progress, Function<S3Client, T> request) {
        return requests.send(verb + " " + path, progress, request);
    }

    @Override
    public Optional<List<String>> containers(Progress progress) {
        return requests.send(
                "list the buckets",
                progress,
                s3 -> ifAllowed(() ->
                        s3.listBuckets().buckets().stream().map(Bucket::name).toList()));
    }

    @Override
    public boolean hasContainer(BlobPath root, Progress progress) {
        return send(
                        "list",
                        root,
                        progress,
                        s3 -> unlessMissing(() -> s3.listObjectsV2(list -> list.bucket(root.container())
                                .prefix(root.asFolder())
                                .maxKeys(1))))
                .isPresent();
    }

    @Override
    public void createContainerIfMissing(String bucket, Progress progress) {
        // With AWS and Google all the world shares the buckets' names, so a slip could name a stranger's.
        if (chosenBucket.isPresent()
                && !chosenBucket.get().equals(bucket)
                && !containers(progress).orElse(List.of()).contains(bucket)) {
            throw new BadRequest(bucket + " is not the storage entry's bucket, which is " + chosenBucket.get()
                    + ", and not one of your own. Start the path with " + chosenBucket.get()
                    + "/, or add a storage entry for " + bucket + ".");
        }
        // AWS wants every region named but its first.
        boolean named = account.endpoint().equals(S3Accounts.awsEndpoint(account.region()))
                && !account.region().equals("us-east-1");
        requests.send(
                "create the bucket " + bucket,
                progress,
                s3 -> ifAllowed(() -> unlessMissing(() -> s3.headBucket(head -> head.bucket(bucket)))
                                .isPresent()
                        || s3.createBucket(create -> {
                                    create.bucket(bucket);
                                    if (named) {
                                        create.createBucketConfiguration(
                                                place -> place.locationConstraint(account.region()));
                                    }
                                })
                                .sdkHttpResponse()
                                .isSuccessful()));
    }

    @Override
    public Page list(BlobPath folder, Optional<String> from, int pageSize, Progress progress) {
        ListObjectsV2Response page = send(
                "list",
                folder,
                progress,
                s3 -> s3.listObjectsV2(list -> list.bucket(folder.container())
                        .prefix(folder.asFolder())
                        .delimiter("/")
                        .maxKeys(pageSize)
                        .continuationToken(from.orElse(null))));
        Stream<Blob> folders = page.commonPrefixes().stream()
                .map(inner ->
                        new Blob(new BlobPath(folder.container(), inner.prefix()), 0, Instant.EPOCH, "", "", true));
        Stream<Blob> files = page.contents().stream()
                .map(item -> blob(folder.container(), item))
                .filter(blob -> !blob.folder());
        return new Page(Stream.concat(folders, files).toList(), Optional.ofNullable(page.nextContinuationToken()));
    }

    @Override
    public List<Blob> listRecursively(BlobPath folder, Progress progress) {
        return send(
                        "list",
                        folder,
                        progress,
                        s3 -> unlessMissing(() -> s3
                                .listObjectsV2Paginator(
                                        list -> list.bucket(folder.container()).prefix(folder.asFolder()))
                                .contents()
                                .stream()
                                .map(item -> blob(folder.container(), item))
                                .toList()))
                .orElse(List.of());
    }

    private static Blob blob(String bucket, S3Object item) {
        return blob(new BlobPath(bucket, item.key()), item.size(), item.lastModified(), item.eTag());
    }

    /** Hadoop marks a directory with an empty object whose name ends in a slash, and EMR with one that ends in _$folder$. */
    private static Blob blob(BlobPath path, long size, Instant modified, @Nullable String etag) {
        boolean folder = size == 0 && (path.name().endsWith("/") || path.name().endsWith("_$folder$"));
        return new Blob(path, size, modified, requireNonNullElse(etag, ""), "", folder);
    }

    @Override
    public Optional<Blob> find(BlobPath path, Progress progress) {
        return head(path, null, progress)
                .map(found -> blob(path, found.contentLength(), found.lastModified(), found.eTag()));
    }

    private Optional<HeadObjectResponse> head(BlobPath path, @Nullable Integer part, Progress progress) {
        return send(
                "look at",
                path,
                progress,
                s3 -> unlessMissing(() -> s3.headObject(
                        head -> head.bucket(path.container()).key(path.name()).partNumber(part))));
    }

    @Override
    public Checksum compare(Blob blob, Path file, Progress progress) throws IOException {
        String digest = ETags.digest(blob.etag()).orElse("");
        if (digest.isEmpty()) {
            return Checksum.NONE;
        }
        if (digest.equals(
                digest.contains("-")
                        ? ETags.ofFile(file, partSize(blob, progress), progress)
                        : ETags.ofWhole(Digests.of(file, "MD5", progress)))) {
            return Checksum.MATCHES;
        }
        // With keys of the customer's, and for some of Google's objects, an ETag looks like a digest and is none.
        boolean opaque = account.endpoint().equals(S3Accounts.GOOGLE_ENDPOINT)
                || head(blob.path(), null, progress)
                        .filter(found -> found.sseCustomerAlgorithm() != null
                                || (found.serverSideEncryption() != null
                                        && found.serverSideEncryption() != ServerSideEncryption.AES256))
                        .isPresent();
        if (opaque) {
            return Checksum.NONE;
        }
        // Another tool's parts may have had any sizes, so only the bytes themselves can tell.
        boolean same = digest.contains("-")
                && md5OfBytes(blob, progress).equals(ETags.ofWhole(Digests.of(file, "MD5", progress)));
        return same ? Checksum.MATCHES : Checksum.DIFFERS;
    }

    /** That of its first part; or Forager's own, where the service does not say. */
    private long partSize(Blob blob, Progress progress) {
        try {
            return head(blob.path(), 1, progress)
                    .filter(part -> part.partsCount() != null && part.contentLength() > 0)
                    .map(HeadObjectResponse::contentLength)
                    .orElse((long) Upload.BLOCK_SIZE);
        } catch (Failure unsupported) {
            return Upload.BLOCK_SIZE;
        }
    }

    @Override
    public byte[] read(Blob blob, long offset, int length, Progress progress) {
        if (length == 0) {
            return new byte[0];
        }
        BlobPath path = blob.path();
        try {
            return send("read", path, progress, s3 -> {
                byte[] bytes = s3.getObjectAsBytes(get -> get.bucket(path.container())
                                .key(path.name())
                                .range("bytes=" + offset + "-" + (offset + length - 1))
                                .ifMatch(blob.etag()))
                        .asByteArrayUnsafe();
                if (bytes.length != length) {
                    throw new UncheckedIOException(new EOFException("the answer ended early"));
                }
                return bytes;
            });
        } catch (Failure e) {
            throw RetryingS3Client.hasStatus(e, 412) ? blob.changedWhileRead(e) : e;
        }
    }

    @Override
    public void write(BlobPath path, String text, Progress progress) {
        send(
                "write",
                path,
                progress,
                s3 -> s3.putObject(put -> put.bucket(path.container()).key(path.name()), RequestBody.fromString(text)));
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
        new PartUpload(this, UploadSource.of(pair), replacing, progress).send(blockSize, pool, meter);
    }

    @Override
    public void delete(BlobPath path, Progress progress) {
        send(
                "delete",
                path,
                progress,
                s3 -> s3.deleteObject(delete -> delete.bucket(path.container()).key(path.name())));
    }
}
