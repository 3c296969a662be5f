package forager.feature.dashboard;

import forager.core.data.Column;
import forager.present.chart.Labels;
import java.util.Locale;

/** What a column's name says of it. */
final class ColumnNames {
    private ColumnNames() {}

    /** {@code VendorID} and {@code vendor_id} both give "vendor id". */
    static String words(Column column) {
        return column.name()
                .replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|(?<=\\p{Lu})(?=\\p{Lu}\\p{Ll})|_+", " ")
                .strip()
                .toLowerCase(Locale.ROOT);
    }

    static String title(Column column) {
        return Labels.title(words(column)).replaceAll("\\bid\\b", "ID");
    }

    /** @param wanted words with bars between them */
    static boolean has(Column column, String wanted) {
        return words(column).matches("(?s)(.* )?(" + wanted + ")( .*)?");
    }
}
