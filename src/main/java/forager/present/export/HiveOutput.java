package forager.present.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.data.RowSink;
import forager.core.data.RowSource;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.store.Blob;
import forager.store.BlobPath;
import forager.store.BlobPreview;
import forager.store.ObjectStore;
import forager.store.Upload;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The rows in a directory that Hive wrote as text: fields separated by ^A, with \N for NULL, and no header. */
public final class HiveOutput implements RowSource {
    private final ObjectStore store;
    private final BlobPath directory;
    private final List<String> names;
    private final Progress progress;
    private int width = -1;

    /** @param names empty for c1, c2, … */
    public HiveOutput(ObjectStore store, BlobPath directory, List<String> names, Progress progress) {
        this.store = store;
        this.directory = directory;
        this.names = names;
        this.progress = progress;
    }

    @Override
    public void sendTo(RowSink sink) throws IOException {
        progress.step("Reading " + directory, 0.9);
        // As Hive does, this skips markers and staging folders.
        List<Blob> parts = store.filesAt(directory, progress).stream()
                .filter(blob ->
                        !blob.path().name().substring(directory.name().length()).matches("(?s)(.*/)?[_.].*"))
                .toList();
        long total = parts.stream().mapToLong(Blob::size).sum();
        long done = 0;
        for (Blob part : parts) {
            progress.part(part.path().name(), done, part.size(), total);
            try (BufferedReader lines = new BufferedReader(new InputStreamReader(
                    BlobPreview.unpacked(part, store.open(part, Upload.BLOCK_SIZE, progress)), UTF_8.newDecoder()))) {
                long number = 1;
                for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                    send(line, part, number++, sink);
                }
            } catch (CharacterCodingException e) {
                throw notText(part);
            }
            done += part.size();
        }
        if (width < 0) {
            throw new Failure(directory + " holds no rows.");
        }
    }

    private void send(String line, Blob part, long number, RowSink sink) throws IOException {
        if (number == 1 && BlobPreview.isBinary(line)) {
            throw notText(part);
        }
        String[] fields = line.split("\u0001", -1);
        if (width < 0) {
            width = names.isEmpty() ? fields.length : names.size();
            sink.start(IntStream.range(0, width)
                    .mapToObj(i -> new Column(names.isEmpty() ? "c" + (i + 1) : names.get(i), "string"))
                    .toList());
        }
        if (fields.length != width) {
            throw new Failure("Line " + number + " of " + part.path() + " has "
                    + Quantities.count(fields.length, "field") + " where " + width + " were expected. "
                    + (number == 1
                            ? "Check the column names."
                            : "A value may hold a line break, which Hive's text output cannot."));
        }
        sink.accept(Row.of(Arrays.stream(fields)
                .map(field -> field.equals("\\N") ? null : field)
                .toArray()));
    }

    private static Failure notText(Blob part) {
        return new Failure(part.path() + " is not Hive's text output. Query its table, and save the result instead.");
    }
}
