package forager.feature.profile;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.NestedJson;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.present.chart.Bins;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column's figures. All are exact, but for the quartiles that say otherwise.
 *
 * @param distinct absent for a nested column, of which only the NULLs are counted
 * @param min null if the column has no values
 * @param quartiles the smallest values that a quarter, half and three quarters of the values do not exceed
 */
public record ColumnProfile(
        Column column,
        long rows,
        long nulls,
        OptionalLong distinct,
        @Nullable String min,
        @Nullable String max,
        Optional<BigDecimal> mean,
        List<Quartile> quartiles,
        List<Count> topValues,
        Bins bins,
        List<Count> histogram) {
    public static final List<String> QUARTILE_NAMES = List.of("p25", "median", "p75");

    public record Quartile(String value, boolean estimated) {
        @Override
        public String toString() {
            return estimated ? "≈ " + value : value;
        }
    }

    /** @param name a value, or a bin's lower edge */
    public record Count(String name, long rows) {}

    /** The mean to seven digits, or to as many more as place it inside a bin. */
    public Optional<String> roundedMean() {
        return mean.map(exact -> {
            int aboveWidth = exact.precision()
                    - exact.scale()
                    - bins.width().precision()
                    + bins.width().scale();
            return Bins.number(exact.round(new MathContext(Math.max(7, aboveWidth + 5))), column.kind());
        });
    }

    public static Result asResult(List<ColumnProfile> profiles) {
        return Result.of(
                "column string, type string, rows bigint, nulls bigint, distinct bigint, min string, p25 string, median string,"
                        + " p75 string, max string, mean double, estimated string, top_values json, histogram json",
                profiles.stream().map(ColumnProfile::asRow).toList());
    }

    private Row asRow() {
        IntFunction<@Nullable String> quartile =
                index -> quartiles.isEmpty() ? null : quartiles.get(index).value();
        String estimated = IntStream.range(0, quartiles.size())
                .filter(index -> quartiles.get(index).estimated())
                .mapToObj(QUARTILE_NAMES::get)
                .collect(joining(" "));
        return Row.of(
                column.name(),
                column.type().toLowerCase(Locale.ROOT),
                rows,
                nulls,
                distinct.isPresent() ? distinct.getAsLong() : null,
                min,
                quartile.apply(0),
                quartile.apply(1),
                quartile.apply(2),
                max,
                mean.map(BigDecimal::doubleValue).orElse(null),
                estimated.isEmpty() ? null : estimated,
                json("value", topValues),
                json("from", histogram));
    }

    private static String json(String key, List<Count> counts) {
        return counts.stream()
                .map(count -> "{\"" + key + "\":" + NestedJson.string(count.name()) + ",\"rows\":" + count.rows() + "}")
                .collect(joining(",", "[", "]"));
    }
}
