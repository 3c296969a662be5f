package forager.feature.sample;

import forager.core.home.Digests;
import forager.core.job.BadRequest;
import forager.core.sql.SqlDialect;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which rows a sample takes: those whose key's hash, salted with the seed, lies below a threshold. So the same seed draws
 * the same rows on every warehouse, and a smaller fraction's rows are among a larger one's.
 */
public record Draw(BigDecimal fraction, long seed) {
    private static final BigDecimal SPACE = new BigDecimal(BigInteger.ONE.shiftLeft(64));

    /** Takes the fraction as 0.01 or as 1%. */
    public static Draw parse(String fraction, String seed) {
        Matcher parts = Pattern.compile("(\\d{0,3}[.,]?\\d{1,18})\\s*(%?)").matcher(fraction.strip());
        BigDecimal value = parts.matches()
                ? new BigDecimal(parts.group(1).replace(',', '.'))
                        .movePointLeft(parts.group(2).isEmpty() ? 0 : 2)
                : BigDecimal.ZERO;
        if (value.signum() <= 0 || value.compareTo(BigDecimal.ONE) > 0) {
            throw new BadRequest(
                    "The fraction must be above 0 and at most 1, such as 0.01 or 1%, but is \"" + fraction + "\".");
        }
        if (!seed.strip().matches("-?\\d{1,18}")) {
            throw new BadRequest("The seed must be a whole number, but is \"" + seed + "\".");
        }
        return new Draw(value.stripTrailingZeros(), Long.parseLong(seed.strip()));
    }

    /** The values that the fragments {@code @drawn} and {@code @drawn_by} need. */
    Map<String, String> toSql(SqlDialect dialect) {
        Map<String, String> values = new HashMap<>();
        values.put("draw_seed", dialect.quoteLiteral(String.valueOf(seed)));
        values.put("draw_threshold", dialect.quoteLiteral(threshold(fraction)));
        BigDecimal cutoff = fraction.multiply(BigDecimal.valueOf(Integer.MAX_VALUE));
        values.put("draw_cutoff", cutoff.toBigInteger().toString());
        for (int i = 1; i <= 4; i++) {
            // From 2^28 to 2^29, so that no product overflows.
            long salt = (1 << 28) + Long.parseLong(Digests.of(seed + "|" + i).substring(0, 7), 16);
            values.put("draw_salt" + i, "cast(" + salt + " AS bigint)");
        }
        return values;
    }

    /** Digests are compared as text, in which "g" follows them all. */
    static String threshold(BigDecimal share) {
        return share.compareTo(BigDecimal.ONE) == 0
                ? "g"
                : "%016x".formatted(share.multiply(SPACE).toBigInteger());
    }

    /** Hive plans for a third of the rows to pass the draw, and would start that many reducers, at 256 MB each. */
    long bytesPerReducer() {
        return (long) (256e6 * Math.min(1000, Math.max(1, 1 / (3 * fraction.doubleValue()))));
    }

    public String percent() {
        return fraction.movePointRight(2).toPlainString() + "%";
    }
}
