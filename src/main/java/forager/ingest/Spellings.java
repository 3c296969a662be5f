package forager.ingest;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.warehouse.Column;
import forager.warehouse.Row;
import forager.warehouse.Session;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Works out how a file spells its numbers and times. Where the file allows two readings, it does not guess. */
final class Spellings {
    private static final int SAMPLED_ROWS = 2000;

    private final Session engine;
    private final CsvLayout layout;
    private final List<Column> columns;

    Spellings(Session engine, CsvLayout layout, List<Column> columns) {
        this.engine = engine;
        this.layout = layout;
        this.columns = columns;
    }

    /** Options for read_csv, each followed by a comma. */
    String options(ReadOptions.DateOrder order) {
        return (hasDecimalCommas() ? "decimal_separator = ',', " : hasThousands() ? "thousands = ',', " : "")
                + timeFormat(order)
                        .map(format -> "timestampformat = " + LOCAL.text(format) + ", ")
                        .orElse("");
    }

    /** 1,234 alone could be a thousand, so it takes a value such as 1,5 and none with a point. */
    private boolean hasDecimalCommas() {
        return values(Column.Kind::isNumber, true)
                .map(values ->
                        engine.query("SELECT count_if(regexp_full_match(value, '[+-]?\\d*,(\\d{1,2}|\\d{4,})')) > 0"
                                + " AND count_if(value LIKE '%.%') = 0 FROM " + values))
                .filter(answer -> Objects.equals(answer.rows().get(0).get(0), true))
                .isPresent();
    }

    /** Where all numbers are whole, 1,234 can only be over a thousand. Such values are rare, so every row is looked at. */
    private boolean hasThousands() {
        return columns.stream().noneMatch(column -> column.kind() == Column.Kind.DOUBLE)
                && values(Column.Kind::isNumber, false)
                        .map(values -> engine.query(
                                "SELECT bool_and(regexp_full_match(value, '[+-]?[1-9]\\d{0,2}(,\\d{3})+')) FROM "
                                        + values + " WHERE contains(value, ',')"))
                        .filter(answer -> Objects.equals(answer.rows().get(0).get(0), true))
                        .isPresent();
    }

    /** Empty for year-first times, which DuckDB reads in all their usual forms. */
    private Optional<String> timeFormat(ReadOptions.DateOrder order) {
        Predicate<Column.Kind> times = kind -> kind == Column.Kind.TIMESTAMP;
        Optional<String> example = values(times, true)
                .flatMap(values -> engine
                        .query("SELECT min(value) FROM " + values
                                + " GROUP BY regexp_replace(value, '\\d+', '0', 'g') ORDER BY count(*) DESC, 1 LIMIT 1")
                        .firstColumn()
                        .stream()
                        .findFirst());
        if (example.isEmpty() || example.get().matches("(?i)\\d{4}[-/].*(?<![AP]M)")) {
            return Optional.empty();
        }
        List<String> formats = TimeFormats.candidates(example.get(), order);
        Row readable = engine.row("SELECT "
                + formats.stream()
                        .map(format -> "count(try_strptime(value, " + LOCAL.text(format) + "))")
                        .collect(joining(", "))
                + " FROM " + values(times, false).orElseThrow());
        int best = IntStream.range(0, formats.size())
                .boxed()
                .max(Comparator.comparing(readable::count))
                .orElseThrow();
        if (readable.count(best) == 0) {
            return Optional.empty();
        }
        // One odd value must not settle the order, so the loser has to fail on dates that the winner reads, and never
        // the reverse.
        if (formats.size() == 2
                && isAmbiguous(
                        formats.get(best),
                        formats.get(1 - best),
                        values(times, false).orElseThrow())) {
            throw new Failure(TimeFormats.ambiguity(example.get()));
        }
        return Optional.of(formats.get(best));
    }

    private boolean isAmbiguous(String winner, String loser, String values) {
        Row counts = engine.row(
                ("SELECT count_if(a IS NOT NULL AND b IS NULL), count_if(b IS NOT NULL AND a IS NULL), count_if(a <> b)"
                                + " FROM (SELECT try_strptime(value, %s) AS a, try_strptime(value, %s) AS b FROM %s)")
                        .formatted(LOCAL.text(winner), LOCAL.text(loser), values));
        return counts.count(2) > 0 && (counts.count(0) == 0 || counts.count(1) > 0);
    }

    /** A subquery with every value of the columns of some kinds, if there are such columns. */
    private Optional<String> values(Predicate<Column.Kind> kinds, boolean sampled) {
        String names = columns.stream()
                .filter(column -> kinds.test(column.kind()))
                .map(column -> LOCAL.name(column.name()))
                .collect(joining(", "));
        return Optional.of(names)
                .filter(list -> !list.isEmpty())
                .map(list -> "(FROM (SELECT trim(unnest([" + list + "])) AS value FROM (FROM " + layout.asText()
                        + (sampled ? " LIMIT " + SAMPLED_ROWS : "") + ")) WHERE value <> '')");
    }
}
