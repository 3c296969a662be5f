package forager.core.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Splits a script into statements as Beeline does. */
public final class Script {
    public static final int MAX_BYTES = 10_000_000;

    /**
     * A statement without its terminator. Its comments are blanked, so its positions match the script's.
     *
     * @param offset where in the script it starts
     * @param end where in the script it ends, after its terminator
     */
    public record Statement(String sql, int offset, int end) {}

    private Script() {}

    /** A script or pack file's text. */
    public static String read(Path file) throws IOException {
        requireSmall(file, Files.size(file));
        return decode(file, Files.readAllBytes(file));
    }

    public static void requireSmall(Object name, long bytes) {
        if (bytes > MAX_BYTES) {
            throw new Failure(name + " is larger than " + Quantities.bytes(MAX_BYTES)
                    + ", the most that a script may be. To bring rows in, import them as a file.");
        }
    }

    public static String decode(Object name, byte[] bytes) {
        try {
            return UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(bytes))
                    .toString()
                    .replaceFirst("^\uFEFF", "")
                    .replaceAll("\r\n?", "\n");
        } catch (CharacterCodingException e) {
            throw new Failure(name + " is not UTF-8 text. Save it as UTF-8.", e);
        }
    }

    public static List<Statement> split(String script, SqlDialect dialect) {
        List<Statement> statements = new ArrayList<>();
        StringBuilder current = new StringBuilder();
        int start = 0;
        int at = 0;
        for (Token token : Token.scan(script, dialect)) {
            at += token.text().length();
            switch (token.kind()) {
                case CODE -> current.append(token.text().replace("\\;", ";"));
                case QUOTED, COMMAND -> current.append(token.text());
                case COMMENT ->
                    token.text().chars().forEach(character -> current.append(character == '\n' ? '\n' : ' '));
                case TERMINATOR -> {}
            }
            if (token.kind() == Token.Kind.TERMINATOR || token.kind() == Token.Kind.COMMAND || at == script.length()) {
                String text = current.toString();
                if (!text.isBlank()) {
                    statements.add(new Statement(
                            text.strip(),
                            start + text.length() - text.stripLeading().length(),
                            at));
                }
                current.setLength(0);
                start = at;
            }
        }
        return statements;
    }

    /**
     * The statement that a caret is in, or on the line where it ends; else the one that its line leads up to; else, below
     * them all, the last. On an empty line between two, there is none.
     */
    public static Optional<Statement> statementAt(String script, SqlDialect dialect, int caret) {
        List<Statement> statements = split(script, dialect);
        int lineStart = script.lastIndexOf('\n', caret - 1) + 1;
        Optional<Statement> before = statements.stream()
                .filter(statement -> statement.offset() <= caret)
                .reduce((earlier, later) -> earlier.end() == caret ? earlier : later);
        Optional<Statement> after = statements.stream()
                .filter(statement -> statement.offset() > caret)
                .findFirst();
        if (after.isEmpty()
                || before.filter(statement -> statement.end() > lineStart).isPresent()) {
            return before;
        }
        return after.filter(next -> before.isEmpty()
                || !script.substring(lineStart).lines().findFirst().orElse("").isBlank());
    }
}
