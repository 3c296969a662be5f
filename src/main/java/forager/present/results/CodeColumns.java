package forager.present.results;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells numbers that name something, such as years, ids and postcodes, from numbers that measure something. */
final class CodeColumns {
    private static final Pattern BETWEEN_WORDS = Pattern.compile("[^\\p{L}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Set<String> MEASURES = wordsOf("count cnt sum total avg mean per distinct amount rows");
    private static final Set<String> CODES = wordsOf(
            "id key code zip zipcode postcode postal plz year yr yearno phone fax sku ean upc isbn fips pin ssn pk fk hash port epoch");
    private static final Set<String> LAST_WORDS = wordsOf("no nr num number date dt month ts timestamp");
    private static final Set<String> COORDINATES = wordsOf("lat lon lng latitude longitude");

    /** Hive lowers a name such as VendorID, which leaves only its ending to go by. */
    private static final Pattern RUN_TOGETHER =
            Pattern.compile(".{3,}(?<!pa|val|liqu|flu|hybr|cov|andro|bb|rb)id|.{3,}(code|key|year)");

    private static final Pattern YEAR_OR_DAY = Pattern.compile("(19|20)\\d\\d((0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01]))?");

    private CodeColumns() {}

    private static Set<String> wordsOf(String words) {
        return Set.of(words.split(" ", -1));
    }

    private static List<String> words(String name) {
        return BETWEEN_WORDS
                .splitAsStream(name)
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    /** @param values some of the column's, without zeros at the end of a fraction */
    static boolean isCode(String name, List<BigDecimal> values) {
        List<String> words = words(name);
        if (words.stream().anyMatch(MEASURES::contains) || values.stream().anyMatch(value -> value.scale() > 0)) {
            return false;
        }
        String last = words.isEmpty() ? "" : words.get(words.size() - 1);
        return words.stream().anyMatch(CODES::contains)
                || LAST_WORDS.contains(last)
                || RUN_TOGETHER.matcher(last).matches()
                || (values.size() > 1
                        && values.stream()
                                .allMatch(value -> YEAR_OR_DAY
                                        .matcher(value.toPlainString())
                                        .matches()));
    }

    static boolean isCoordinate(String name) {
        return words(name).stream().anyMatch(COORDINATES::contains);
    }
}
