package forager.profile;

import static java.util.stream.Collectors.joining;

import forager.chart.Bins;
import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.pack.Fragments;
import forager.script.Dialect;
import forager.warehouse.Column;
import forager.warehouse.Row;
import forager.warehouse.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Profiles every column in two scans: one for the counts and ranges, and one that counts each value. */
public final class Profiler {
    public static final int MOST_COLUMNS = 2000;
    private static final int LONGEST_VALUE = 200;
    private static final int OUTLINE_FIGURES = 7;

    private final Session session;
    private final Dialect dialect;
    private final Fragments fragments;
    private final Progress progress;

    public Profiler(Session session, Fragments fragments, Progress progress) {
        this.session = session;
        this.dialect = session.dialect();
        this.fragments = fragments;
        this.progress = progress;
    }

    /** @param names empty for all the columns */
    public List<ColumnProfile> profile(Scope scope, List<String> names) {
        List<Column> columns = names.isEmpty()
                ? scope.table().allColumns()
                : names.stream().map(scope.table()::column).distinct().toList();
        if (columns.size() > MOST_COLUMNS) {
            throw new Failure(
                    "A profile takes at most " + Quantities.count(MOST_COLUMNS, "column") + ". Name some (--columns).");
        }
        progress.step("Scan 1 of 2: counts and ranges");
        String figures =
                columns.stream().flatMap(column -> outlining(column).stream()).collect(joining(", "));
        Row outlines = scope.scan(session, rows -> session.query("SELECT count(*), " + figures + " FROM " + rows))
                .rows()
                .get(0);
        List<Tally> tallies = IntStream.range(0, columns.size())
                .mapToObj(i -> new Tally(columns.get(i), outline(outlines, 1 + i * OUTLINE_FIGURES)))
                .toList();
        progress.step("Scan 2 of 2: values");
        scope.scan(session, rows -> {
            session.run(counting(tallies, rows), row -> {
                tallies.get((int) row.count(0)).add(row);
                return true;
            });
            return true;
        });
        return tallies.stream().map(tally -> tally.finish(outlines.count(0))).toList();
    }

    /** The figures of {@link Tally.Outline}, in its order. */
    private List<String> outlining(Column column) {
        String name = dialect.name(column.name());
        Column.Kind kind = column.kind();
        String none = "cast(NULL AS double)";
        List<String> figures = new ArrayList<>(List.of(column.counting(dialect)));
        if (kind == Column.Kind.NESTED) {
            figures.addAll(List.of(none, none));
        } else {
            String ordered = kind.isNumber() || kind.isTime()
                    ? name
                    : "substr(" + fragments.text(column, dialect) + ", 1, " + LONGEST_VALUE + ")";
            String comparable = kind == Column.Kind.DOUBLE || kind == Column.Kind.FLOAT
                    ? "CASE WHEN NOT " + fragments.call("is_nan", dialect, name) + " THEN " + name + " END"
                    : ordered;
            figures.addAll(List.of("min(" + comparable + ")", "max(" + comparable + ")"));
        }
        if (kind.isNumber() || kind.isTime()) {
            String position =
                    fragments.call("finite", dialect, kind.isTime() ? fragments.call("seconds", dialect, name) : name);
            figures.addAll(List.of(
                    "min(" + position + ")",
                    "max(" + position + ")",
                    fragments.call("rough_median", dialect, position),
                    kind.isTime() ? none : "avg(" + position + ")"));
        } else {
            figures.addAll(Collections.nCopies(4, none));
        }
        return figures;
    }

    private static Tally.Outline outline(Row row, int at) {
        return new Tally.Outline(
                row.count(at),
                row.get(at + 1) == null ? null : row.text(at + 1),
                row.get(at + 2) == null ? null : row.text(at + 2),
                row.position(at + 3),
                row.position(at + 4),
                row.position(at + 5),
                row.position(at + 6));
    }

    private String counting(List<Tally> tallies, String rows) {
        String texts = tallies.stream()
                .map(tally -> fragments.text(tally.column(), dialect))
                .collect(joining(", "));
        Map<String, String> values = new HashMap<>();
        values.put(
                "cells",
                dialect == Dialect.HIVE
                        ? "SELECT col, val FROM (SELECT array(" + texts + ") AS vals FROM " + rows
                                + ") wide LATERAL VIEW posexplode(vals) cell AS col, val"
                        : "SELECT unnest(range(" + tallies.size() + ")) AS col, unnest([" + texts + "]) AS val FROM "
                                + rows);
        values.put("numbers", numbersOf(tallies, Column.Kind::isNumber));
        values.put("times", numbersOf(tallies, Column.Kind::isTime));
        values.put("origins", byColumn(tallies, tally -> tally.bins().start()));
        values.put("widths", byColumn(tallies, tally -> tally.bins().width()));
        values.put("centres", byColumn(tallies, Tally::centre));
        values.put("slack", Dialect.number(Bins.SLACK));
        values.put("top", String.valueOf(Tally.TOP_VALUES));
        values.put("longest", String.valueOf(LONGEST_VALUE));
        return fragments.beside(Profiler.class, "values.hql").render(dialect, values);
    }

    /** The list is never empty. */
    private static String numbersOf(List<Tally> tallies, Predicate<Column.Kind> wanted) {
        return IntStream.range(-1, tallies.size())
                .filter(i -> i < 0 || wanted.test(tallies.get(i).column().kind()))
                .mapToObj(String::valueOf)
                .collect(joining(", "));
    }

    private String byColumn(List<Tally> tallies, ToDoubleFunction<Tally> figure) {
        String list = tallies.stream()
                .map(tally -> Dialect.number(figure.applyAsDouble(tally)))
                .collect(joining(", "));
        return dialect == Dialect.HIVE ? "array(" + list + ")[col]" : "[" + list + "][col + 1]";
    }
}
