package forager.feature.cube;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.engine.Partition;
import forager.engine.Session;
import forager.feature.pack.Fragments;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A few thousand of a subject's rows, from which tiles and bins are chosen. No figure comes from them.
 *
 * @param first without nested and binary columns, and with long texts cut short
 * @param rows how many there are in all; empty if there is no telling
 * @param counted whether that number is more than a guess
 */
public record Glance(Result first, OptionalLong rows, boolean counted) {
    private static final int MAX_ROWS = 6000;
    private static final int MAX_VALUES = 300_000;
    private static final int LONGEST_TEXT = 200;
    /** How much smaller than as text a row is in a columnar file, roughly. */
    private static final int COLUMNAR_SHRINKING = 5;

    /** @param cheap whether the whole may be scanned for it */
    static Glance of(Survey survey, Session session, Fragments fragments, boolean cheap) {
        List<Column> columns =
                survey.columns().stream().filter(RowSql::isUsable).toList();
        if (columns.isEmpty()) {
            throw new Failure(survey.subject().name()
                    + " has only nested and binary columns. Explore a query that takes them apart.");
        }
        int limit = Math.max(100, Math.min(MAX_ROWS, MAX_VALUES / columns.size()));
        List<Partition> all = survey.chosen().isEmpty() ? survey.partitions() : survey.chosen();
        if (cheap) {
            long count = count(survey, session, fragments);
            String spread = survey.isPlainTable() && count > limit
                    ? fragments.call("one_stored_row_in", session.dialect(), String.valueOf(count / limit + 1))
                    : "";
            return new Glance(
                    new Result(columns, fetch(survey, session, columns, survey.chosen(), spread, limit), count > limit),
                    OptionalLong.of(count),
                    survey.subject().where().isEmpty());
        }
        List<Row> first = new ArrayList<>();
        List<List<Partition>> places = all.isEmpty()
                ? List.of(List.of())
                : IntStream.of(0, all.size() / 2, all.size() - 1)
                        .distinct()
                        .mapToObj(i -> List.of(all.get(i)))
                        .toList();
        boolean whole = all.size() <= places.size();
        for (List<Partition> place : places) {
            List<Row> some = fetch(survey, session, columns, place, "", limit / places.size());
            whole &= some.size() < limit / places.size();
            first.addAll(some);
        }
        if (first.isEmpty() && !whole) {
            first = fetch(survey, session, columns, survey.chosen(), "", limit);
        }
        return new Glance(
                new Result(columns, first, !whole),
                whole ? OptionalLong.of(first.size()) : guessRows(survey, first),
                whole);
    }

    static long count(Survey survey, Session session, Fragments fragments) {
        return survey.read(
                        session,
                        survey.chosen(),
                        rows -> "SELECT " + fragments.call("count_rows", session.dialect()) + " FROM " + rows,
                        session::row)
                .count(0);
    }

    /** Plain columns and no condition, so that Hive starts no job. */
    private static List<Row> fetch(
            Survey survey, Session session, List<Column> columns, List<Partition> from, String condition, int limit) {
        return survey.read(
                session,
                from,
                condition,
                rows -> "SELECT " + session.dialect().names(columns) + " FROM " + rows + " LIMIT " + limit,
                sql -> {
                    List<Row> rows = new ArrayList<>();
                    session.run(
                            sql,
                            row -> rows.add(Row.of(row.values().stream()
                                    .map(value -> value instanceof String text && text.length() > LONGEST_TEXT
                                            ? text.substring(0, LONGEST_TEXT)
                                            : value)
                                    .toArray())));
                    return rows;
                });
    }

    private static OptionalLong guessRows(Survey survey, List<Row> first) {
        double length = first.stream()
                .mapToInt(row -> IntStream.range(0, row.values().size())
                        .map(i -> row.text(i).length() + 1)
                        .sum())
                .average()
                .orElse(0);
        boolean columnar = survey.table()
                .filter(table -> List.of("ORC", "Parquet").contains(table.format()))
                .isPresent();
        return survey.bytes() == 0 || length == 0
                ? OptionalLong.empty()
                : OptionalLong.of((long) ((double) survey.bytes() / length * (columnar ? COLUMNAR_SHRINKING : 1)));
    }

    Glance withRows(long count) {
        return new Glance(first, OptionalLong.of(count), /* counted= */ true);
    }

    /** Without its NULLs. */
    public List<Object> values(Column column) {
        int index = first.columns().indexOf(column);
        return index < 0
                ? List.of()
                : first.rows().stream()
                        .flatMap(row -> Stream.ofNullable(row.get(index)))
                        .toList();
    }

    public long distinct(Column column) {
        return values(column).stream().distinct().count();
    }

    /** How many rows have each finite number. */
    public NavigableMap<Double, Long> numbers(Column column) {
        NavigableMap<Double, Long> numbers = new TreeMap<>();
        values(column).stream()
                .mapToDouble(value -> Row.of(value).position(0))
                .filter(Double::isFinite)
                .forEach(number -> numbers.merge(number, 1L, Long::sum));
        return numbers;
    }
}
