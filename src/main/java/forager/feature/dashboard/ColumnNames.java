package forager.feature.dashboard;

import forager.core.data.Column;
import forager.present.chart.Labels;
import java.util.Locale;
import java.util.regex.Pattern;

/** What a column's name says of it. */
final class ColumnNames {
    /** Hive keeps names in lower case, so {@code MaterialType} arrives as one word. */
    private static final Pattern RUN_TOGETHER = Pattern.compile(
            "\\b(?!\\w*(paid|valid|hybrid|liquid|roid|amid|otype|idate|nickname|surname|username)\\b)([a-z]{4,}?)(id|class|type|year|month|hour|date|datetime|name|code|amount|status|category|price)\\b");

    private ColumnNames() {}

    /** {@code VendorID} and {@code vendor_id} both give "vendor id". */
    static String words(Column column) {
        String words = column.name()
                .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|_+", " ")
                .strip()
                .toLowerCase(Locale.ROOT);
        return RUN_TOGETHER.matcher(words).replaceAll("$2 $3");
    }

    static String title(Column column) {
        return Labels.title(words(column)).replaceAll("\\bid\\b", "ID");
    }

    /** @param wanted words with bars between them */
    static boolean has(Column column, String wanted) {
        return words(column).matches("(?s)(.* )?(" + wanted + ")( .*)?");
    }
}
