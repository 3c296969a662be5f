package forager.core.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.job.Progress;
import forager.core.job.StreamCopier;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Short, stable names for contents. */
public final class Digests {
    private Digests() {}

    public static MessageDigest named(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has " + algorithm, e);
        }
    }

    /** SHA-256, in hexadecimal. */
    public static String of(String text) {
        return HexFormat.of().formatHex(named("SHA-256").digest(text.getBytes(UTF_8)));
    }

    /** Changes when the file is written to, and takes no reading. */
    public static String version(Path file) throws IOException {
        return Files.size(file) + " " + Files.getLastModifiedTime(file);
    }

    /** Changes when any of the files is written to. */
    public static String version(List<Path> files) throws IOException {
        StringBuilder version = new StringBuilder();
        for (Path file : files) {
            version.append(version(file));
        }
        return version.toString();
    }

    /** Reads a whole file, and reports that as the current part of the job. */
    public static byte[] of(Path file, String algorithm, Progress progress) throws IOException {
        MessageDigest digest = named(algorithm);
        double size = Files.size(file);
        try (InputStream in = Files.newInputStream(file)) {
            StreamCopier.copy(
                    in, new DigestOutputStream(OutputStream.nullOutputStream(), digest), progress, done -> done / size);
        }
        return digest.digest();
    }
}
