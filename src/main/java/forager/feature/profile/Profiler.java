package forager.feature.profile;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.sql.SqlDialect;
import forager.engine.Session;
import forager.feature.pack.Fragments;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Profiles every column in two scans: one for the counts and ranges, and one that counts each value. */
public final class Profiler {
    public static final int MAX_COLUMNS = 2000;
    private static final int LONGEST_VALUE = 200;

    /** Each scan narrows the median about 200 times, so this is never reached in practice. */
    private static final int MAX_RETRIES = 20;

    private final Session session;
    private final SqlDialect dialect;
    private final Fragments fragments;
    private final Progress progress;

    public Profiler(Session session, Fragments fragments, Progress progress) {
        this.session = session;
        this.dialect = session.dialect();
        this.fragments = fragments;
        this.progress = progress;
    }

    /** @param names empty for all the columns */
    public List<ColumnProfile> profile(ProfileScope scope, List<String> names) {
        List<Column> columns = names.isEmpty()
                ? scope.table().allColumns()
                : names.stream().map(scope.table()::column).distinct().toList();
        if (columns.size() > MAX_COLUMNS) {
            throw new Failure("A profile takes at most " + Quantities.count(MAX_COLUMNS, "column") + ". Name some.")
                    .withOption("Name some", "--columns");
        }
        progress.step("Scan 1 of 2: counts and ranges", 0.4);
        String figures =
                columns.stream().flatMap(column -> statsOf(column).stream()).collect(joining(", "));
        Row outlines = scope.scan(session, rows -> session.row("SELECT count(*), " + figures + " FROM " + rows));
        Map<Column, ValueTally> tallies = new LinkedHashMap<>();
        List<ValueTally> pending = IntStream.range(0, columns.size())
                .mapToObj(i -> new ValueTally(ColumnStats.read(columns.get(i), outlines, 1 + i * ColumnStats.FIGURES)))
                .toList();
        for (int retries = 0; !pending.isEmpty() && retries <= MAX_RETRIES; retries++) {
            progress.step(
                    retries == 0
                            ? "Scan 2 of 2: values"
                            : "Another scan: closer quartiles for " + Quantities.count(pending.size(), "column"),
                    0.9);
            count(scope, pending);
            pending.forEach(tally -> tallies.put(tally.stats().column(), tally));
            pending = pending.stream().flatMap(tally -> tally.retry().stream()).toList();
        }
        return tallies.values().stream()
                .map(tally -> tally.finish(outlines.count(0)))
                .toList();
    }

    private void count(ProfileScope scope, List<ValueTally> tallies) {
        scope.scan(session, rows -> {
            session.run(counting(tallies, rows), row -> {
                tallies.get((int) row.count(0)).add(row);
                return true;
            });
            return true;
        });
    }

    /** The figures of {@link ColumnStats}, in its order. */
    private List<String> statsOf(Column column) {
        String name = dialect.quoteIdentifier(column.name());
        Column.Kind kind = column.kind();
        String none = "cast(NULL AS double)";
        List<String> figures = new ArrayList<>(List.of(dialect.count(column)));
        if (kind == Column.Kind.NESTED) {
            figures.addAll(List.of(none, none));
        } else {
            String ordered = kind.isNumber() || kind.isTime()
                    ? name
                    : "substr(" + fragments.text(column, dialect) + ", 1, " + LONGEST_VALUE + ")";
            String comparable = kind.isFloating()
                    ? "CASE WHEN NOT " + fragments.call("is_nan", dialect, name) + " THEN " + name + " END"
                    : ordered;
            figures.addAll(List.of("min(" + comparable + ")", "max(" + comparable + ")"));
        }
        if (kind.isNumber() || kind.isTime()) {
            String number = kind == Column.Kind.DECIMAL ? fragments.call("exact_double", dialect, name) : name;
            String position = fragments.call(
                    "finite", dialect, kind.isTime() ? fragments.call("seconds", dialect, name) : number);
            figures.addAll(List.of(
                    "min(" + position + ")",
                    "max(" + position + ")",
                    fragments.call("rough_median", dialect, position)));
        } else {
            figures.addAll(Collections.nCopies(3, none));
        }
        return figures;
    }

    private String counting(List<ValueTally> tallies, String rows) {
        List<String> texts = tallies.stream()
                .map(tally -> fragments.text(tally.stats().column(), dialect))
                .toList();
        Map<String, String> values = new HashMap<>();
        values.put("cells", dialect.unpivot(texts, rows));
        Map<String, Predicate<ColumnStats>> kinds = Map.of(
                "floating", stats -> !stats.isCountedInUnits(),
                "exact",
                        stats -> stats.isCountedInUnits()
                                && stats.column().kind().isNumber(),
                "times", stats -> stats.column().kind().isTime());
        kinds.forEach((name, wanted) -> values.put(name, numbersOf(tallies, wanted)));
        Map<String, Function<ValueTally, String>> figures = Map.of(
                "scales", tally -> String.valueOf(tally.stats().scale()),
                "origins", tally -> units(tally, tally.origin()),
                "centres",
                        tally -> SqlDialect.number(
                                tally.centre().subtract(tally.origin()).doubleValue()),
                "unit_widths", tally -> units(tally, tally.bins().width()),
                "widths", tally -> SqlDialect.number(tally.bins().width().doubleValue()),
                "width_digits", tally -> tally.bins().width().unscaledValue().toString(),
                "width_exponents",
                        tally ->
                                dialect.quoteLiteral("E" + -tally.bins().width().scale()));
        figures.forEach((name, figure) ->
                values.put(name, dialect.itemAt(tallies.stream().map(figure).toList(), "col")));
        values.put("top", String.valueOf(ValueTally.TOP_VALUES));
        values.put("longest", String.valueOf(LONGEST_VALUE));
        return fragments.beside(Profiler.class, "values.hql").render(dialect, values);
    }

    /** As text, because Hive reads NULL from an array of wide decimals. */
    private String units(ValueTally tally, BigDecimal number) {
        ColumnStats stats = tally.stats();
        String units = stats.isCountedInUnits() && stats.hasRange()
                ? number.movePointRight(stats.scale()).toBigInteger().toString()
                : "1";
        return dialect.quoteLiteral(units);
    }

    /** The list is never empty. */
    private static String numbersOf(List<ValueTally> tallies, Predicate<ColumnStats> wanted) {
        return IntStream.range(-1, tallies.size())
                .filter(i -> i < 0 || wanted.test(tallies.get(i).stats()))
                .mapToObj(String::valueOf)
                .collect(joining(", "));
    }
}
