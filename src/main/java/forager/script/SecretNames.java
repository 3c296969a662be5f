package forager.script;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells from the name of a setting, variable, option or property whether its value is a secret. */
final class SecretNames {
    private enum Verdict {
        SECRET,
        /** Such as {@code account_key}, which is also a warehouse's name for an id. */
        UNLESS_A_NUMBER,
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
    private static final Pattern AZURE_KEY = Pattern.compile("(?i)\\.account\\.key\\.|\\.sas\\.(?!token\\.|expiry\\.)");
    private static final Pattern ALWAYS = Pattern.compile(".*(password|passwd|passphrase|passcode|secret|pwd)"
            + "|credentials?|jwt|authorization|(api|access|secret|private)key|(access|auth|api|session|sas)token");
    private static final Pattern HEADERS_AND_STRINGS = Pattern.compile(".*(http cookie.*|conn(ection)? ?str(ing)?)");

    /** After one of the words above, these make it a fact about the secret. */
    private static final Set<String> ABOUT = words("""
            hash hashed digest file path dir provider type class name id length len size count column col field table db
            database schema date day days at since after before age time expiry enabled required policy url uri endpoint
            reset resets changed attempts pattern regex flag manager mode version scope status strength""");

    private static final Set<String> COUNTING = words("min max num has is hashed");
    private static final Set<String> SUFFIXES = words("value string str text b base hex prod dev test old new");

    private static final Set<String> KINDS_OF_KEY = words("""
            api access secret private storage account encryption encrypt decryption master shared signing license
            subscription auth app client aes crypto ssh ssl sas azure aws s blob adls gcs cosmos footer service hmac""");

    /** What keys, tokens and passes are in data. */
    private static final Set<String> IN_DATA = words("""
            primary foreign sort partition row bucket join skewjoin mapjoin group groupby order unique cluster
            distribution shard surrogate natural business map mapping lookup cache record message date public
            first second third last next previous prev start end stop search word page split pad null single multi
            boarding season day""");

    private static final Pattern PLACEHOLDER =
            Pattern.compile("(?i)|true|false|null|none|yes|no|[%*?_.]++|%s|\\{\\d*+}|<[\\w -]*+>|\\$\\d");
    private static final Pattern COLUMN = Pattern.compile("(?i)\\w++\\.(key|token)");
    private static final Pattern NUMBER = Pattern.compile("-?[\\d.,]{1,19}+");
    private static final Pattern RANDOM = Pattern.compile("(?=.*[a-z])(?=.*[A-Z])(?=.*\\d)[A-Za-z0-9+/=_.-]{20,}+");

    private SecretNames() {}

    static Set<String> words(String list) {
        return Set.of(list.split("\\s+", -1));
    }

    /** Whatever the value. */
    static boolean isSecret(String name) {
        return judge(name).compareTo(Verdict.UNLESS_A_NUMBER) <= 0;
    }

    static boolean holdsSecret(String name, String value) {
        String start = value.substring(0, Math.min(JUDGED_LENGTH, value.length()));
        return switch (judge(name)) {
            case SECRET -> !isPlaceholder(start);
            case UNLESS_A_NUMBER ->
                !isPlaceholder(start) && !NUMBER.matcher(start).matches();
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

    private static Verdict judge(String qualified) {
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
            // hive.security.authorization.createtable.owner.grants and its like hold none.
            return words.contains("security") && words.contains("authorization") ? Verdict.ORDINARY : Verdict.SECRET;
        }
        while (last > 0 && SUFFIXES.contains(words.get(last))) {
            last--;
        }
        String before = last == 0 ? "" : words.get(last - 1);
        if (IN_DATA.contains(before)) {
            return Verdict.ORDINARY;
        }
        return switch (words.get(last)) {
            case "pw" -> Verdict.SECRET;
            case "pass" -> before.isEmpty() ? Verdict.UNLESS_A_NUMBER : Verdict.SECRET;
            case "sas" -> Verdict.UNLESS_A_NUMBER;
            case "token" -> words.size() == 1 ? Verdict.IF_RANDOM : Verdict.UNLESS_A_NUMBER;
            case "key" -> {
                if (before.equals("account") || before.equals("client") || before.equals("service")) {
                    yield Verdict.UNLESS_A_NUMBER;
                }
                if (KINDS_OF_KEY.contains(before)) {
                    yield Verdict.SECRET;
                }
                yield name.contains(".") ? Verdict.UNLESS_A_NUMBER : Verdict.IF_RANDOM;
            }
            case "auth", "cookie", "sig", "signature" -> Verdict.IF_RANDOM;
            default -> Verdict.ORDINARY;
        };
    }
}
