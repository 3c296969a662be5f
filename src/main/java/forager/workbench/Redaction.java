package forager.workbench;

import forager.warehouse.hive.HiveUrl;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Takes out of a user's SQL what looks like a secret, before the text is stored. */
public final class Redaction {
    public static final String REMOVED = "(secret not saved)";
    private static final int LOOKED_BACK = 2000;
    private static final Pattern SETTING = Pattern.compile(
            "(?i)(\\bset\\s++(?:(?:variable|global|session|local)\\s++)?([^=\\s]++)\\s*+(?:=|to\\b))\\s*+[^;\\n]*");
    private static final Pattern UPDATE = Pattern.compile("(?i)\\bupdate\\b[^;]*+\\z");
    private static final Pattern CONNECT = Pattern.compile("(?im)^([ \\t]*+!connect[ \\t]++\\S++)[ \\t]++\\S.*");
    private static final List<Pattern> CREDENTIALS = Stream.of(
                    // In an address or a connection string.
                    "((?:[?&;'\"]sig|\\bAccountKey|[?&;'\"](?:\\w{0,20}password|pwd))=)[^&;'\"\\s(]++",
                    "(://[^/\\s:@'\"]{1,200}+:)(?!\\d++[/?;])[^\\s@'\"]{1,200}+(?=@)",
                    "('(?:\\w{1,20}=[^'\\s]{0,200}+\\s++){1,20}(?:password|passwd)=)[^'\\s]++",
                    // As a table's property.
                    "(['\"][\\w.]{0,99}(?:secret|password|account\\.key)[\\w.]{0,99}['\"]\\s*+=\\s*+['\"])[^'\"\\n]*+",
                    // In DuckDB's CREATE SECRET.
                    "([(,]\\s*+\\w{0,20}(?:secret|password|token|connection_string)\\s*+')[^'\\n]*+")
            .map(pattern -> Pattern.compile(pattern, Pattern.CASE_INSENSITIVE))
            .toList();

    private Redaction() {}

    public static String of(String typed) {
        String connected = CONNECT.matcher(typed).replaceAll("$1 " + REMOVED);
        String text = SETTING.matcher(connected).replaceAll(found -> {
            boolean secret = isSecretName(found.group(2))
                    && !UPDATE.matcher(connected)
                            .region(Math.max(0, found.start() - LOOKED_BACK), found.start())
                            .find();
            return Matcher.quoteReplacement(secret ? found.group(1) + REMOVED : found.group());
        });
        for (Pattern credential : CREDENTIALS) {
            text = credential.matcher(text).replaceAll("$1" + REMOVED);
        }
        return text;
    }

    private static boolean isSecretName(String name) {
        return HiveUrl.isSecretName(name) || name.matches("(?i)(.*[\\W_])?(pwd|pass|passwd)");
    }

    /** Variables' values, without those that are or hold a secret. */
    public static Map<String, String> of(Map<String, String> values) {
        Map<String, String> kept = new TreeMap<>(values);
        kept.entrySet()
                .removeIf(value ->
                        isSecretName(value.getKey()) || !of(value.getValue()).equals(value.getValue()));
        return kept;
    }
}
