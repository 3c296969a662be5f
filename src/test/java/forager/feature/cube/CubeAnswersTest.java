package forager.feature.cube;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.job.Progress;
import forager.engine.Session;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Random filters and measures, held to plain SQL. That is written here by hand, and runs in DuckDB on the same rows, because Hive's
 * own comparisons with NaN depend on how it runs a query.
 */
class CubeAnswersTest {
    private static final int ROWS = 900;

    /** Something in Forager's words, and in plain SQL. */
    private record Both(String forager, String sql) {}

    private static final List<Both> GROUPS = List.of(
            new Both("kind", "kind"),
            new Both("paid", "paid"),
            new Both("n", "n"),
            new Both("part", "part"),
            new Both("at:day", "\"at\"::DATE"),
            new Both("at:hour", "hour(\"at\")"),
            new Both("at:weekday", "isodow(\"at\")"),
            new Both("at:month", "date_trunc('month', \"at\")::DATE"),
            new Both("noted:year", "date_trunc('year', try_cast(noted AS DATE))::DATE"));
    private static final List<Both> MEASURES = List.of(
            new Both("count", "count(*)"),
            new Both("sum(x)", "sum(x)"),
            new Both("mean(x)", "avg(x)"),
            new Both("min(x)", "min(x)"),
            new Both("max(x)", "max(x)"),
            new Both("sum(price)", "sum(price)"),
            new Both("mean(price)", "avg(price)"),
            new Both("sum(big)", "sum(big)"),
            new Both("max(at)", "max(\"at\")"),
            new Both("min(kind)", "min(kind)"),
            new Both("sum(price)/sum(n)", "sum(price) / nullif(sum(n), 0)"),
            new Both("median(n)", "median(n)"),
            new Both("distinct(kind)", "count(DISTINCT kind)"));
    private static final List<Both> TESTS = List.of(
            new Both("kind = a", "kind = 'a'"),
            new Both("kind in ('', 'it''s|50%')", "kind IN ('', 'it''s|50%')"),
            new Both("kind is null", "kind IS NULL"),
            new Both("kind ilike 'IT_S%\\%'", "kind ILIKE 'IT_S%!%' ESCAPE '!'"),
            new Both("paid = false", "NOT paid"),
            new Both("n between 1 and 2.5", "n BETWEEN 1 AND 2.5"),
            new Both("n != 0", "n <> 0"),
            new Both("part >= 2", "part >= 2"),
            new Both("x >= 0.5", "x >= 0.5"),
            new Both("x < 1", "x < 1"),
            new Both("x = NaN", "isnan(x)"),
            new Both("x > 0.33", "x > 0.33"),
            new Both("x = Infinity", "x = 'inf'"),
            new Both("f <= 0.7", "f <= 0.7::FLOAT"),
            new Both("price < 20", "price < 20"),
            new Both("at = 2024-03", "\"at\" >= '2024-03-01' AND \"at\" < '2024-04-01'"),
            new Both("at > 2024-03-10 02", "\"at\" >= '2024-03-10 03:00:00'"),
            new Both("at:hour <= 11", "hour(\"at\") <= 11"),
            new Both("at:weekday in (6, 7)", "isodow(\"at\") > 5"),
            new Both("noted:day is null", "try_cast(noted AS DATE) IS NULL"));

    private final Random random = new Random(17);

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private String orNull(String value) {
        return random.nextInt(12) == 0 ? "" : value;
    }

    /** Every value goes as text, which each engine casts. */
    private static void create(Rig rig, Path file, boolean local) {
        rig.run("import", file, "--table", rig.table("raw")).succeeded();
        UnaryOperator<String> text = name -> "CASE WHEN length(" + name + ") > 1 THEN substr(" + name + ", 2) END";
        String select =
                "SELECT CASE WHEN kind <> 'v' THEN substr(kind, 3) END AS kind, CASE WHEN paid <> 'v' THEN paid = 'vtrue' END AS paid, cast(%s AS int) AS n, cast(%s AS double) AS x, cast(%s AS float) AS f, cast(%s AS decimal(9,2)) AS price, cast(%s AS bigint) AS big, cast(%s AS timestamp) AS %s, %s AS noted, cast(%s AS int) AS part FROM DB.raw"
                        .formatted(
                                text.apply("n"),
                                text.apply("x"),
                                text.apply("f"),
                                text.apply("price"),
                                text.apply("big"),
                                text.apply("seen"),
                                local ? "\"at\"" : "`at`",
                                text.apply("noted"),
                                text.apply("piece"));
        rig.sql(
                local
                        ? "CREATE TABLE DB.t AS " + select
                        : "CREATE TABLE DB.t (kind string, paid boolean, n int, x double, f float, price decimal(9,2), big bigint, `at` timestamp, noted string) PARTITIONED BY (part int) STORED AS ORC;"
                                + " SET hive.exec.dynamic.partition.mode=nonstrict; INSERT INTO DB.t PARTITION (part) "
                                + select);
    }

    private String rows() {
        StringBuilder csv = new StringBuilder("kind;paid;n;x;f;price;big;seen;noted;piece\n");
        for (int i = 0; i < ROWS; i++) {
            LocalDateTime at = LocalDateTime.of(2024, 2, 27, 3, 0)
                    .plusDays(random.nextInt(9) * 5L)
                    .plusHours(random.nextInt(4) * 6L)
                    .plusSeconds(random.nextInt(3600));
            String x = random.nextInt(60) == 0
                    ? any(List.of("NaN", "Infinity", "-0.0", "1e12", "-5"))
                    : BigDecimal.valueOf(random.nextInt(200), 2).toString();
            csv.append(Stream.of(
                            orNull("_" + any(List.of("a", "a", "b", "", "it's|50%", "%n"))),
                            orNull("" + random.nextBoolean()),
                            orNull("" + random.nextInt(4)),
                            orNull(x),
                            orNull(BigDecimal.valueOf(random.nextInt(200), 2).toString()),
                            orNull(BigDecimal.valueOf(random.nextInt(5000), 2).toString()),
                            orNull("" + (Long.MAX_VALUE - random.nextInt(9))),
                            orNull(Row.of(at).text(0)),
                            orNull(any(List.of("2023-05-06", "2024-01-02 03:04:05", "never"))),
                            "" + (1 + i % 3))
                    .map(value -> "v" + value)
                    .collect(joining(";", "", "\n")));
        }
        return csv.toString();
    }

    private Both filter(int depth) {
        if (depth == 0 || random.nextInt(3) == 0) {
            return any(TESTS);
        }
        Both one = filter(depth - 1);
        Both other = filter(depth - 1);
        return switch (random.nextInt(4)) {
            case 0 -> new Both("not (" + one.forager + ")", "NOT (" + one.sql + ")");
            case 1 -> new Both("except (" + one.forager + ")", "(" + one.sql + ") IS NOT TRUE");
            default -> {
                String form = any(List.of("(%s) and (%s)", "(%s) or (%s)"));
                yield new Both(form.formatted(one.forager, other.forager), form.formatted(one.sql, other.sql));
            }
        };
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void everyFigureEqualsPlainSqlOrIsMarkedAsAnEstimate(Target target) throws IOException {
        try (Rig rig = new Rig(target);
                Rig plain = new Rig(Target.LOCAL)) {
            Path file = rig.write("rows.csv", rows());
            create(rig.withoutStorage(), file, target == Target.LOCAL);
            create(plain, file, true);
            Cubes usual = rig.cubes();
            Survey survey = usual.survey(Subject.of(rig.table("t")), new Progress());
            List<Column> columns = survey.columns();
            Function<Both, Filter> parsed = filter -> Filter.parse(filter.forager, columns);
            List<Measure> measures = MEASURES.stream()
                    .map(measure -> Measure.parse(measure.forager, columns))
                    .toList();
            List<CubeDemand.View> views = Stream.concat(
                            GROUPS.stream().map(Both::forager), Stream.of("x", "f", "price"))
                    .map(name -> new CubeDemand.View(List.of(Axis.natural(Field.parse(name, columns))), measures))
                    .toList();
            Cubes layered = new Cubes(
                    new CubeCache(rig.workbench.home(), new CubeLimits(10, 100_000, ROWS / 2, 1 << 30)),
                    usual.warehouse(),
                    "layered",
                    usual.fragments());
            Both early = new Both("x < 1 and price < 20 and f < 1.5", "x < 1 AND price < 20 AND f < 1.5");
            List<Both> few = List.of(filter(2), filter(2), TESTS.get(11));

            try (Session session = plain.warehouse().open(new Progress());
                    Cube whole = usual.scan(
                            survey,
                            new CubeDemand(
                                    views, List.of(), TESTS.stream().map(parsed).toList(), false),
                            Cubes.Manner.plain(false),
                            new Progress());
                    Cube sampled = layered.scan(
                            survey,
                            new CubeDemand(
                                    views, List.of(), few.stream().map(parsed).toList(), false),
                            Cubes.Manner.plain(false),
                            new Progress());
                    Cube exact = layered.scan(
                            survey,
                            new CubeDemand(
                                    views, List.of(), few.stream().map(parsed).toList(), true),
                            Cubes.Manner.plain(false),
                            new Progress())) {
                String table = plain.database + ".t";
                assertThat(List.of(whole.sampledOneIn(), exact.sampledOneIn())).containsOnly(1L);
                assertThat(sampled.sampledOneIn()).isGreaterThan(1);
                for (int i = 0; i < 60; i++) {
                    Both filter = i < TESTS.size() ? TESTS.get(i) : filter(3);
                    compare(whole, any(GROUPS), filter, columns, session, table);
                }
                for (Both group : GROUPS) {
                    compare(exact, group, any(few), columns, session, table);
                    compare(sampled, group, new Both("", "true"), columns, session, table);
                    Question question = Question.of(List.of(dimension(group, columns)), measures, parsed.apply(early));
                    Set<String> keys = Set.copyOf(
                            session.query("SELECT DISTINCT " + group.sql + " FROM " + table + " WHERE " + early.sql)
                                    .firstColumn());
                    assertThat(sampled.ask(question))
                            .as(group.forager)
                            .isNotEmpty()
                            .allMatch(cell -> keys.contains(cell.key().text(0))
                                    && cell.amounts().stream().allMatch(Amount::estimated));
                }
                for (String name : List.of("x", "f", "price")) {
                    checkBins(whole, Column.find(columns, name).orElseThrow(), session, table);
                }
                List<Dimension> periods = GROUPS.stream()
                        .skip(7)
                        .map(group -> dimension(group, columns))
                        .toList();
                String sql = new SelectedRows(usual, survey, Filter.all())
                        .sql(periods, List.of(Measure.COUNT))
                        .replaceFirst(";\\s*$", "");
                assertThat(Rig.spelled(rig.inSession(own -> own.query(sql))))
                        .isEqualTo(Rig.spelled(session.query("SELECT " + GROUPS.get(7).sql + ", " + GROUPS.get(8).sql
                                + ", count(*) FROM " + table + " GROUP BY ALL")));
                Both filter = filter(2);
                assertThat(new SelectedRows(usual, survey, parsed.apply(filter))
                                .first(ROWS, new Progress())
                                .rows())
                        .hasSize((int) session.count(table + " WHERE " + filter.sql));
            }
        }
    }

    private static Dimension dimension(Both group, List<Column> columns) {
        return Axis.of(Field.parse(group.forager, columns)).dimension().orElseThrow();
    }

    private static void compare(Cube cube, Both group, Both filter, List<Column> columns, Session plain, String table) {
        List<Measure> measures = MEASURES.stream()
                .map(measure -> Measure.parse(measure.forager, columns))
                .toList();
        List<Question.Cell> cells = cube.ask(
                Question.of(List.of(dimension(group, columns)), measures, Filter.parse(filter.forager, columns)));
        List<Row> expected = plain.query("SELECT " + group.sql + ", "
                        + MEASURES.stream().map(Both::sql).collect(joining(", ")) + " FROM " + table + " WHERE "
                        + filter.sql + " GROUP BY 1 ORDER BY 1")
                .rows();
        String what = group.forager + " where " + filter.forager;
        assertThat(cells.stream().map(cell -> cell.key().textOrNull(0)))
                .as(what)
                .containsExactlyElementsOf(
                        expected.stream().map(row -> row.textOrNull(0)).toList());
        for (int i = 0; i < cells.size(); i++) {
            for (int m = 0; m < measures.size(); m++) {
                Amount amount = cells.get(i).amounts().get(m);
                assertThat(amount.estimated()).as(what).isFalse();
                if (expected.get(i).get(m + 1) instanceof Double number && Double.isFinite(number)) {
                    assertThat(amount.number())
                            .as(measures.get(m) + " by " + what)
                            .isCloseTo(number, within(1e-9 * Math.max(1, Math.abs(number))));
                } else {
                    assertThat(Row.of(amount.value()).textOrNull(0))
                            .as(measures.get(m) + " by " + what)
                            .isEqualTo(expected.get(i).textOrNull(m + 1));
                }
            }
        }
    }

    /** A bin holds the rows that its edges, as they are written, let through. */
    private static void checkBins(Cube cube, Column column, Session plain, String table) {
        BinDimension bins = cube.binsOf(column).orElseThrow();
        String written = column.name() + "::VARCHAR::DECIMAL(30,4)";
        assertThat(cube.ask(
                        Question.of(List.of(bins), List.of(Measure.COUNT), bins.between(bins.first(), bins.last()))))
                .hasSizeGreaterThan(10)
                .allSatisfy(cell -> assertThat(cell.amounts().get(0).value())
                        .as(column + " " + cell.key())
                        .isEqualTo(plain.count(table
                                + " WHERE CASE WHEN abs(%s) < 1e9 THEN %2$s >= %3$s AND %2$s < %4$s END"
                                        .formatted(
                                                column.name(),
                                                written,
                                                bins.edge(cell.key().count(0)).toPlainString(),
                                                bins.edge(cell.key().count(0) + 1)
                                                        .toPlainString()))));
    }
}
