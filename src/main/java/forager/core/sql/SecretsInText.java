package forager.core.sql;

import forager.core.job.SecretValues;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds secrets in what is not SQL: addresses, connection strings, JSON and notes. */
final class SecretsInText {
    private static final String HIDDEN = Pattern.quote(SecretValues.HIDDEN);
    private static final String TOKEN = "(\\$\\{[\\w:.]++}|[\\w.~+/=:-]++)";

    /** Each has the secret as its first group, and means the same in code, in a string and in a comment. */
    private static final List<Pattern> SHAPES = Stream.of(
                    // user:password@host, where the password may have an @ of its own.
                    "://[^/\\s:'\"\\[]{0,200}+:(?!(?:\\d++|\\$\\{[\\w:]++})[/?;,])((?:" + HIDDEN
                            + ")?+(?:[^\\s'\"@]|''){0,200}+(?:@[^\\s'\"@/?]{0,200}+(?=@)){0,9}+)@",
                    "jdbc:oracle:\\w++:\\w++/([^\\s'\"@]{1,200}+)@",
                    "(?i)!connect[ \\t]++\\S++(?:(?<=\\(secret) not saved\\)\\S*+){0,9}+[ \\t]++(\\S.*+)",
                    "-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:\\s|\\\\n){0,99}+"
                            + "([\\w+/=\\\\]++(?:\\s++(?:--\\s)?[\\w+/=]{16,}+|\\s++[\\w+/=]++(?=\\s++(?:--\\s)?-----END)){0,500}+)",
                    // A signature or a password in an address, but not a pattern that looks for one.
                    "(?i)[?&;](?:sig|\\w{0,20}password|pwd)=(\\w[^&;'\"\\s(]*+)",
                    // An Authorization header, unless prose follows.
                    "(?i:authorization(?:\\\\?['\"]{0,2}+ ?:|']? ?[,=])[ \\\\'\"\\[]{0,9}+(?:bearer|basic|token|negotiate|sharedkey)) ++"
                            + "(?![a-z]++ [a-z])" + TOKEN,
                    // With no header before it, only what is neither a word nor a number.
                    "Bearer ++(?=\\$|[\\w.~+/=-]{20}|(?=[\\w.-]{0,20}[a-z])[\\w.-]{0,20}\\d)" + TOKEN,
                    // A JWT, and the keys of services that give theirs a prefix.
                    "(?<![\\w-])(eyJ[\\w-]{8,}+\\.eyJ[\\w-]{8,}+\\.[\\w-]*+"
                            + "|(?:gh[pousr]_|github_pat_|xox[abp]-|sk_live_|sk-proj-|AIza)[\\w-]{20,}+)")
            .map(Pattern::compile)
            .toList();

    private static final Pattern NAMED =
            Pattern.compile("(?<![\\w.-])([\\w.-]++)(\\\\?['\"]{0,2}+)[ \\t]*+(=(?!=)|:(?![:/])|(?<= )is )[ \\t]*+");
    private static final Pattern OPENING = Pattern.compile("\\\\['\"]|''(?=\\w)|['\"]|\\{(?!\\d*+})");
    private static final Pattern VALUE_END = Pattern.compile("[&;,?][\\w.-]{1,99}+=|['\"),;&]{0,9}+(?:\\s|$)");
    private static final Pattern LISTED_VALUE_END =
            Pattern.compile("[;&][\\w. -]{1,99}+=|['\";]{0,9}+(?:\\n|$)|; | \\w{1,99}+=");
    private static final Pattern LINE_END = Pattern.compile("[ \\t]{0,99}+(?:\\n|$)");
    private static final Pattern IN_ADDRESS = Pattern.compile("(?i)sig|(x-amz-|x-goog-)?signature|token");

    /** What comes before a column that is compared or updated, in SQL that is quoted or commented out. */
    private static final Pattern SQL_BEFORE =
            Pattern.compile("(?i)(?:\\b(where|on|when|having)|\\b(?:and|or|not|set)|[,(])\\s*+$");

    private static final Set<String> PROSE = SecretNames.words("""
            the a an see ask is are not never always in from to use used must should will can only same as stored kept set
            hashed encrypted masked removed required optional string varchar text int user user's todo null""");

    private final String text;
    private final FoundSecrets found;

    /** @param text the script, or a copy of the same length in which some marks are blanked */
    SecretsInText(String text, FoundSecrets found) {
        this.text = text;
        this.found = found;
    }

    void findShapes() {
        for (Pattern shape : SHAPES) {
            shape.matcher(text).results().forEach(secret -> found.add(secret.start(1), secret.end(1)));
        }
    }

    void findInString(int start, int end) {
        findNamed(start, end, false);
    }

    void findInComment(int start, int end) {
        findNamed(start, end, true);
    }

    private void findNamed(int start, int end, boolean comment) {
        if (end - start < "pw=x".length()) {
            return;
        }
        Matcher named = NAMED.matcher(text).region(start, end);
        while (named.find()) {
            int valueEnd = takeValue(named, start, end, comment);
            if (valueEnd > named.end()) {
                named.region(valueEnd, end);
            }
        }
    }

    /** Returns the end of the value if that is a secret. */
    private int takeValue(MatchResult named, int start, int end, boolean comment) {
        String name = SecretNames.withoutTable(named.group(1));
        Matcher opening = OPENING.matcher(text).region(named.end(), end);
        String quote = opening.lookingAt() ? opening.group() : "";
        int from = named.end() + quote.length();
        int judgedEnd = Math.min(end, from + SecretNames.JUDGED_LENGTH);
        String word = text.substring(
                from, quote.isEmpty() ? next(VALUE_END, from, judgedEnd) : closing(quote, from, judgedEnd));
        char before = named.start() == start ? ' ' : text.charAt(named.start() - 1);
        boolean inAddress = ("?&;".indexOf(before) >= 0
                        || (name.equals("sig") && (named.start() == start || before == '"' || before == '\'')))
                && IN_ADDRESS.matcher(name).matches();
        if (!inAddress && !SecretNames.textHoldsSecret(name, word)) {
            return -1;
        }
        boolean prose = quote.isEmpty() && PROSE.contains(word.toLowerCase(Locale.ROOT));
        boolean givesValue = switch (named.group(3)) {
            case "=" -> !isComparison(named, start, !quote.isEmpty() || word.contains("."));
            case ":" ->
                named.group(2).isEmpty()
                        ? !prose && (comment || name.contains("-") || name.equals("Authorization"))
                        : !quote.isEmpty() && !quote.equals("{");
            default -> comment && !prose && (!quote.isEmpty() || !word.matches("[a-z]*+\\W*+"));
        };
        if (!givesValue) {
            return -1;
        }
        int unknown =
                text.startsWith(SecretValues.HIDDEN, from) ? Math.min(end, from + SecretValues.HIDDEN.length()) : from;
        Pattern ending = named.group(3).equals(":") ? LINE_END : before == ';' ? LISTED_VALUE_END : VALUE_END;
        int to = quote.isEmpty() ? next(ending, unknown, end) : closing(quote, from, end);
        found.add(from, to);
        return to;
    }

    private boolean isComparison(MatchResult named, int start, boolean valueLooksLikeSql) {
        Matcher before = SQL_BEFORE.matcher(text).region(Math.max(start, named.start() - 20), named.start());
        return before.find()
                && (before.group(1) != null
                        || valueLooksLikeSql
                        || named.group().endsWith(" "));
    }

    private int next(Pattern pattern, int from, int end) {
        Matcher matcher = pattern.matcher(text).region(from, end);
        return matcher.find() ? matcher.start() : end;
    }

    private int closing(String opening, int from, int end) {
        String quote = opening.equals("{") ? "}" : opening;
        int at = from;
        while (at < end && text.charAt(at) != '\n' && !text.startsWith(quote, at)) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return Math.min(at, end);
    }
}
