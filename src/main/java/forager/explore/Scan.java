package forager.explore;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.pack.Summary;
import forager.script.Dialect;
import forager.script.Digests;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The one query that counts a summary's rows for several questions. Each partition is read once, and grouped only by the
 * columns that are asked of it.
 */
record Scan(Summary summary, String sql) {
    private record Demand(Optional<Summary.Span> span, List<String> keys) {}

    /** @param wide whether it is to serve the same questions for any range of partitions */
    static List<Scan> of(List<Question> questions, Dialect dialect, boolean wide) {
        Map<String, Summary> summaries = new LinkedHashMap<>();
        Map<String, List<Demand>> demands = new HashMap<>();
        for (Question question : questions) {
            for (Summary.Use use : question.exploration().summaries()) {
                String rows = use.summary().rows(dialect, question.arguments());
                summaries.put(rows, use.summary());
                demands.computeIfAbsent(rows, key -> new ArrayList<>())
                        .add(new Demand(
                                use.summary()
                                        .split()
                                        .map(split -> wide ? split.whole() : split.in(question.arguments())),
                                use.keys()));
            }
        }
        return summaries.entrySet().stream()
                .map(each -> new Scan(
                        each.getValue(),
                        counting(each.getValue(), each.getKey(), requireNonNull(demands.get(each.getKey())), dialect)))
                .toList();
    }

    private static String counting(Summary summary, String rows, List<Demand> demands, Dialect dialect) {
        List<String> all = summary.columns(keys(demands.stream())).toList();
        return stretches(demands).stream()
                .map(stretch -> {
                    List<String> grouped = summary.columns(stretch.keys).toList();
                    return "SELECT "
                            + all.stream()
                                    .map(key -> (grouped.contains(key) ? "" : "NULL AS ") + dialect.name(key) + ", ")
                                    .collect(joining())
                            + "count(*) AS n FROM " + rows + summary.where(dialect, stretch.span)
                            + (grouped.isEmpty()
                                    ? ""
                                    : grouped.stream().map(dialect::name).collect(joining(", ", " GROUP BY ", "")));
                })
                .collect(joining("\nUNION ALL\n"));
    }

    /** The partitions, cut wherever a demand starts or ends. */
    private static List<Demand> stretches(List<Demand> demands) {
        long[] cuts = demands.stream()
                .flatMap(demand -> demand.span.stream())
                .flatMapToLong(span -> LongStream.of(span.first(), span.last() + 1))
                .distinct()
                .sorted()
                .toArray();
        if (cuts.length == 0) {
            return List.of(new Demand(Optional.empty(), keys(demands.stream())));
        }
        List<Demand> stretches = new ArrayList<>();
        for (int i = 1; i < cuts.length; i++) {
            Summary.Span span = new Summary.Span(cuts[i - 1], cuts[i] - 1);
            List<Demand> covering = demands.stream()
                    .filter(demand -> demand.span
                            .filter(own -> own.first() <= span.first() && own.last() >= span.last())
                            .isPresent())
                    .toList();
            if (!covering.isEmpty()) {
                stretches.add(new Demand(Optional.of(span), keys(covering.stream())));
            }
        }
        return stretches;
    }

    private static List<String> keys(Stream<Demand> demands) {
        return demands.flatMap(demand -> demand.keys.stream()).distinct().toList();
    }

    /** The same for the same query. */
    String id() {
        return Digests.of(sql).substring(0, 16);
    }
}
