package forager.store.s3;

import static forager.store.s3.RetryingS3Client.hasStatus;
import static forager.store.s3.RetryingS3Client.ifAllowed;
import static forager.store.s3.RetryingS3Client.unlessMissing;

import forager.core.home.Digests;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.store.Blob;
import forager.store.TransferMeter;
import forager.store.TransferPool;
import forager.store.UploadSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.Part;

/**
 * One file, sent in parts and completed at the end. A part's ETag is its MD5. So the service's own list of an unfinished upload's
 * parts says what is left to send, with no local state.
 */
record PartUpload(S3Store store, UploadSource source, Optional<Blob> replacing, Progress progress) {
    private static final int MAX_PARTS = 10_000;

    /** S3 refuses a smaller part, unless it is the last. */
    private static final int MIN_PART_SIZE = 5 << 20;

    /** @param etags of the parts that have arrived, by their numbers from 1 */
    private record Unfinished(String id, Map<Integer, String> etags) {}

    /** A write that takes effect only over what was seen there. */
    private interface Conditional {
        Object send(S3Client s3, @Nullable String ifMatch, @Nullable String ifNoneMatch);
    }

    void send(int preferredSize, TransferPool pool, TransferMeter meter) throws IOException {
        int partSize = source.pieceSize(Math.max(preferredSize, MIN_PART_SIZE), MAX_PARTS);
        if (source.size() > partSize) {
            sendParts(partSize, pool, meter);
            return;
        }
        pool.reserve((int) source.size());
        byte[] bytes = source.read(0, partSize);
        source.checkUnchanged();
        pool.start(bytes.length, () -> {
            byte[] md5 = md5(bytes);
            publish(
                    ETags.ofWhole(md5),
                    (s3, ifMatch, ifNoneMatch) -> s3.putObject(
                            put -> put.bucket(bucket())
                                    .key(key())
                                    .contentMD5(base64(md5))
                                    .ifMatch(ifMatch)
                                    .ifNoneMatch(ifNoneMatch),
                            body(bytes)));
            meter.moved(bytes.length);
        });
    }

    private void sendParts(int partSize, TransferPool pool, TransferMeter meter) throws IOException {
        Unfinished upload = resumeOrBegin(partSize);
        CompletedPart[] parts = new CompletedPart[source.pieces(partSize)];
        byte[][] md5s = new byte[parts.length][];
        for (int i = 0; i < parts.length; i++) {
            int index = i;
            pool.reserve(source.lengthOf(index, partSize));
            byte[] bytes = source.read(index, partSize);
            pool.start(bytes.length, () -> {
                md5s[index] = md5(bytes);
                String etag = upload.etags().getOrDefault(index + 1, "");
                if (isOf(etag, md5s[index])) {
                    meter.skipped(bytes.length);
                } else {
                    etag = store.send(
                                    "send part " + (index + 1) + " of",
                                    source.target(),
                                    progress,
                                    s3 -> s3.uploadPart(
                                            part -> part.bucket(bucket())
                                                    .key(key())
                                                    .uploadId(upload.id())
                                                    .partNumber(index + 1)
                                                    .contentMD5(base64(md5s[index])),
                                            body(bytes)))
                            .eTag();
                    meter.moved(bytes.length);
                }
                parts[index] =
                        CompletedPart.builder().partNumber(index + 1).eTag(etag).build();
            });
        }
        pool.awaitAll();
        source.checkUnchanged();
        publish(
                ETags.ofParts(List.of(md5s)),
                (s3, ifMatch, ifNoneMatch) -> s3.completeMultipartUpload(complete -> complete.bucket(bucket())
                        .key(key())
                        .uploadId(upload.id())
                        .multipartUpload(all -> all.parts(parts))
                        .ifMatch(ifMatch)
                        .ifNoneMatch(ifNoneMatch)));
    }

    /** An unfinished upload of this name may be someone else's, so it is taken over only if one of its parts is this file's. */
    private Unfinished resumeOrBegin(int partSize) throws IOException {
        List<MultipartUpload> earlier = store.send(
                        "list the unfinished uploads of",
                        source.target(),
                        progress,
                        s3 -> ifAllowed(() -> s3.listMultipartUploads(
                                        list -> list.bucket(bucket()).prefix(key()))
                                .uploads()))
                .orElse(List.of());
        for (MultipartUpload candidate : earlier) {
            Map<Integer, String> etags = candidate.key().equals(key()) ? partsOf(candidate) : Map.of();
            for (Map.Entry<Integer, String> part : etags.entrySet()) {
                if (part.getKey() <= source.pieces(partSize)
                        && isOf(part.getValue(), md5(source.read(part.getKey() - 1, partSize)))) {
                    return new Unfinished(candidate.uploadId(), etags);
                }
            }
        }
        String id = store.send(
                        "begin to upload",
                        source.target(),
                        progress,
                        s3 -> s3.createMultipartUpload(
                                begin -> begin.bucket(bucket()).key(key())))
                .uploadId();
        return new Unfinished(id, Map.of());
    }

    private Map<Integer, String> partsOf(MultipartUpload upload) {
        Function<S3Client, Map<Integer, String>> listing =
                s3 -> s3
                        .listPartsPaginator(
                                list -> list.bucket(bucket()).key(key()).uploadId(upload.uploadId()))
                        .parts()
                        .stream()
                        .collect(Collectors.toMap(Part::partNumber, Part::eTag, (older, newer) -> newer));
        return store.send(
                        "list the parts of",
                        source.target(),
                        progress,
                        s3 -> ifAllowed(() -> unlessMissing(() -> listing.apply(s3))))
                .flatMap(parts -> parts)
                .orElse(Map.of());
    }

    /** Some services ignore a write's conditions and others refuse them, so it looks first too. */
    private void publish(String digest, Conditional write) {
        if (!store.find(source.target(), progress).map(Blob::etag).equals(replacing.map(Blob::etag))) {
            requireOurs(digest, source.overtaken(null));
            return;
        }
        try {
            try {
                store.send(
                        "write",
                        source.target(),
                        progress,
                        s3 -> write.send(s3, replacing.map(Blob::etag).orElse(null), replacing.isEmpty() ? "*" : null));
            } catch (Failure e) {
                if (!RetryingS3Client.isNotImplemented(e)) {
                    throw e;
                }
                store.send("write", source.target(), progress, s3 -> write.send(s3, null, null));
            }
        } catch (Failure e) {
            // The other writer may be an earlier try of this request, whose answer was lost.
            requireOurs(digest, hasStatus(e, 409) || hasStatus(e, 412) ? source.overtaken(e) : e);
        }
        progress.log("Uploaded " + source.target());
    }

    private void requireOurs(String digest, Failure otherwise) {
        if (!store.find(source.target(), progress)
                .flatMap(blob -> ETags.digest(blob.etag()))
                .equals(Optional.of(digest))) {
            throw otherwise;
        }
    }

    private static boolean isOf(String etag, byte[] md5) {
        return ETags.digest(etag).equals(Optional.of(ETags.ofWhole(md5)));
    }

    /** The SDK's own body of bytes would copy them. */
    private static RequestBody body(byte[] bytes) {
        return RequestBody.fromContentProvider(
                () -> new ByteArrayInputStream(bytes), bytes.length, "application/octet-stream");
    }

    private static byte[] md5(byte[] bytes) {
        return Digests.named("MD5").digest(bytes);
    }

    private static String base64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    private String bucket() {
        return source.target().container();
    }

    private String key() {
        return source.target().name();
    }
}
