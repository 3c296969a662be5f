package forager.engine.hive;

import forager.core.sql.SqlDialect;
import forager.core.sql.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A query made fit to go inside another, which Hive takes only without WITH, and keeps in order only with a LIMIT.
 *
 * @param with goes before the outer query
 * @param limited whether a LIMIT of {@link #MOST_ROWS} was added
 */
record Subquery(String with, String body, boolean limited) {
    static final int MOST_ROWS = 2_000_000_000;
    private static final Pattern WORD = Pattern.compile("[\\w.]+|[()]");

    static Subquery of(String sql) {
        List<String> words = new ArrayList<>();
        int start = -1;
        int depth = 0;
        int at = 0;
        for (Token token : Token.scan(sql, SqlDialect.HIVE)) {
            Matcher found = WORD.matcher(token.kind() == Token.Kind.CODE ? token.text() : "");
            while (found.find()) {
                String word = found.group().toLowerCase(Locale.ROOT);
                depth += word.equals("(") ? 1 : word.equals(")") ? -1 : 0;
                if (depth == 0) {
                    words.add(word);
                    if (start < 0 && (word.equals("select") || word.equals("from"))) {
                        start = words.get(0).equals("with") ? at + found.start() : 0;
                    }
                }
            }
            at += token.text().length();
        }
        start = Math.max(0, start);
        boolean limited = Collections.indexOfSubList(words, List.of("order", "by")) >= 0 && !words.contains("limit");
        return new Subquery(
                sql.substring(0, start), sql.substring(start) + (limited ? "\nLIMIT " + MOST_ROWS : ""), limited);
    }
}
