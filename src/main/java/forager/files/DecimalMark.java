package forager.files;

import static forager.engine.Dialects.DUCKDB;

import java.util.regex.Pattern;

/** How a file writes numbers. The other mark, a space or an apostrophe may group thousands. */
enum DecimalMark {
    POINT('.', ','),
    COMMA(',', '.');

    /** The decimal point of a sheet's numeric cells, which differs from any mark in its texts. It is a Unicode noncharacter. */
    static final char STORED = '\uFDD0';

    private static final String GROUPING = " '’\u00a0\u202f";

    private final char mark;
    private final char other;
    private final Pattern number;

    DecimalMark(char mark, char other) {
        this.mark = mark;
        this.other = other;
        this.number = Pattern.compile(
                "(?i)[+-]?((\\d+|[1-9]\\d{0,2}([%2$s]\\d{3})+)([%1$s]\\d*)?|[%1$s]\\d+)(e[+-]?\\d{1,3})?|[+-]?inf(inity)?"
                        .formatted("" + mark + STORED, other + GROUPING));
    }

    boolean fits(String text) {
        return number.matcher(text).matches();
    }

    boolean isIn(String text) {
        return text.indexOf(mark) >= 0;
    }

    /** With a point, and no groups. */
    String plain(String text) {
        return text.replaceAll("[" + other + GROUPING + "]", "")
                .replace(mark, '.')
                .replace(STORED, '.');
    }

    /** The same in SQL, where it is NULL for a text that does not fit. */
    String plainInSql(String text) {
        String marks = DUCKDB.quoteLiteral("" + mark + STORED + other + GROUPING);
        return "CASE WHEN regexp_full_match(%1$s, %2$s) THEN translate(%1$s, %3$s, '..') END"
                .formatted(text, DUCKDB.quoteLiteral(number.pattern()), marks);
    }
}
