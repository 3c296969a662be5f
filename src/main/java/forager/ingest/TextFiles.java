package forager.ingest;

import forager.job.Failure;
import forager.job.Progress;
import forager.workspace.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.Writer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Locale;

/** What loads and imports do alike to get a text file through DuckDB's reader. */
public final class TextFiles {
    /** Options for read_csv. */
    public static final String LINE_LIMIT = "max_line_size = 16000000, buffer_size = 48000000";

    public static final String OTHER_ENCODING =
            "the text is in another encoding. Choose that one (--encoding utf-8, utf-16 or latin-1).";
    private static final String MIXED_LINE_ENDS = "state machine reached an invalid state";

    @FunctionalInterface
    public interface Reading<T> {
        T from(Path file) throws IOException;
    }

    private TextFiles() {}

    /** "Pickup Date/Time" becomes pickup_date_time. */
    public static String columnName(String header) {
        return Normalizer.normalize(header, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "_")
                .replaceAll("^_|_$", "");
    }

    /** The file itself, or a copy in the scratch folder. */
    public static Path inUtf8(Path file, ReadOptions.Encoding encoding, Scratch scratch, Progress progress)
            throws IOException {
        if (encoding == ReadOptions.Encoding.UTF_8) {
            return file;
        }
        try (InputStream in = Files.newInputStream(file)) {
            Path copy = scratch.file("utf-8.txt");
            copyAsUtf8(in, encoding, copy, Long.MAX_VALUE, progress);
            return copy;
        }
    }

    /** Returns false if it stopped, at about the limit of characters, before the end. */
    public static boolean copyAsUtf8(
            InputStream in, ReadOptions.Encoding encoding, Path copy, long limit, Progress progress)
            throws IOException {
        Reader text = new InputStreamReader(in, encoding.charset().newDecoder());
        try (Writer out = Files.newBufferedWriter(copy)) {
            char[] buffer = new char[1 << 16];
            long copied = 0;
            for (int read = text.read(buffer); read >= 0; read = text.read(buffer)) {
                progress.checkCancelled();
                out.write(buffer, 0, read);
                copied += read;
                if (copied > limit) {
                    return false;
                }
            }
            return true;
        } catch (CharacterCodingException e) {
            throw new Failure(OTHER_ENCODING, e);
        }
    }

    /** DuckDB takes mixed line ends only in a mode that also drops surplus fields without a word, so they are evened out. */
    public static <T> T read(Path file, Scratch scratch, Progress progress, Reading<T> reading) throws IOException {
        try {
            return reading.from(file);
        } catch (Failure e) {
            if (!e.getMessage().contains(MIXED_LINE_ENDS)) {
                throw e;
            }
        }
        return reading.from(evened(file, scratch, progress));
    }

    /** A copy whose records all end in LF. Line breaks inside quotes stay as they are. */
    static Path evened(Path file, Scratch scratch, Progress progress) throws IOException {
        Path evened = Files.createTempFile(scratch.folder(), "evened", ".csv");
        try (InputStream in = Files.newInputStream(file);
                OutputStream out = Files.newOutputStream(evened)) {
            byte[] buffer = new byte[1 << 16];
            boolean quoted = false;
            boolean afterReturn = false;
            for (int read = in.read(buffer); read >= 0; read = in.read(buffer)) {
                progress.checkCancelled();
                int kept = 0;
                for (int i = 0; i < read; i++) {
                    boolean secondHalf = afterReturn && buffer[i] == '\n';
                    quoted ^= buffer[i] == '"';
                    afterReturn = !quoted && buffer[i] == '\r';
                    if (!secondHalf) {
                        buffer[kept++] = afterReturn ? (byte) '\n' : buffer[i];
                    }
                }
                out.write(buffer, 0, kept);
            }
        }
        return evened;
    }

    /** DuckDB's message, to follow "In the file, ". */
    public static String inPlainWords(String message) {
        if (message.matches("(?s).*(magic bytes|too small to be a Parquet).*")) {
            return "there is no Parquet, or it is cut short.";
        }
        if (message.contains(MIXED_LINE_ENDS)) {
            return "a quote is out of place. Mend the file.";
        }
        if (message.matches("(?is)[^\n]*Error:.*(unicode|utf-16|utf-8 encoded|invalid utf-8).*")) {
            return OTHER_ENCODING;
        }
        return message.lines().findFirst().orElse("");
    }
}
