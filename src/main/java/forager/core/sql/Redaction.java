package forager.core.sql;

import static java.util.stream.Collectors.joining;

import forager.core.job.SecretValues;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;

/** Takes the secrets out of SQL before it is stored or printed, and changes nothing else in it. */
public final class Redaction {
    public static final String REMOVED = SecretValues.HIDDEN;

    private static final Token LINE_BREAK = new Token(Token.Kind.CODE, "\n");

    private final String script;
    private final SqlDialect dialect;
    private final FoundSecrets found;

    private Redaction(String script, SqlDialect dialect) {
        this.script = script;
        this.dialect = dialect;
        this.found = new FoundSecrets(script);
        new SecretsInText(script, found).findShapes();
        read(script, 0);
        found.followVariables();
    }

    public static Redaction of(String script, SqlDialect dialect) {
        return new Redaction(script, dialect);
    }

    /** The script, with {@link #REMOVED} in place of each secret. */
    public String text() {
        return textWith(() -> REMOVED);
    }

    public String textWith(Supplier<String> replacement) {
        return SecretValues.replace(script, found.characters(), replacement);
    }

    /** So that they can be hidden in whatever quotes the script. */
    public void addSecretsTo(SecretValues secrets) {
        BitSet marked = found.characters();
        int end;
        for (int start = marked.nextSetBit(0); start >= 0; start = marked.nextSetBit(end)) {
            end = marked.nextClearBit(start);
            secrets.add(script.substring(start, end));
        }
    }

    /** Whether a variable's value is a secret: by its name, by where the script uses it, or by what it holds. */
    public boolean isSecret(String variable, String value) {
        String given = "SET hivevar:value=" + value;
        return isNamedOrUsedAsSecret(variable, value)
                || !of(given, dialect).text().equals(given);
    }

    /** Whether the whole value is one. */
    public boolean isNamedOrUsedAsSecret(String variable, String value) {
        return found.usesAsSecret(variable) || SecretNames.settingHoldsSecret(variable, value);
    }

    /** Whether a variable that has no value yet is meant for a secret. */
    public boolean isSecret(String variable) {
        return found.usesAsSecret(variable) || SecretNames.isSecret(variable);
    }

    public Map<String, String> withoutSecrets(Map<String, String> variables) {
        Map<String, String> kept = new TreeMap<>(variables);
        kept.entrySet().removeIf(variable -> isSecret(variable.getKey(), variable.getValue()));
        return kept;
    }

    private void read(String text, int depth) {
        List<Token> tokens = Token.scan(text, dialect);
        Optional<String> quotedSql = new SecretsInSql(text, dialect, depth, found).read(tokens);
        if (tokens.stream().anyMatch(Redaction::mayBeUnclosed)) {
            readByLine(tokens, depth);
        }
        quotedSql.ifPresent(sql -> read(sql, depth + 1));
    }

    /**
     * A quote that is missing, as while one is typed, turns the strings after it into code and the code into strings. So
     * each line is also read by itself, and a line with an odd quote once more without its first.
     */
    private void readByLine(List<Token> tokens, int depth) {
        String text = tokens.stream()
                .map(token -> token.isCommentOrHint() && token.text().contains("\n")
                        ? " ".repeat(token.text().length())
                        : token.text())
                .collect(joining());
        List<Token> asTyped = new ArrayList<>();
        List<Token> evened = new ArrayList<>();
        for (String line : text.split("\n", -1)) {
            List<Token> inLine = Token.scan(line, dialect);
            asTyped.addAll(inLine);
            if (!inLine.isEmpty() && mayBeUnclosed(inLine.get(inLine.size() - 1))) {
                int quote = line.indexOf(inLine.get(inLine.size() - 1).text().charAt(0));
                inLine = Token.scan(line.substring(0, quote) + " " + line.substring(quote + 1), dialect);
            }
            evened.addAll(inLine);
            asTyped.add(LINE_BREAK);
            evened.add(LINE_BREAK);
        }
        for (List<Token> reading : List.of(asTyped, evened)) {
            List<Token> whole = reading.subList(0, reading.size() - 1);
            new SecretsInSql(whole.stream().map(Token::text).collect(joining()), dialect, depth, found).read(whole);
        }
    }

    private static boolean mayBeUnclosed(Token token) {
        if (token.kind() != Token.Kind.QUOTED || token.isCommentOrHint()) {
            return false;
        }
        String text = token.text();
        return text.length() == 1 || text.contains("\n") || text.charAt(0) != text.charAt(text.length() - 1);
    }
}
