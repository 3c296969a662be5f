package forager.script;

import forager.job.Failure;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Splits a script into statements as Beeline does. */
public final class Script {
    /** A statement without its comments and terminator, and the script's line on which it starts. */
    public record Statement(String sql, int line) {}

    private Script() {}

    /** A script or pack file's text. */
    public static String read(Path file) throws IOException {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
        } catch (CharacterCodingException e) {
            throw new Failure(file + " is not UTF-8 text. Save it as UTF-8.", e);
        }
    }

    public static List<Statement> split(String script, Dialect dialect) {
        List<Statement> statements = new ArrayList<>();
        StringBuilder current = new StringBuilder();
        int line = 1;
        for (Token token : Token.scan(script, dialect)) {
            switch (token.kind()) {
                case CODE -> current.append(token.text().replace("\\;", ";"));
                case QUOTED -> current.append(token.text());
                // Line breaks stay, so that the server's line numbers count from the statement's first line.
                case COMMENT -> current.append(' ').append("\n".repeat(lineBreaks(token.text())));
                case TERMINATOR -> {
                    add(statements, current.toString(), line);
                    line += lineBreaks(current);
                    current.setLength(0);
                }
            }
        }
        add(statements, current.toString(), line);
        return statements;
    }

    private static void add(List<Statement> statements, String text, int line) {
        if (!text.isBlank()) {
            String blanks =
                    text.substring(0, text.length() - text.stripLeading().length());
            statements.add(new Statement(text.strip(), line + lineBreaks(blanks)));
        }
    }

    private static int lineBreaks(CharSequence text) {
        return (int) text.chars().filter(character -> character == '\n').count();
    }
}
