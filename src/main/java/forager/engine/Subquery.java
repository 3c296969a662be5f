package forager.engine;

import forager.core.sql.SqlDialect;
import forager.core.sql.SqlWord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A query made fit to go inside another, which Hive takes only without WITH, and keeps in order only with a LIMIT.
 *
 * @param with goes before the outer query
 * @param limited whether a LIMIT of {@link #MAX_ROWS} was added
 */
public record Subquery(String with, String body, boolean limited) {
    public static final int MAX_ROWS = 2_000_000_000;

    public static Subquery of(String sql, SqlDialect dialect) {
        List<String> words = new ArrayList<>();
        int start = -1;
        int depth = 0;
        for (SqlWord word : SqlWord.in(sql, dialect)) {
            depth += word.is("(") ? 1 : word.is(")") ? -1 : 0;
            if (depth == 0 && !word.isQuoted()) {
                words.add(word.text());
                if (start < 0 && (word.is("select") || word.is("from"))) {
                    start = words.get(0).equals("with") ? word.start() : 0;
                }
            }
        }
        start = Math.max(0, start);
        boolean limited = Collections.indexOfSubList(words, List.of("order", "by")) >= 0 && !words.contains("limit");
        return new Subquery(
                sql.substring(0, start), sql.substring(start) + (limited ? "\nLIMIT " + MAX_ROWS : ""), limited);
    }
}
