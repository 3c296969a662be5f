package forager.core.sql;

import forager.core.job.SecretValues;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a script's tokens once, and finds the values that stand where SQL takes a secret. */
final class SecretsInSql {
    private static final int DEEPEST_QUOTATION = 3;

    /** Their second argument is a key. */
    private static final Set<String> KEYED_FUNCTIONS = SecretNames.words(
            "aes_encrypt aes_decrypt try_aes_decrypt add_parquet_key encrypt decrypt pgp_sym_encrypt pgp_sym_decrypt");

    private static final Set<String> PROPERTY_LISTS =
            SecretNames.words("tblproperties serdeproperties dbproperties dcproperties properties options");

    /** The strings that these take are names. */
    private static final Set<String> LOOKUPS = SecretNames.words("getenv getvariable current_setting");

    private static final Set<String> MATCHING = SecretNames.words("like ilike rlike regexp glob ~");
    private static final Set<String> DEFINING = SecretNames.words("create alter grant");
    private static final Set<String> STARTING = SecretNames.words("select insert update create alter drop attach");
    private static final Set<String> BEFORE_OPTION = Set.of("(", ",", "");
    private static final Set<String> ASSIGNING = SecretNames.words("= : := =>");
    private static final Set<String> OPENING = SecretNames.words("( [ {");
    private static final Set<String> CLOSING = SecretNames.words(") ] }");
    private static final Pattern QUOTED_SQL = Pattern.compile("(?i)\\s*+(create|alter|set|attach|pragma|select)\\s");
    private static final Pattern OPTION_VALUE =
            Pattern.compile("(?:" + Pattern.quote(SecretValues.HIDDEN) + ")?+(?:[^\\s,;()]*+(?!\\())?+");

    /**
     * A pair of brackets, or the statement itself.
     *
     * @param secret whether they stand where a secret does
     */
    private record Brackets(String function, int argument, boolean secret) {
        static final Brackets NONE = new Brackets("", 0, false);
    }

    private final String text;
    private final SqlDialect dialect;
    private final int depth;
    private final FoundSecrets found;
    private final SecretsInText inText;
    private final SecretsInSettings settings;
    private final Deque<Brackets> outer = new ArrayDeque<>();
    private Brackets brackets = Brackets.NONE;
    private SqlWord first = SqlWord.NONE;
    private SqlWord previous = SqlWord.NONE;
    private SqlWord beforePrevious = SqlWord.NONE;
    private boolean createsSecret;
    private boolean defines;
    private boolean attaches;
    private int commentEnd;
    private int bareValueEnd;

    /** The SQL in comments and strings, at its own positions, with all else blank. Null while there is none. */
    private char @Nullable [] quotedSql;

    /** @param depth how many comments or strings this text lies within */
    SecretsInSql(String text, SqlDialect dialect, int depth, FoundSecrets found) {
        this.text = text;
        this.dialect = dialect;
        this.depth = depth;
        this.found = found;
        this.inText = new SecretsInText(text, found);
        this.settings = new SecretsInSettings(text, depth > 0, found);
    }

    /** Returns the SQL that the text has in comments and strings, to be read in its turn. */
    Optional<String> read(List<Token> tokens) {
        int at = 0;
        for (Token token : tokens) {
            int end = at + token.text().length();
            if (token.isCommentOrHint()) {
                readComment(token.text(), at);
            } else {
                SqlWord.cut(token, at, this::read);
                if (token.kind() == Token.Kind.COMMAND || first.is("dfs") || first.is("add")) {
                    inText.findInString(at, end);
                }
            }
            at = end;
        }
        settings.finish();
        return quotedSql == null ? Optional.empty() : Optional.of(new String(quotedSql));
    }

    private void readComment(String comment, int at) {
        int start = at + (comment.startsWith("#") ? 1 : 2);
        int end = Math.max(start, at + comment.length() - (comment.endsWith("*/") ? 2 : 0));
        inText.findInComment(start, end);
        // Comments on lines that follow each other may be one statement.
        boolean continues =
                at - commentEnd < 100 && text.substring(commentEnd, at).matches("\\n[ \\t]*");
        noteQuotedSql((continues ? " " : ";") + text.substring(start, end), start - 1, "\n");
        commentEnd = at + comment.length();
    }

    private void noteQuotedSql(String sql, int start, String ending) {
        if (depth == DEEPEST_QUOTATION) {
            return;
        }
        if (quotedSql == null) {
            quotedSql = " ".repeat(text.length()).toCharArray();
        }
        (sql + ending).getChars(0, Math.min(sql.length() + 1, text.length() - start), quotedSql, start);
    }

    private void read(SqlWord word) {
        if (isStringPrefix(word)) {
            return;
        }
        settings.read(word);
        if (word.is(";")) {
            startStatement();
            return;
        }
        // The statement above may be unfinished.
        if (word.isIn(STARTING) && text.startsWith("\n", word.start() - 1)) {
            startStatement();
        }
        if (first.text().isEmpty()) {
            first = word;
        }
        if (word.isQuoted()) {
            readString(word);
        } else {
            readBareValue(word);
            follow(word);
        }
        beforePrevious = previous;
        previous = word;
    }

    /** As in E'…'. */
    private boolean isStringPrefix(SqlWord word) {
        return (word.is("e") || word.is("n") || word.is("x") || word.is("r")) && text.startsWith("'", word.end());
    }

    private void startStatement() {
        outer.clear();
        brackets = Brackets.NONE;
        first = SqlWord.NONE;
        previous = SqlWord.NONE;
        beforePrevious = SqlWord.NONE;
        createsSecret = false;
        defines = false;
        attaches = false;
    }

    private void follow(SqlWord word) {
        if (word.isIn(OPENING)) {
            String function = previous.text().substring(previous.text().lastIndexOf('.') + 1);
            boolean secret = word.is("(") && (isSecretHere() || opensSecretOption());
            outer.push(brackets);
            brackets = new Brackets(word.is("(") ? function : word.text(), 0, secret);
        } else if (word.isIn(CLOSING) && !outer.isEmpty()) {
            brackets = outer.pop();
        } else if (word.is(",")) {
            brackets = new Brackets(brackets.function(), brackets.argument() + 1, brackets.secret());
        } else if (word.is("from") || word.is("where")) {
            // A key that a subquery looks up is not in the script.
            brackets = Brackets.NONE;
        }
        createsSecret |= word.is("secret")
                && (previous.is("create")
                        || previous.is("replace")
                        || previous.is("persistent")
                        || previous.is("temporary"));
        defines |= word.isIn(DEFINING);
        attaches |= word.is("attach");
    }

    private boolean isSecretHere() {
        return brackets.secret()
                || (brackets.argument() == 1 && KEYED_FUNCTIONS.contains(brackets.function()))
                || (outer.isEmpty() && settings.inSecretExpression());
    }

    /** As in {@code SECRET ('…')} and {@code SECRET concat('…', '…')}. */
    private boolean opensSecretOption() {
        return createsSecret && outer.size() == 1 && (isSecretOption(previous) || isSecretOption(beforePrevious));
    }

    private static boolean isSecretOption(SqlWord name) {
        return name.text().equals("key") || SecretNames.isSecret(name.text());
    }

    private void readString(SqlWord string) {
        if (LOOKUPS.contains(brackets.function())) {
            if (brackets.secret()) {
                found.addVariable(string.text());
            }
            return;
        }
        // What is left of a line after the quote that closes a string of several lines.
        boolean leftover =
                !text.startsWith(string.quote(), string.end()) && string.text().matches("[\\s,;)]*+");
        boolean column = string.quote().equals("`")
                || (!dialect.has(SqlDialect.Trait.BACKSLASH_STRINGS)
                        && string.quote().equals("\""));
        if (!leftover && (isNamedValue(string) || (isSecretHere() && (!column || outer.isEmpty())))) {
            int end = settings.endOfString(string);
            found.add(string.start(), end);
            if (text.substring(end, string.end()).contains("\n")) {
                // It was not closed, and has run into the next statement.
                read(new SqlWord(";", "", string.end()));
            }
        }
        if (!previous.isIn(MATCHING) && !brackets.function().startsWith("regexp_")) {
            inText.findInString(string.start(), string.end());
        }
        if (string.text().contains("'") && QUOTED_SQL.matcher(string.text()).lookingAt()) {
            noteQuotedSql(";" + string.text().replace("''", " '").replace("\\'", " '"), string.start() - 1, ";");
        }
    }

    /** Whether the words before a string make a secret of it. */
    private boolean isNamedValue(SqlWord value) {
        if (followsIdentifiedBy()) {
            return true;
        }
        boolean assigned = previous.isIn(ASSIGNING);
        SqlWord name = assigned ? beforePrevious : previous;
        if (createsSecret && !outer.isEmpty()) {
            return previous.is(":") || isSecretOption(name);
        }
        if (attaches && !outer.isEmpty()) {
            // Here SECRET names one that was created before.
            return !name.is("secret") && isSecretOption(name);
        }
        String written = text.substring(name.start(), name.end());
        boolean setting;
        if (PROPERTY_LISTS.contains(brackets.function()) || (assigned && first.is("pragma"))) {
            setting = true;
        } else if (previous.is("=")) {
            // Anywhere else this compares or updates a column.
            setting =
                    name.quote().equals("'") || (name.isQuoted() && name.text().contains("."));
        } else if (assigned) {
            return (!previous.is(":") || brackets.function().equals("{"))
                    && SecretNames.textHoldsSecret(written, value.text());
        } else {
            setting = !name.isQuoted()
                    && value.quote().equals("'")
                    && (name.end() < value.outerStart() || (depth == 0 && defines))
                    && (defines || ((depth == 0 || !outer.isEmpty()) && beforePrevious.isIn(BEFORE_OPTION)));
        }
        return setting && SecretNames.settingHoldsSecret(written, value.text());
    }

    private boolean followsIdentifiedBy() {
        return defines
                && (previous.is("by")
                        ? beforePrevious.is("identified")
                        : previous.is("password") && beforePrevious.is("by"));
    }

    /** A value without quotes, where one may stand. */
    private void readBareValue(SqlWord word) {
        boolean option = createsSecret
                && outer.size() == 1
                && beforePrevious.isIn(BEFORE_OPTION)
                && isSecretOption(previous)
                && text.charAt(word.start() - 1) != '\n';
        if (word.start() >= bareValueEnd && (option || (depth == 0 && followsIdentifiedBy() && !word.is("password")))) {
            Matcher value = OPTION_VALUE.matcher(text).region(word.start(), text.length());
            if (value.lookingAt()) {
                bareValueEnd = value.end();
                found.add(word.start(), value.end());
            }
        }
    }
}
