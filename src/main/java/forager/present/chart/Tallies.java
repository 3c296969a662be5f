package forager.present.chart;

import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** Sorts rows into groups, with a {@link Tally} for each measured column. It refuses a chart that would fill the memory. */
final class Tallies<K> {
    static final int MAX_MEDIAN_VALUES = 10_000_000;
    static final int MAX_DISTINCT_VALUES = 1_000_000;

    /** A longer text is remembered by its digest. */
    private static final int LONGEST_TEXT = 32;

    private final Statistic statistic;
    private final int[] columns;
    private final int per;
    private final List<Column> results;
    private final Map<K, List<Tally>> groups = new LinkedHashMap<>();
    private long read;
    private long kept;
    private long nulls;
    private long notFinite;

    Tallies(ChartSpec spec, ChartRows rows) {
        List<String> names = spec.measured();
        ChartMeasure measure = spec.kind() == ChartSpec.Kind.BOX ? ChartMeasure.of(Statistic.MEDIAN) : spec.measure();
        this.statistic = names.isEmpty() ? Statistic.COUNT : measure.statistic();
        this.columns = names.stream()
                .mapToInt(statistic.counts() ? rows::indexOf : rows::numberColumn)
                .toArray();
        this.per = measure.per().map(rows::numberColumn).orElse(-1);
        this.results = names.isEmpty()
                ? List.of(new Column("rows", "bigint"))
                : names.stream().map(rows::column).map(spec.measure()::resultOf).toList();
    }

    Statistic statistic() {
        return statistic;
    }

    /** One for each tally of a group. */
    List<Column> results() {
        return results;
    }

    /** In the order of their first rows. */
    Map<K, List<Tally>> groups() {
        return groups;
    }

    /** Whether some group has more than one row. */
    boolean combinesRows() {
        return read > groups.size();
    }

    void add(K group, Row row) {
        read++;
        List<Tally> tallies = groups.computeIfAbsent(
                group,
                key -> Stream.generate(() -> new Tally(statistic))
                        .limit(results.size())
                        .toList());
        if (columns.length == 0) {
            tallies.get(0).addOne();
        }
        for (int i = 0; i < columns.length; i++) {
            add(tallies.get(i), row, columns[i]);
        }
    }

    private void add(Tally tally, Row row, int column) {
        Object value = row.get(column);
        double divisor = per < 0 ? 0 : row.position(per);
        if (value == null || (per >= 0 && row.get(per) == null)) {
            nulls++;
        } else if (statistic == Statistic.COUNT) {
            tally.addOne();
        } else if (statistic == Statistic.DISTINCT) {
            if (tally.addDistinct(identity(value, row, column)) && ++kept > MAX_DISTINCT_VALUES) {
                throw tooMany("A chart counts at most " + Quantities.exact(MAX_DISTINCT_VALUES)
                        + " distinct values, in all its groups together.");
            }
        } else if (value instanceof Number number
                && Double.isFinite(number.doubleValue())
                && Double.isFinite(divisor)) {
            if (statistic == Statistic.MEDIAN && ++kept > MAX_MEDIAN_VALUES) {
                throw tooMany("A chart finds medians and quartiles among at most " + Quantities.exact(MAX_MEDIAN_VALUES)
                        + " values.");
            }
            tally.add(number, divisor);
        } else {
            notFinite++;
        }
    }

    private static Failure tooMany(String limit) {
        return new Failure(limit + " This result has more. Calculate the measure in the query, with GROUP BY.");
    }

    private static Object identity(Object value, Row row, int column) {
        if (value instanceof Double || value instanceof Float) {
            // Adding zero turns -0.0 into 0.0.
            return row.position(column) + 0.0;
        }
        if (value instanceof Long) {
            return value;
        }
        String text = row.text(column);
        return text.length() <= LONGEST_TEXT ? text : UUID.nameUUIDFromBytes(text.getBytes(UTF_8));
    }

    /** Says that rows were added up, where no title does. */
    String noteOnSums() {
        String rows = Quantities.count(read, "row") + ".";
        if (!combinesRows()) {
            return "";
        }
        return statistic == Statistic.RATIO
                ? " Ratios of sums over " + rows
                : statistic == Statistic.AUTOMATIC ? " Sums over " + rows : "";
    }

    /** Says which values were of no use. */
    String noteOnSkipped() {
        List<String> skipped = new ArrayList<>();
        if (nulls > 0) {
            skipped.add(Quantities.count(nulls, "NULL"));
        }
        if (notFinite > 0) {
            skipped.add(Quantities.count(notFinite, "NaN or infinite value"));
        }
        long undefined = statistic != Statistic.RATIO
                ? 0
                : groups.values().stream()
                        .flatMap(List::stream)
                        .filter(tally -> tally.count() > 0 && tally.result() == null)
                        .count();
        return (skipped.isEmpty() ? "" : " Skipped " + String.join(" and ", skipped) + ".")
                + (undefined == 0
                        ? ""
                        : " Not drawn, for dividing by zero: " + Quantities.count(undefined, "ratio") + ".");
    }
}
