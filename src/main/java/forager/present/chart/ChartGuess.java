package forager.present.chart;

import forager.core.data.Column;
import forager.core.data.Result;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A first choice of chart and columns for a result, from its types and its first rows. */
public final class ChartGuess {
    private static final int FEW_SERIES = 7;
    private static final int FEW_BARS = 31;

    private final Result first;
    private final List<String> numbers;
    private final List<String> times;
    private final List<String> categories;

    public ChartGuess(Result firstRows) {
        this.first = firstRows;
        this.numbers = names(Column.Kind::isNumber);
        this.times = names(Column.Kind::isTime);
        this.categories = names(kind -> kind == Column.Kind.TEXT || kind == Column.Kind.BOOLEAN);
    }

    private List<String> names(Predicate<Column.Kind> wanted) {
        return first.columns().stream()
                .filter(column -> wanted.test(column.kind()))
                .map(Column::name)
                .toList();
    }

    /** None for a result that has only nested and binary columns. */
    public Optional<ChartSpec> best() {
        return ofKind(bestKind());
    }

    private ChartSpec.Kind bestKind() {
        List<String> measures = measures();
        if (measures.isEmpty()) {
            return categories.isEmpty() ? ChartSpec.Kind.HISTOGRAM : ChartSpec.Kind.BAR;
        }
        // A summary leads with what it is grouped by. Anything else is rows of data.
        List<String> groups = groups();
        if (groups.isEmpty()) {
            return first.columns().size() == 2 && numbers.size() == 2
                    ? ChartSpec.Kind.SCATTER
                    : ChartSpec.Kind.HISTOGRAM;
        }
        String lead = groups.get(0);
        if (groups.size() == 2 && distinct(groups.get(1)) > FEW_SERIES) {
            return ChartSpec.Kind.HEATMAP;
        }
        if (times.contains(lead) || (numbers.contains(lead) && distinct(lead) > FEW_BARS)) {
            return ChartSpec.Kind.LINE;
        }
        return groups.size() == 2 ? ChartSpec.Kind.STACKED : ChartSpec.Kind.BAR;
    }

    /** The one or two leading columns that tell the rows apart, if there are such and just a few numbers follow them. */
    private List<String> groups() {
        for (int count = 1; count <= Math.min(2, first.columns().size() - 1); count++) {
            List<Column> leading = first.columns().subList(0, count);
            List<Column> rest = first.columns().subList(count, first.columns().size());
            boolean usable = leading.stream()
                    .allMatch(column -> column.kind() == Column.Kind.INTEGER
                            || times.contains(column.name())
                            || categories.contains(column.name()));
            Set<List<?>> keys = new HashSet<>();
            if (usable
                    && rest.size() <= 4
                    && first.rows().stream()
                            .allMatch(row -> keys.add(row.values().subList(0, leading.size())))
                    && rest.stream().anyMatch(column -> column.kind().isNumber())) {
                return leading.stream().map(Column::name).toList();
            }
        }
        return List.of();
    }

    /** The numbers that are worth drawing, the likeliest first. */
    private List<String> measures() {
        List<String> groups = groups();
        return numbers.stream()
                .filter(name -> !groups.contains(name))
                .sorted(Comparator.comparing((String name) -> name.matches("(?i)(.*_)?(id|code)")))
                .toList();
    }

    private long distinct(String name) {
        int column = first.indexOf(name);
        return first.rows().stream().map(row -> row.text(column)).distinct().count();
    }

    /** The likeliest columns for one kind of chart, if the result has any that it can draw. */
    public Optional<ChartSpec> ofKind(ChartSpec.Kind kind) {
        List<String> groups = groups();
        List<String> few = categories.stream()
                .sorted(Comparator.comparing(name -> distinct(name) > FEW_BARS))
                .toList();
        Deque<String> names = joined(groups, few, times, numbers);
        Deque<String> axes = joined(
                groups.stream().filter(name -> !categories.contains(name)).toList(), times, numbers);
        Optional<String> second = groups.stream().skip(1).findFirst();
        return switch (kind) {
            case HISTOGRAM -> spec(kind, joined(measures(), times, numbers).poll(), Optional.empty(), Optional.empty());
            case SCATTER -> {
                String x = joined(measures().size() > 1 ? measures() : List.of(), List.copyOf(axes))
                        .poll();
                yield measureOtherThan(x).flatMap(y -> spec(kind, x, Optional.of(y), Optional.empty()));
            }
            case LINE -> {
                String x = groups.isEmpty() && !axes.isEmpty() ? axes.poll() : names.poll();
                yield measureOtherThan(x).flatMap(y -> spec(kind, x, Optional.of(y), second));
            }
            case BOX ->
                measureOtherThan(null)
                        .map(y -> new ChartSpec(kind, few.stream().limit(1).toList(), List.of(y), Optional.empty()));
            case HEATMAP -> {
                String x = names.poll();
                Optional<String> colour = second.isPresent() ? measureOtherThan(x) : Optional.empty();
                yield names.isEmpty() ? Optional.empty() : spec(kind, x, Optional.of(names.remove()), colour);
            }
            case BAR, STACKED, SHARES, RANKING, DENSITY -> {
                String x = names.poll();
                Optional<String> y = groups.isEmpty() ? Optional.empty() : measureOtherThan(x);
                Optional<String> other =
                        few.stream().filter(name -> !name.equals(x)).findFirst();
                yield spec(kind, x, y, kind == ChartSpec.Kind.BAR || second.isPresent() ? second : other);
            }
        };
    }

    private Optional<String> measureOtherThan(@Nullable String taken) {
        return measures().stream().filter(name -> !name.equals(taken)).findFirst();
    }

    @SafeVarargs
    private static Deque<String> joined(List<String>... lists) {
        Set<String> all = new LinkedHashSet<>();
        for (List<String> list : lists) {
            all.addAll(list);
        }
        return new ArrayDeque<>(all);
    }

    private static Optional<ChartSpec> spec(
            ChartSpec.Kind kind, @Nullable String x, Optional<String> y, Optional<String> by) {
        return x == null
                ? Optional.empty()
                : Optional.of(new ChartSpec(kind, List.of(x), y.stream().toList(), by));
    }
}
