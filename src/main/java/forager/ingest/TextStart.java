package forager.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.job.Progress;
import forager.workspace.Scratch;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The start of a text file, and how its lines end. Left to itself, DuckDB takes the first line break for the file's, even
 * one inside quotes, and may then skip every row.
 *
 * @param file the file, or if its first lines end in different ways, a copy in which they do not
 * @param lineEnd as read_csv's new_line takes it
 */
public record TextStart(Path file, String text, String lineEnd) {
    private static final int BYTES = 1 << 16;
    private static final Pattern LINE_END = Pattern.compile("\r\n?|\n");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+(\"|\\z)");

    public static TextStart of(Path file, Scratch scratch, Progress progress) throws IOException {
        byte[] bytes;
        try (InputStream in = Files.newInputStream(file)) {
            bytes = in.readNBytes(BYTES);
        }
        String text = new String(bytes, UTF_8);
        // The last line may have been cut anywhere.
        text = bytes.length < BYTES
                ? text
                : text.substring(0, Math.max(text.lastIndexOf('\n') + 1, text.length() / 2))
                        .replaceFirst("\r\\z", "");
        List<String> ends = LINE_END.matcher(QUOTED.matcher(text).replaceAll("x"))
                .results()
                .map(MatchResult::group)
                .distinct()
                .toList();
        return new TextStart(
                ends.size() > 1 ? TextFiles.evened(file, scratch, progress) : file,
                text,
                ends.size() == 1 ? ends.get(0).replace("\r", "\\r").replace("\n", "\\n") : "\\n");
    }

    /** One for each record. A line break inside quotes becomes a space. */
    List<String> lines() {
        return QUOTED.matcher(text)
                .replaceAll(quoted -> Matcher.quoteReplacement(quoted.group().replaceAll("[\r\n]", " ")))
                .lines()
                .toList();
    }

    /** With nothing left that could hide a separator or mislead a sniffer. */
    public String withoutQuoted() {
        return QUOTED.matcher(text).replaceAll("x").replaceAll("\r\n?", "\n") + "\n";
    }
}
