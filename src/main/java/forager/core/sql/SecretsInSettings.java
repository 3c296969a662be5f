package forager.core.sql;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds secrets in {@code SET name=value}. To Hive the value is plain text, whatever quotes and marks it has. */
final class SecretsInSettings {
    private static final int LONGEST_NAME = 300;
    private static final Set<String> MODIFIERS = SecretNames.words("variable global session local export #");
    private static final Pattern STATEMENT = Pattern.compile("(?i)[ \\t]{0,200}+(?:\\r?\\n|\\z|--|/\\*|[!#(]|(?:"
            + "select|from|with|values|insert|update|delete|merge|create|alter|drop|truncate|set|reset|use|show|desc|describe"
            + "|explain|analyze|add|load|dfs|source|msck|grant|revoke|attach|detach|pragma|install|copy|call|export|import"
            + "|begin|commit|rollback|summarize|pivot|unpivot|checkpoint|comment|list|quit|exit)\\b)");
    private static final Pattern EXPRESSION = Pattern.compile("\\w*+\\((?!secret not)|[eE]'");

    private enum Awaited {
        NOTHING,
        NAME,
        VALUE
    }

    private final String text;
    private final boolean oneLine;
    private final FoundSecrets found;
    private final SecretsInText inText;
    private final StringBuilder name = new StringBuilder();
    private Awaited awaited = Awaited.NAME;

    /** A name and its value may also have been pasted in place of a statement. */
    private boolean afterSet;

    private boolean afterTo;
    private boolean afterUpdate;
    private boolean updates;
    private int lastEnd;
    private int valueEnd;
    private boolean inSecretExpression;

    /** @param oneLine for SQL in a comment or a string, where what follows a value may be prose */
    SecretsInSettings(String text, boolean oneLine, FoundSecrets found) {
        this.text = text;
        this.oneLine = oneLine;
        this.found = found;
        this.inText = new SecretsInText(text, found);
    }

    /** Whether the last word is part of a secret setting's expression, whose strings are then secret. */
    boolean inSecretExpression() {
        return inSecretExpression;
    }

    void read(SqlWord word) {
        if (awaited == Awaited.VALUE) {
            awaited = Awaited.NOTHING;
            readValue(word);
        } else if (inSecretExpression && startsStatement(word)) {
            inSecretExpression = false;
        }
        if (word.is(";")) {
            afterUpdate = false;
            inSecretExpression = false;
            awaitName(false);
        } else if (word.is("set") && word.start() >= valueEnd && !(awaited == Awaited.NAME && adjoins(word))) {
            awaitName(true);
        } else if (awaited == Awaited.NAME) {
            readName(word);
        }
        afterUpdate |= word.is("update");
        lastEnd = word.outerEnd();
    }

    private void awaitName(boolean set) {
        awaited = Awaited.NAME;
        name.setLength(0);
        afterSet = set;
        updates = afterUpdate;
        afterUpdate = false;
    }

    private boolean adjoins(SqlWord word) {
        return !name.isEmpty() && word.outerStart() == lastEnd;
    }

    private void readName(SqlWord word) {
        if (word.is("=") || word.is(":=") || (word.is("to") && afterSet && !adjoins(word))) {
            afterTo = word.is("to");
            boolean column = updates && name.indexOf(":") < 0 && name.indexOf(".") == name.lastIndexOf(".");
            awaited = column || word.start() < valueEnd ? Awaited.NOTHING : Awaited.VALUE;
        } else if (name.isEmpty()
                || adjoins(word)
                || MODIFIERS.contains(name.toString().toLowerCase(Locale.ROOT))) {
            if (!adjoins(word)) {
                name.setLength(0);
            }
            name.append(text, word.start(), Math.min(text.length(), word.end()));
            if (word.is("(") || name.length() > LONGEST_NAME) {
                awaited = Awaited.NOTHING;
            }
        } else {
            awaited = Awaited.NOTHING;
            if (!afterSet && name.charAt(name.length() - 1) == ':' && word.start() >= valueEnd) {
                name.setLength(name.length() - 1);
                readValue(word);
            }
        }
    }

    private void readValue(SqlWord first) {
        String variable = afterSet ? name.toString() : SecretNames.withoutTable(name.toString());
        // What follows the = at once is the value, even if it looks like a comment.
        boolean atOnce = lastEnd < text.length() && !Character.isWhitespace(text.charAt(lastEnd));
        int start = atOnce ? lastEnd : first.outerStart();
        boolean quoted = first.isQuoted()
                && first.outerStart() == start
                && (first.outerEnd() >= text.length() || !Character.isLetterOrDigit(text.charAt(first.outerEnd())));
        if ((oneLine && (!afterSet || (afterTo && !quoted))) || (!atOnce && !quoted && startsStatement(first))) {
            return;
        }
        int from = quoted ? first.start() : start;
        int to = quoted ? endOfString(first) : endOfPlainValue(start);
        valueEnd = to;
        boolean expression = variable.matches("\\w+")
                && EXPRESSION.matcher(text).region(start, text.length()).lookingAt();
        String value = text.substring(from, to);
        boolean secret = afterSet
                ? SecretNames.settingHoldsSecret(variable, value)
                : SecretNames.textHoldsSecret(variable, value);
        if (secret && !oneLine && SecretNames.isPlaceholder(value)) {
            found.addAsItIs(from, to);
        }
        inSecretExpression = secret && (quoted || expression);
        if (secret && !inSecretExpression) {
            found.add(from, to);
        }
        if (afterSet && !expression) {
            found.noteAssignment(variable, from, to);
        }
        if (!quoted && !expression) {
            inText.findInString(from, to);
        }
    }

    private boolean startsStatement(SqlWord word) {
        int lineStart = word.outerStart();
        while (lineStart > lastEnd && text.charAt(lineStart - 1) != '\n') {
            lineStart--;
        }
        return lineStart > lastEnd && !word.is("(") && (oneLine || isStatementAt(lineStart));
    }

    private boolean isStatementAt(int at) {
        return STATEMENT.matcher(text).region(at, text.length()).lookingAt();
    }

    /** A quote that is not closed yet must not take the rest of the script with it. */
    int endOfString(SqlWord string) {
        for (int at = string.start(); at < string.end(); at++) {
            if (text.charAt(at) == '\n' && (oneLine || isStatementAt(at + 1))) {
                return withoutBlanks(string.start(), at);
            }
        }
        return oneLine ? withoutBlanks(string.start(), string.end()) : string.end();
    }

    private int endOfPlainValue(int start) {
        int at = start;
        while (at < text.length() && !endsPlainValue(at)) {
            at++;
        }
        return withoutBlanks(start, at);
    }

    /** A semicolon in the middle of a password or a connection string does not. */
    private boolean endsPlainValue(int at) {
        return switch (text.charAt(at)) {
            case ';' ->
                text.charAt(at - 1) != '\\' && (isStatementAt(at + 1) || Character.isWhitespace(text.charAt(at + 1)));
            case '\n' -> oneLine || isStatementAt(at + 1);
            case ' ' -> text.startsWith("--", at + 1);
            default -> false;
        };
    }

    private int withoutBlanks(int start, int end) {
        int last = end;
        while (last > start && Character.isWhitespace(text.charAt(last - 1))) {
            last--;
        }
        return last;
    }

    /** A value that looks like a comment may be all that follows its name. */
    void finish() {
        if (awaited == Awaited.VALUE) {
            readValue(new SqlWord(";", "", text.length()));
        }
    }
}
