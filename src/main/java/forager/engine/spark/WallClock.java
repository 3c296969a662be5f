package forager.engine.spark;

import forager.core.sql.SqlWord;
import forager.engine.Dialects;
import java.util.List;

/**
 * On Hive and Local a timestamp is a date and a time of day. On Spark it is an instant, so a cast moves a time that falls in the
 * server's clock change. Since 3.4 Spark has the other type too, and Forager's own SQL and the packs' are sent with that.
 */
final class WallClock {
    static final String TYPE = "timestamp_ntz";

    private WallClock() {}

    static boolean existsIn(String sparkVersion) {
        return !sparkVersion.matches("([12]|3\\.[0-3])\\..*");
    }

    /** Changes casts and literals, and leaves columns' names and declarations. */
    static String in(String sql) {
        List<SqlWord> words = SqlWord.in(sql, Dialects.SPARK);
        StringBuilder changed = new StringBuilder();
        int from = 0;
        for (int i = 1; i < words.size() - 1; i++) {
            SqlWord next = words.get(i + 1);
            if (words.get(i).is("timestamp")
                    && (next.quote().equals("'") || (words.get(i - 1).is("as") && next.is(")")))) {
                changed.append(sql, from, words.get(i).start()).append(TYPE);
                from = words.get(i).start() + "timestamp".length();
            }
        }
        return changed.append(sql, from, sql.length()).toString();
    }
}
