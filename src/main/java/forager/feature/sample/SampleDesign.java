package forager.feature.sample;

import forager.core.job.BadRequest;
import forager.core.job.Quantities;
import forager.engine.Origin;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * How to sample a table.
 *
 * @param size a number of rows, which then stands in for the draw's fraction
 * @param keys rows with the same values in these columns are drawn together; without any, each row is drawn by itself
 * @param classes a column whose shares are compared between the sample and the table
 * @param stratified whether each of those classes gets its share exactly
 */
public record SampleDesign(
        Draw draw, OptionalLong size, List<String> keys, Optional<String> classes, boolean stratified) {
    public static SampleDesign of(Draw draw) {
        return new SampleDesign(draw, OptionalLong.empty(), List.of(), Optional.empty(), false);
    }

    public static long parseSize(String typed) {
        if (!typed.strip().matches("[1-9]\\d{0,14}|[1-9]\\d{0,2}([, _]\\d{3}){1,4}")) {
            throw new BadRequest("The size must be a whole number of rows above 0, but is \"" + typed + "\".");
        }
        return Long.parseLong(typed.replaceAll("\\D", ""));
    }

    public String describeSize() {
        return size.isPresent() ? Quantities.count(size.getAsLong(), "row") : draw.percent();
    }

    String describe() {
        return describeSize() + " with seed " + draw.seed() + (keys.isEmpty() ? "" : " by " + String.join(", ", keys))
                + (stratified ? " stratified by " + classes.orElseThrow() : "");
    }

    /** All of it that decides which rows are drawn. */
    Origin origin() {
        return Origin.UNKNOWN
                .with(
                        size.isPresent() ? "size" : "fraction",
                        size.isPresent()
                                ? String.valueOf(size.getAsLong())
                                : draw.fraction().toPlainString())
                .with("seed", String.valueOf(draw.seed()))
                .with("key", String.join(",", keys))
                .with("stratify", stratified ? classes.orElseThrow() : "");
    }

    /** How many rows each class is to give. A size is met exactly; with a fraction, no class is left out. */
    List<Long> quotas(List<Long> classSizes) {
        if (size.isEmpty()) {
            return classSizes.stream()
                    .map(rows -> draw.fraction().multiply(BigDecimal.valueOf(rows)))
                    .map(share ->
                            Math.max(1, share.setScale(0, RoundingMode.HALF_UP).longValue()))
                    .toList();
        }
        long total = classSizes.stream().mapToLong(Long::longValue).sum();
        long wanted = Math.min(total, size.getAsLong());
        List<BigInteger[]> shares = classSizes.stream()
                .map(rows -> BigInteger.valueOf(rows)
                        .multiply(BigInteger.valueOf(wanted))
                        .divideAndRemainder(BigInteger.valueOf(Math.max(1, total))))
                .toList();
        List<Long> quotas = new ArrayList<>(
                shares.stream().map(share -> share[0].longValue()).toList());
        IntStream.range(0, quotas.size())
                .boxed()
                .sorted(Comparator.comparing((Integer i) -> shares.get(i)[1]).reversed())
                .limit(wanted - quotas.stream().mapToLong(Long::longValue).sum())
                .forEach(i -> quotas.set(i, quotas.get(i) + 1));
        return quotas;
    }
}
