package forager.core.sql;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from the name of a setting, variable, option or property whether its value is a secret. */
final class SecretNames {
    private enum Verdict {
        SECRET,
        /** Such as {@code account_key}, which is also a warehouse's name for an id. */
        UNLESS_AN_ID,
        /** Such as {@code pass}, which is also a word of prose and of data. */
        IF_LETTERS_AND_DIGITS,
        /** Such as {@code key}, which is more often a column than a credential. */
        IF_RANDOM,
        ORDINARY
    }

    /** A value is judged by this many of its first characters. */
    static final int JUDGED_LENGTH = 100;

    private static final int LONGEST_NAME = 300;
    private static final Pattern HINT =
            Pattern.compile("(?i)pass|pw|secret|cred|key|token|jwt|auth|sas|sig|cookie|conn|jaas");
    private static final Pattern WORD_EDGE = Pattern.compile("[^A-Za-z]++|(?<=[a-z])(?=[A-Z])");
    private static final Pattern AZURE_KEY =
            Pattern.compile("(?i)account\\.key(\\.|$)|\\.sas\\.(?!token\\.(provider|renew)|expiry\\.)");
    private static final Pattern PLAIN = Pattern.compile("(?i)(\\w++:)?(token|pass|password|secret)");

    /** In a setting, these count in any part of the name. */
    private static final Pattern IN_SETTING = Pattern.compile(
            "password|passwd|secret(?!ar)|jwt|token(?!s\\b|i[sz])|(?<!security )authorization|\\bpass$");

    private static final Pattern ALWAYS = Pattern.compile(".*(password|passwd|passphrase|passcode|secret|pwd)"
            + "|credentials?|jwt|(api|access|secret|private)key|(access|auth|api|session|sas)token");
    private static final Pattern HEADERS_AND_STRINGS = Pattern.compile(".*(http cookie.*|conn(ection)? ?str(ing)?)");

    /** After one of the words above, these make it a fact about the secret. */
    private static final Set<String> ABOUT = words("""
            hash hashed digest file path dir provider type class name length len size count column col field table
            date day days at since after before age time expiry enabled required policy url uri endpoint limit lifetime
            reset resets changed attempts pattern regex flag mode version scope status strength""");

    private static final Set<String> COUNTING = words("min max num has is hashed");
    private static final Set<String> SUFFIXES = words("value string str text b base hex prod dev test old new db");

    private static final Set<String> KINDS_OF_KEY = words("""
            api access secret private storage encryption encrypt decryption master shared signing license subscription
            auth app aes crypto ssh ssl sas azure aws s blob adls gcs cosmos db documentdb footer hmac""");

    /** What keys are in data. */
    private static final Set<String> KEYS_IN_DATA = words("""
            primary foreign sort partition row bucket join skewjoin mapjoin group groupby order unique cluster
            distribution shard surrogate natural business map mapping lookup cache record message date public""");

    /** What tokens and passes are in data. */
    private static final Set<String> IN_DATA = words("""
            first second third last next previous prev start end stop search word page split pad null single multi
            boarding season day""");

    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?i)|true|false|null|none|yes|no|[%*?_.]++|%s|\\{\\d*+}|<[\\w -]*+>|\\$\\d");
    private static final Pattern COLUMN = Pattern.compile("(?i)\\w++\\.(key|token)");
    private static final Pattern ID = Pattern.compile("(?i)-?[\\d.,]{1,19}+|[a-z_.]+_(id|key)");
    private static final Pattern LETTERS_AND_DIGITS = Pattern.compile("(?=.*[A-Za-z])(?=.*\\d)\\S{6,}+");
    private static final Pattern RANDOM = Pattern.compile("(?=.*[a-z])(?=.*[A-Z])(?=.*\\d)[A-Za-z0-9+/=_.-]{20,}+"
            + "|(?=.*[A-Za-z])(?=.*\\d)(\\p{XDigit}{16,}+|\\p{Alnum}{20,}+)|\\p{Alnum}{32,}+");

    private SecretNames() {}

    static Set<String> words(String list) {
        return Set.of(list.split("\\s+", -1));
    }

    /** Whether a setting, variable or option is meant for a secret. */
    static boolean isSecret(String name) {
        return classify(name, true).compareTo(Verdict.UNLESS_AN_ID) <= 0;
    }

    /** Under such a name, a setting's value is a secret even if it looks like a placeholder. */
    static boolean isPlainlySecret(String name) {
        return PLAIN.matcher(name).matches();
    }

    /** For a setting, variable, property or option. */
    static boolean settingHoldsSecret(String name, String value) {
        return (isPlainlySecret(name) && !value.isBlank()) || holds(classify(name, true), value);
    }

    /** For a name in a comment, a string or a struct, where it may be prose or data. */
    static boolean textHoldsSecret(String name, String value) {
        return holds(classify(name, false), value);
    }

    private static boolean holds(Verdict verdict, String value) {
        String start = value.substring(0, Math.min(JUDGED_LENGTH, value.length()));
        return switch (verdict) {
            case SECRET -> !isPlaceholder(start);
            case UNLESS_AN_ID -> !isPlaceholder(start) && !ID.matcher(start).matches();
            case IF_LETTERS_AND_DIGITS ->
                LETTERS_AND_DIGITS.matcher(start).matches()
                        || RANDOM.matcher(start).matches();
            case IF_RANDOM -> RANDOM.matcher(start).matches();
            case ORDINARY -> false;
        };
    }

    /** Outside a setting or a property, {@code t.key} is a table's column. */
    static String withoutTable(String name) {
        return name.length() <= LONGEST_NAME && COLUMN.matcher(name).matches()
                ? name.substring(name.indexOf('.') + 1)
                : name;
    }

    static boolean isPlaceholder(String value) {
        return PLACEHOLDER.matcher(value).matches();
    }

    private static Verdict classify(String qualified, boolean setting) {
        if (qualified.length() > LONGEST_NAME || !HINT.matcher(qualified).find()) {
            return Verdict.ORDINARY;
        }
        String name = qualified.replaceFirst("(?i)^(hivevar|hiveconf|env|system):", "");
        List<String> words = WORD_EDGE
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
        int last = words.size() - 1;
        if (AZURE_KEY.matcher(name).find()
                || HEADERS_AND_STRINGS.matcher(String.join(" ", words)).matches()) {
            return Verdict.SECRET;
        }
        if (COUNTING.contains(words.get(0)) || ABOUT.contains(words.get(last))) {
            return Verdict.ORDINARY;
        }
        if (words.stream().anyMatch(word -> ALWAYS.matcher(word).matches())) {
            return Verdict.SECRET;
        }
        while (last > 0 && SUFFIXES.contains(words.get(last))) {
            last--;
        }
        String before = last == 0 ? "" : words.get(last - 1);
        if (IN_DATA.contains(before) && Set.of("key", "token", "pass").contains(words.get(last))) {
            return Verdict.IF_RANDOM;
        }
        if (setting
                && IN_SETTING
                        .matcher(String.join(" ", words.subList(0, last + 1)))
                        .find()) {
            return Verdict.SECRET;
        }
        return switch (words.get(last)) {
            case "pw" -> Verdict.SECRET;
            case "pass" -> KINDS_OF_KEY.contains(before) ? Verdict.SECRET : Verdict.IF_LETTERS_AND_DIGITS;
            case "authorization" -> Verdict.IF_LETTERS_AND_DIGITS;
            case "sas" -> Verdict.UNLESS_AN_ID;
            case "token" -> words.size() == 1 ? Verdict.IF_RANDOM : Verdict.UNLESS_AN_ID;
            case "key" -> {
                if (before.equals("account")) {
                    yield Verdict.UNLESS_AN_ID;
                }
                if (KINDS_OF_KEY.contains(before)) {
                    yield Verdict.SECRET;
                }
                yield KEYS_IN_DATA.contains(before) ? Verdict.ORDINARY : Verdict.IF_RANDOM;
            }
            case "auth", "cookie", "sig", "signature" -> Verdict.IF_RANDOM;
            default -> Verdict.ORDINARY;
        };
    }
}
