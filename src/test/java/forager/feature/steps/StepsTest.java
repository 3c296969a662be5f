package forager.feature.steps;

import static forager.engine.Dialects.DUCKDB;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.engine.Table;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class StepsTest {
    private static final String ROWS = """
            id,order,price,big,placed,noted,tags
            1,It's 50%,2.675,2000000000,2013-03-10 02:30:00,2013-01-31 23:00:00,1
            2,b,-0.5,2000000000,2013-03-31 23:59:00,soon,0
            3,"",,1,2013-04-01 00:00:00,2013-02-01,
            4,,10,,,12.5,0
            """;

    private static StepRunner runner(Rig rig) {
        return new StepRunner(
                rig.inSession(session -> session.catalog().get(rig.table("t"))),
                rig.workbench.packs().commonFragments());
    }

    private static List<String> lines(Result result) {
        return result.rows().stream()
                .map(row -> Rig.spelled(new Result(result.columns(), List.of(row), false))
                        .get(0))
                .toList();
    }

    private static Step compute(String name, String column, Operation operation, String operand) {
        return new Step.Compute(
                name, column, operation, operand, Set.of("big", "tags", "id").contains(operand));
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void timesThatAreTextAndNullsPartitionMeanTheSameOnEveryWarehouse(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.importing(
                            rig.write("t.csv", "noted,place\n2013-01-31T23:00,a\n2013-02-30,\n2012-02-29 05:00:00,\n"),
                            "--type",
                            "noted=string",
                            "--partition-by",
                            "place")
                    .succeeded();
            Function<List<Step>, List<String>> outcome = steps -> rig.inSession(session ->
                    runner(rig).over(session, steps, rows -> Rig.spelled(session.query(rows.query()))));

            assertThat(outcome.apply(List.of(
                            new Step.Filter("noted", Comparison.AT_MOST, "2013-01-31", ""),
                            new Step.Complete(List.of()))))
                    .containsExactly("2013-01-31T23:00|a");
            assertThat(outcome.apply(
                            List.of(compute("hour", "noted", Operation.HOUR, ""), new Step.Drop(List.of("noted")))))
                    .containsExactly("a|23", "∅|5", "∅|∅");
        }
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void everyStepGivesInTheWarehouseWhatItsPreviewShows(Target target) throws IOException {
        Map<List<Step>, List<String>> cases = new LinkedHashMap<>();
        cases.put(
                List.of(
                        compute("sum", "big", Operation.ADD, "big"),
                        compute("ratio", "id", Operation.DIVIDE, "tags"),
                        compute("round", "price", Operation.ROUND, "2"),
                        compute("joined", "order", Operation.JOIN, "'; --"),
                        compute("size", "order", Operation.LENGTH, ""),
                        compute("number", "noted", Operation.NUMBER, ""),
                        compute("weekday", "placed", Operation.WEEKDAY, ""),
                        compute("hour", "noted", Operation.HOUR, ""),
                        new Step.Sort("price", true),
                        new Step.Drop(List.of("order", "price", "big", "placed", "noted", "tags"))),
                List.of(
                        "4|∅|∅|10.0|∅|∅|12.5|∅|∅",
                        "1|4000000000|1.0|2.68|It's 50%'; --|8|∅|7|23",
                        "2|4000000000|∅|-0.5|b'; --|1|∅|7|∅",
                        "3|2|∅|∅|'; --|0|∅|1|0"));
        cases.put(
                List.of(
                        new Step.Filter("placed", Comparison.BETWEEN, "2013-03-10 02:30", "2013-03-31"),
                        new Step.Filter("order", Comparison.CONTAINS, "IT'S 5", ""),
                        new Step.Filter("price", Comparison.AT_MOST, "2.675", ""),
                        new Step.Complete(List.of()),
                        new Step.Keep(List.of("id"))),
                List.of("1"));
        cases.put(
                List.of(
                        new Step.Filter("order", Comparison.NOT_EQUAL, "b", ""),
                        new Step.Group(
                                List.of("tags"),
                                List.of(
                                        new Aggregate(Aggregate.Measure.SUM, "id"),
                                        new Aggregate(Aggregate.Measure.MEAN, "price"),
                                        new Aggregate(Aggregate.Measure.ROWS, ""))),
                        new Step.Drop(List.of("mean_price")),
                        new Step.Pivot("tags", List.of("0", "7"), new Aggregate(Aggregate.Measure.SUM, "id"))),
                List.of("1|4|∅|4"));
        cases.put(
                List.of(new Step.Complete(List.of("order")), new Step.Distinct(List.of("big"))), List.of("2000000000"));
        try (Rig rig = new Rig(target)) {
            rig.importing(rig.write("a.csv", ROWS), "--type", "big=int").succeeded();
            StepRunner runner = runner(rig);
            Result first = rig.inSession(session -> runner.table().firstRows(session, Optional.empty(), 10));
            for (Map.Entry<List<Step>, List<String>> each : cases.entrySet()) {
                Result all = rig.inSession(
                        session -> runner.over(session, each.getKey(), outcome -> session.query(outcome.query())));

                assertThat(lines(all)).isEqualTo(each.getValue());
                assertThat(lines(runner.preview(each.getKey(), first, Map.of(), rig.workbench.home(), new Progress())
                                .rows()))
                        .isEqualTo(each.getValue());
                rig.workbench.recipes().save(new Recipes.Recipe(rig.table("t").toString(), "mine", each.getKey()));
                assertThat(rig.workbench.recipes().of(rig.table("t")))
                        .extracting(Recipes.Recipe::steps)
                        .containsExactly(each.getKey());
            }

            assertThat(runner.write(
                            rig.warehouse(),
                            List.of(new Step.Keep(List.of("tags", "id", "placed"))),
                            rig.table("out"),
                            Optional.of("tags"),
                            Consent.GIVEN,
                            new Progress()))
                    .isEqualTo(4);
            Table written = rig.inSession(session -> session.catalog().get(rig.table("out")));
            assertThat(written.format()).isEqualTo(target == Target.LOCAL ? "DuckDB" : "Parquet");
            assertThat(written.partitionColumns()).extracting(Column::name).containsExactly("tags");
            assertThat(rig.rowsOf(rig.table("out")))
                    .containsExactly(
                            "1|2013-03-10 02:30:00|1", "2|2013-03-31 23:59:00|0", "3|2013-04-01 00:00:00|∅", "4|∅|0");
        }
    }

    @Test
    void aStepThatLostItsColumnIsMarkedAndStopsAFullRunButNotTheOthers() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.importing(rig.write("a.csv", ROWS)).succeeded();
            StepRunner runner = runner(rig);
            List<Step> steps = List.of(
                    new Step.Drop(List.of("price")),
                    new Step.Filter("price", Comparison.LESS, "1", ""),
                    new Step.Filter("id", Comparison.LESS, "1 OR true", ""),
                    new Step.Group(List.of(), List.of(new Aggregate(Aggregate.Measure.ROWS, ""))));
            Result first = rig.inSession(session -> runner.table().firstRows(session, Optional.empty(), 3));

            assertThat(runner.plan(steps, DUCKDB).problems())
                    .containsExactly(
                            "",
                            "There is no column price at this step.",
                            "\"1 OR true\" is not a number such as 12 or 2.5.",
                            "");
            StepRunner.Preview preview = runner.preview(steps, first, Map.of(), rig.workbench.home(), new Progress());
            assertThat(lines(preview.rows())).containsExactly("3");
            assertThat(preview.partial()).isTrue();
            assertThatThrownBy(() -> runner.write(
                            rig.warehouse(), steps, rig.table("out"), Optional.empty(), Consent.GIVEN, new Progress()))
                    .hasMessageContaining("Step 2 does not fit");
            assertThat(rig.tables()).containsExactly("t");
        }
    }
}
