package forager.feature.pack;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Quantities;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One figure drawn from a result: a total, such as {@code Trips = trips}, or a share, such as {@code Tipped = trips where tipped is 1 / trips}. */
public record Headline(String label, Sum value, Optional<Sum> of) {
    private static final String SUM = "(\\w+(?:\\s*\\+\\s*\\w+)*)(?:\\s+where\\s+(\\w+)\\s+is\\s+([^/]+?))?";
    private static final Pattern DECLARATION = Pattern.compile("([^=]+?)\\s*=\\s*" + SUM + "(?:\\s*/\\s*" + SUM + ")?");

    /** The columns added up over all rows, or over those in which one column has one value. */
    public record Sum(
            List<String> columns,
            @Nullable String where,
            @Nullable String is) {
        BigDecimal over(Result result) {
            int[] added = columns.stream().mapToInt(result::indexOf).toArray();
            BigDecimal sum = BigDecimal.ZERO;
            for (Row row : result.rows()) {
                if (where == null || row.text(result.indexOf(where)).equals(is)) {
                    for (int column : added) {
                        if (row.get(column) instanceof Number number && Double.isFinite(number.doubleValue())) {
                            sum = sum.add(new BigDecimal(number.toString()));
                        }
                    }
                }
            }
            return sum;
        }
    }

    public record Figure(String label, String brief, String exact) {}

    static Headline parse(String declaration) {
        Matcher parts = PackFile.match(DECLARATION, declaration, "Tipped = trips where tipped is 1 / trips");
        return new Headline(
                parts.group(1), sum(parts, 2), parts.group(5) == null ? Optional.empty() : Optional.of(sum(parts, 5)));
    }

    private static Sum sum(Matcher parts, int group) {
        return new Sum(
                List.of(parts.group(group).split("\\s*\\+\\s*", -1)), parts.group(group + 1), parts.group(group + 2));
    }

    public Figure figure(Result result) {
        BigDecimal amount = value.over(result);
        if (of.isEmpty()) {
            return new Figure(label, Quantities.compact(amount.doubleValue()), Quantities.exact(amount));
        }
        BigDecimal whole = of.get().over(result);
        String share = whole.signum() == 0 ? "–" : Quantities.percent(amount.doubleValue() / whole.doubleValue());
        return new Figure(label, share, Quantities.exact(amount) + " of " + Quantities.exact(whole));
    }
}
