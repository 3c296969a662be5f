package forager.store.s3;

import forager.core.home.Digests;
import forager.core.job.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * S3 keeps no MD5 of an object, but its ETag is usually a digest: the MD5 of what was sent in one request, or for parts, the MD5
 * of their MD5s and then their number.
 */
final class ETags {
    private static final Pattern DIGEST = Pattern.compile("\"?([0-9a-f]{32}(?:-(\\d{1,5}))?)\"?");

    private ETags() {}

    /** Without its quotes; empty if it has another form. */
    static Optional<String> digest(String etag) {
        Matcher digest = DIGEST.matcher(etag);
        return digest.matches() ? Optional.of(digest.group(1)) : Optional.empty();
    }

    static String ofWhole(byte[] md5) {
        return HexFormat.of().formatHex(md5);
    }

    static String ofParts(List<byte[]> md5s) {
        MessageDigest all = Digests.named("MD5");
        md5s.forEach(all::update);
        return ofWhole(all.digest()) + "-" + md5s.size();
    }

    static String ofFile(Path file, long partSize, Progress progress) throws IOException {
        List<byte[]> md5s = new ArrayList<>();
        byte[] buffer = new byte[1 << 16];
        try (InputStream in = Files.newInputStream(file)) {
            for (long left = Files.size(file); left > 0; left -= partSize) {
                MessageDigest part = Digests.named("MD5");
                for (long rest = Math.min(left, partSize); rest > 0; rest -= buffer.length) {
                    progress.checkCancelled();
                    part.update(buffer, 0, in.readNBytes(buffer, 0, (int) Math.min(rest, buffer.length)));
                }
                md5s.add(part.digest());
            }
        }
        return ofParts(md5s);
    }
}
