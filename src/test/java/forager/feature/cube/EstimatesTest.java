package forager.feature.cube;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import forager.core.job.Progress;
import forager.testing.Rig;
import forager.testing.Target;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each of 400 groups is a separate trial of an interval. */
class EstimatesTest {
    private static final int GROUPS = 400;

    @Test
    void intervalsHoldTheTruthAsOftenAsTheyClaim() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            // Tips have a long tail, a tenth of the rows are there three times, and the groups differ in size.
            rig.sql("""
                CREATE SCHEMA DB; CREATE TABLE DB.t AS
                SELECT 'g' || (hash(i, 1) % 400 * (hash(i, 6) % 3 + 1) // 3) AS g, (hash(i, 2) % 60)::INT AS side, 10 + hash(i, 3) % 100000 / 1000 AS fare,
                  CASE WHEN i % 7 > 0 THEN pow(-ln((hash(i, 4) % 1000000 + 1) / 1000001), 2) END AS tip, 'u' || hash(i, 5) % 50000 AS who
                FROM range(500000) r(i), range(3) copies(c) WHERE c = 0 OR i % 10 = 0""");
            Cubes usual = rig.cubes();
            Cubes cubes = new Cubes(
                    new CubeCache(rig.workbench.home(), new CubeLimits(1000, 1_000_000, 80_000, 1 << 30)),
                    usual.warehouse(),
                    "",
                    usual.fragments());
            Survey survey = cubes.survey(Subject.of(rig.table("t")), new Progress());
            List<Column> columns = survey.columns();
            Map<String, String> plain = new TreeMap<>(Map.of(
                    "count",
                    "count(*)",
                    "sum(tip)",
                    "sum(tip)",
                    "mean(tip)",
                    "avg(tip)",
                    "mean(fare)",
                    "avg(fare)",
                    "sum(tip)/sum(fare)",
                    "sum(tip) / sum(fare)",
                    "median(fare)",
                    "median(fare)",
                    "max(tip)",
                    "max(tip)"));
            List<Measure> measures = plain.keySet().stream()
                    .map(name -> Measure.parse(name, columns))
                    .toList();
            Measure distinct = Measure.parse("distinct(who)", columns);
            Function<String, List<Axis>> by = name -> List.of(Axis.of(Field.parse(name, columns)));
            CubeDemand demand = new CubeDemand(
                    List.of(
                            new CubeDemand.View(
                                    by.apply("g"),
                                    Stream.concat(measures.stream(), Stream.of(distinct))
                                            .toList()),
                            new CubeDemand.View(by.apply("side"), measures)),
                    List.of(),
                    List.of(),
                    false);

            try (Cube cube = cubes.scan(survey, demand, Cubes.Manner.plain(false), new Progress())) {
                assertThat(cube.sampledOneIn()).isEqualTo(8);
                plain.forEach((measure, sql) -> check(rig, cube, columns, measure, sql, "side < 40"));
                check(rig, cube, columns, "distinct(who)", "count(DISTINCT who)", "");
                check(rig, cube, columns, "median(fare)", "median(fare)", "");
                check(rig, cube, columns, "count", "count(*)", "side = 7");
            }
        }
    }

    private static void check(Rig rig, Cube cube, List<Column> columns, String measure, String sql, String filter) {
        Question question = Question.of(
                List.of(new ValueDimension(columns.get(0))),
                List.of(Measure.parse(measure, columns)),
                Filter.parse(filter, columns));
        Map<String, Amount> estimates = cube.ask(question).stream()
                .collect(Collectors.toMap(
                        cell -> cell.key().text(0), cell -> cell.amounts().get(0)));
        List<Row> truth = rig.inSession(session -> session.query("SELECT g, " + sql + " FROM " + rig.table("t")
                        + (filter.isEmpty() ? "" : " WHERE " + filter) + " GROUP BY g")
                .rows());
        Function<Row, Amount> estimate =
                row -> estimates.getOrDefault(row.text(0), cube.absent(question).get(0));
        List<Row> bounded = truth.stream()
                .filter(row -> Double.isFinite(estimate.apply(row).low()))
                .toList();
        double covered = (double) bounded.stream()
                        .filter(row -> estimate.apply(row).low() <= row.position(1)
                                && row.position(1) <= estimate.apply(row).high())
                        .count()
                / bounded.size();
        System.out.printf("Covered: %s where %s: %.3f of %d%n", measure, filter, covered, bounded.size());

        assertThat(estimates.values()).as(measure).allMatch(Amount::estimated);
        assertThat(bounded.size()).as(measure).isGreaterThan(GROUPS / 2);
        // 95%, less two standard errors of this trial.
        assertThat(covered).as(measure).isGreaterThan(0.928);
        if (measure.equals("mean(fare)")) {
            assertThat(bounded.stream()
                            .mapToDouble(row -> (estimate.apply(row).high()
                                            - estimate.apply(row).low())
                                    / row.position(1))
                            .average()
                            .orElseThrow())
                    .as("not so wide as to be useless")
                    .isLessThan(0.3);
        }
    }
}
