package forager.profile;

import forager.chart.Bins;
import forager.warehouse.Column;
import forager.warehouse.Row;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers what the two scans say of one column. */
final class Tally {
    static final int TOP_VALUES = 10;
    private static final int MOST_BINS = 24;
    /** Up to here a double holds every whole number. */
    private static final double EXACT = 0x1p53;

    /** The first scan's answer. The ends and the centre are of the finite values, as {@link Row#position} has them. */
    record Outline(
            long values,
            @Nullable String least,
            @Nullable String most,
            double lowest,
            double highest,
            double centre,
            double mean) {}

    private record Bucket(double lowest, double highest, long rows) {}

    private record Candidate(String value, double position, long rows) {}

    private final Column column;
    private final Column.Kind kind;
    private final Outline outline;
    private final Bins bins;
    private final long[] histogram;
    private final List<Bucket> buckets = new ArrayList<>();
    private final List<Candidate> candidates = new ArrayList<>();
    private long distinct;

    Tally(Column column, Outline outline) {
        this.column = column;
        this.kind = column.kind();
        this.outline = outline;
        this.bins = Double.isFinite(outline.lowest())
                ? Bins.over(outline.lowest(), outline.highest(), MOST_BINS, kind)
                : new Bins(0, 1, 0, kind);
        this.histogram = new long[bins.count()];
    }

    Column column() {
        return column;
    }

    Bins bins() {
        return bins;
    }

    double centre() {
        return Double.isFinite(outline.centre()) ? outline.centre() : 0;
    }

    /** Takes a row of values.hql's answer. */
    void add(Row row) {
        long rows = row.count(3);
        distinct += row.count(4);
        if (row.get(2) != null) {
            candidates.add(new Candidate(spelled(row.text(2)), row.position(5), rows));
        }
        if (row.get(5) != null && bins.count() > 0) {
            histogram[(int) Math.max(0, Math.min(bins.count() - 1, row.count(1)))] += rows;
            buckets.add(new Bucket(row.position(5), row.position(6), rows));
        }
    }

    /** As the value would be in a result. Each warehouse spells doubles its own way. */
    private String spelled(String text) {
        if (kind == Column.Kind.DECIMAL && column.type().contains(",")) {
            return new BigDecimal(text)
                    .setScale(Integer.parseInt(column.type().replaceAll(".*, ?|\\)", "")))
                    .toPlainString();
        }
        return kind == Column.Kind.DOUBLE || kind == Column.Kind.FLOAT
                ? Row.of(kind.parse(text.replaceFirst("-?nan", "NaN").replaceFirst("inf$", "Infinity")))
                        .text(0)
                : text;
    }

    ColumnProfile finish(long rows) {
        return new ColumnProfile(
                column,
                rows,
                rows - outline.values(),
                kind == Column.Kind.NESTED ? OptionalLong.empty() : OptionalLong.of(distinct),
                outline.least(),
                outline.most(),
                DoubleStream.of(outline.mean())
                        .filter(mean -> kind.isNumber() && Double.isFinite(mean))
                        .findFirst(),
                buckets.isEmpty()
                        ? List.of()
                        : DoubleStream.of(0.25, 0.5, 0.75)
                                .mapToObj(this::quantile)
                                .toList(),
                candidates.stream()
                        .sorted(Comparator.comparingLong(Candidate::rows)
                                .reversed()
                                .thenComparing(Candidate::value))
                        .limit(TOP_VALUES)
                        .map(candidate -> new ColumnProfile.Count(candidate.value(), candidate.rows()))
                        .toList(),
                bins,
                IntStream.range(0, bins.count())
                        .mapToObj(bin -> new ColumnProfile.Count(bins.name(bin), histogram[bin]))
                        .toList());
    }

    private ColumnProfile.Quartile quantile(double share) {
        long rank = (long)
                Math.ceil(share * buckets.stream().mapToLong(Bucket::rows).sum());
        for (Bucket bucket : merged()) {
            if (rank <= bucket.rows()) {
                boolean onAnEnd = rank == 1 || rank == bucket.rows() || bucket.lowest() == bucket.highest();
                double value = rank == bucket.rows()
                        ? bucket.highest()
                        : bucket.lowest() + (bucket.highest() - bucket.lowest()) * (rank - 1) / (bucket.rows() - 1);
                return onAnEnd ? known(value) : new ColumnProfile.Quartile(rough(value), true);
            }
            rank -= bucket.rows();
        }
        throw new IllegalStateException("The rank is at most the number of values");
    }

    /** A candidate for a top value has a row to itself, and lies within its bucket's range. */
    private List<Bucket> merged() {
        List<Bucket> merged = new ArrayList<>();
        for (Bucket next : buckets.stream()
                .sorted(Comparator.comparingDouble(Bucket::lowest))
                .toList()) {
            Bucket last = merged.isEmpty() ? null : merged.get(merged.size() - 1);
            if (last != null && next.lowest() <= last.highest()) {
                merged.set(
                        merged.size() - 1,
                        new Bucket(last.lowest(), Math.max(last.highest(), next.highest()), last.rows() + next.rows()));
            } else {
                merged.add(next);
            }
        }
        return merged;
    }

    /** One of the column's values, of which a double may not hold every digit. */
    private ColumnProfile.Quartile known(double value) {
        List<Candidate> same = candidates.stream()
                .filter(candidate -> candidate.position() == value)
                .toList();
        boolean alone = buckets.stream()
                        .filter(bucket -> bucket.lowest() <= value && value <= bucket.highest())
                        .count()
                == 1;
        if (same.size() == 1 && alone) {
            return new ColumnProfile.Quartile(same.get(0).value(), false);
        }
        if (kind.isTime() || kind == Column.Kind.INTEGER) {
            return new ColumnProfile.Quartile(rough(value), value % 1 != 0 || Math.abs(value) >= EXACT);
        }
        return new ColumnProfile.Quartile(
                Row.of(value).text(0),
                kind == Column.Kind.DECIMAL && BigDecimal.valueOf(value).precision() > 14);
    }

    private String rough(double value) {
        if (kind.isTime()) {
            return Bins.timeAt(value, kind == Column.Kind.DATE);
        }
        return kind == Column.Kind.INTEGER
                ? String.valueOf(Math.round(value))
                : Row.of(new BigDecimal(value, new MathContext(7)).doubleValue())
                        .text(0);
    }
}
