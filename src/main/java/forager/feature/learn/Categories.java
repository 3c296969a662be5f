package forager.feature.learn;

import forager.core.sql.SqlDialect;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Finds a value among the categories that a model has learnt. An exact match wins. Otherwise letter case and outer spaces are
 * ignored, provided that only one category then matches. {@link #foldInSql} must do what {@link #fold} does.
 */
final class Categories {
    static final int UNKNOWN = -1;
    static final String RULE =
            "A value is the category that it equals. Failing that, strip spaces, tabs, line breaks and "
                    + "no-break spaces from the ends of the value and of the categories, and put them in lower case, with ς as σ and İ as i: "
                    + "if just one category then equals the value, it is that one. Otherwise the value counts as missing.";

    private static final String SPACES = " \t\r\n\u00a0";
    /** Libraries differ on the lower case of a final Σ and of İ. */
    private static final List<Map.Entry<String, String>> SAME_LETTERS =
            List.of(Map.entry("ς", "σ"), Map.entry("i\u0307", "i"));

    private final Map<String, Integer> exact = new LinkedHashMap<>();
    private final Map<String, Integer> folded = new LinkedHashMap<>();

    Categories(List<String> learnt) {
        for (int place = 0; place < learnt.size(); place++) {
            exact.put(learnt.get(place), place);
            folded.merge(fold(learnt.get(place)), place, (one, other) -> UNKNOWN);
        }
        folded.values().removeIf(place -> place == UNKNOWN);
    }

    /** Its place in the list, or {@link #UNKNOWN}. */
    int find(String value) {
        Integer place = exact.get(value);
        return place != null ? place : folded.getOrDefault(fold(value), UNKNOWN);
    }

    Map<String, Integer> exact() {
        return exact;
    }

    /** The folded spellings that belong to one category only. */
    Map<String, Integer> folded() {
        return folded;
    }

    static String fold(String value) {
        int start = 0;
        int end = value.length();
        while (start < end && SPACES.indexOf(value.charAt(start)) >= 0) {
            start++;
        }
        while (start < end && SPACES.indexOf(value.charAt(end - 1)) >= 0) {
            end--;
        }
        String lower = value.substring(start, end).toLowerCase(Locale.ROOT);
        for (Map.Entry<String, String> letter : SAME_LETTERS) {
            lower = lower.replace(letter.getKey(), letter.getValue());
        }
        return lower;
    }

    static String foldInSql(String text, SqlDialect dialect) {
        String lower = "lower(" + dialect.trim(text, SPACES) + ")";
        for (Map.Entry<String, String> letter : SAME_LETTERS) {
            lower = "replace(" + lower + ", " + dialect.quoteLiteral(letter.getKey()) + ", "
                    + dialect.quoteLiteral(letter.getValue()) + ")";
        }
        return lower;
    }
}
