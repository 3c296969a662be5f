package forager.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import forager.core.job.Failure;
import java.io.BufferedReader;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.util.zip.ZipException;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** A file's bytes as text, in the encoding that its byte order mark or the user names. None is guessed. */
record TextFile(DataFile file, ReadOptions options) {

    interface Reading<T> {
        T from(BufferedReader text) throws IOException;
    }

    <T> T read(Reading<T> reading) throws IOException {
        try (BOMInputStream bytes = open()) {
            return reading.from(new BufferedReader(
                    new InputStreamReader(bytes, charset(bytes).newDecoder()), 1 << 16));
        } catch (UncheckedIOException e) {
            throw explain(e.getCause());
        } catch (IOException e) {
            throw explain(e);
        }
    }

    /** About that many characters from the start. */
    String start(int length) throws IOException {
        char[] start = new char[length];
        String text = new String(start, 0, read(in -> IOUtils.read(in, start)));
        if (text.lines()
                .limit(2)
                .anyMatch(line -> line.chars().filter(c -> c == 0).count() * 4 > line.length())) {
            String example = options.has(ReadOption.ENCODING) ? "" : ", such as utf-16";
            throw new Failure("there are zero bytes, so it is not text, or is in another encoding" + example + ".")
                    .withOption("such as utf-16", "--encoding");
        }
        return text;
    }

    /** Whether DuckDB can read the file as it is. */
    boolean isPlainUtf8() throws IOException {
        try (BOMInputStream bytes = open()) {
            return !file.isPacked() && charset(bytes).equals(UTF_8);
        }
    }

    private BOMInputStream open() throws IOException {
        return BOMInputStream.builder()
                .setInputStream(file.open())
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
    }

    private Charset charset(BOMInputStream bytes) throws IOException {
        return bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : options.charset();
    }

    private Failure explain(@Nullable IOException e) throws IOException {
        if (e instanceof CharacterCodingException) {
            return badByte();
        }
        return e instanceof ZipException || e instanceof EOFException
                ? file.damaged(e)
                : Failure.from(requireNonNull(e));
    }

    /** A reader does not say where it failed, so the file is decoded again up to there. */
    private Failure badByte() throws IOException {
        try (BOMInputStream in = open();
                ReadableByteChannel channel = Channels.newChannel(in)) {
            CharsetDecoder decoder = charset(in).newDecoder();
            ByteBuffer bytes = ByteBuffer.allocate(1 << 16);
            CharBuffer text = CharBuffer.allocate(1 << 17);
            long line = 1;
            for (boolean end = false; !end; bytes.compact()) {
                end = channel.read(bytes) < 0;
                boolean bad = decoder.decode(bytes.flip(), text.clear(), end).isError();
                line += text.flip().chars().filter(c -> c == '\n').count();
                if (bad) {
                    break;
                }
            }
            String advice = in.hasBOM() || options.has(ReadOption.ENCODING)
                    ? "Fix that line."
                    : "If the file is in another encoding, such as latin-1, choose that one.";
            String message = "line %d has the byte 0x%02X, which is not %s text. %s"
                    .formatted(line, bytes.get(bytes.position()), decoder.charset(), advice);
            return new Failure(message).withOption("choose that one", "--encoding");
        }
    }
}
