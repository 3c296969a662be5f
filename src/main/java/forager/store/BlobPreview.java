package forager.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.job.Progress;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** A blob's first lines, read without downloading the rest. */
public record BlobPreview(List<String> lines, boolean cutOff, boolean binary) {
    private static final int BYTES = 64 << 10;
    private static final int LINES = 100;

    public static BlobPreview of(ObjectStore store, Blob blob, Progress progress) throws IOException {
        byte[] start;
        try (InputStream in = unpacked(blob, store.open(blob, BYTES, progress))) {
            start = in.readNBytes(BYTES);
            boolean more = start.length == BYTES;
            String text = new String(start, UTF_8);
            if (isBinary(text)) {
                return new BlobPreview(List.of(), more, true);
            }
            List<String> lines = text.lines().toList();
            // The last line may have been cut in two.
            int whole = more && lines.size() > 1 ? lines.size() - 1 : lines.size();
            return new BlobPreview(lines.subList(0, Math.min(whole, LINES)), more || whole > LINES, false);
        }
    }

    /** Undoes the compressions that Hive's text output has by its extension. */
    public static InputStream unpacked(Blob blob, InputStream in) throws IOException {
        String name = blob.path().name().toLowerCase(Locale.ROOT);
        return name.endsWith(".gz")
                ? new GZIPInputStream(in)
                : name.endsWith(".deflate") ? new InflaterInputStream(in) : in;
    }

    public static boolean isBinary(String start) {
        return start.indexOf('\0') >= 0;
    }
}
