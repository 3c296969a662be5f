package forager.workbench;

import forager.warehouse.hive.HiveUrl;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Takes out of a user's SQL what looks like a secret, before the text is stored. */
final class Redaction {
    private static final String REMOVED = "(secret not saved)";
    private static final Pattern SETTING = Pattern.compile("(?i)(\\bset\\s+([^=\\s]+)\\s*=)[^;\\n]*");
    private static final Pattern CONNECT = Pattern.compile("(?im)^(\\s*!connect\\s+\\S+[ \\t]+\\S+[ \\t]+)\\S+");
    private static final Pattern CREDENTIAL = Pattern.compile(
            "(?i)(\\b(?:sig|AccountKey|password)=)[^&;'\"\\s(]+|((?:'[\\w.]*(?:secret|password|account\\.key)[\\w.]*'\\s*=|[(,]\\s*\\w*(?:secret|password|token|connection_string))\\s*')[^'\\n]*");

    private Redaction() {}

    static String of(String text) {
        String settings = SETTING.matcher(CONNECT.matcher(text).replaceAll("$1" + REMOVED))
                .replaceAll(found -> Matcher.quoteReplacement(
                        HiveUrl.isSecretName(found.group(2)) ? found.group(1) + REMOVED : found.group()));
        return CREDENTIAL
                .matcher(settings)
                .replaceAll(found -> found.group(1) != null ? "$1" + REMOVED : "$2" + REMOVED);
    }

    /** Variables' values, without those that are or hold a secret. */
    static Map<String, String> of(Map<String, String> values) {
        Map<String, String> kept = new TreeMap<>(values);
        kept.entrySet()
                .removeIf(value -> HiveUrl.isSecretName(value.getKey())
                        || !of(value.getValue()).equals(value.getValue()));
        return kept;
    }
}
