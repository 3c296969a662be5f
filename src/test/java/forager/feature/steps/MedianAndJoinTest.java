package forager.feature.steps;

import static forager.engine.Dialects.DUCKDB;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.data.Result;
import forager.core.job.Consent;
import forager.core.job.JobLog;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class MedianAndJoinTest {
    private static Step.Join join(Rig rig, JoinKind kind, List<String> columns, JoinKey... keys) {
        return new Step.Join(rig.table("shops"), kind, List.of(keys), columns);
    }

    private static StepRunner runner(Rig rig, String table) {
        return new StepRunner(
                rig.inSession(session -> session.catalog().get(rig.table(table))),
                rig.workbench.packs().commonFragments(),
                name -> rig.inSession(session -> session.catalog().get(name)));
    }

    /** In order, and with no zeros at the end of a decimal. */
    private static List<String> lines(Result result) {
        return result.rows().stream()
                .map(row -> IntStream.range(0, row.values().size())
                        .mapToObj(i -> row.get(i) instanceof BigDecimal number
                                ? number.stripTrailingZeros().toPlainString()
                                : requireNonNullElse(row.textOrNull(i), "∅"))
                        .collect(joining("|")))
                .toList();
    }

    /** Checks the warehouse's outcome and the preview's, and returns the warnings, which must be the same too. */
    private static List<String> assertOutcome(Rig rig, List<Step> steps, String... expected) throws IOException {
        StepRunner runner = runner(rig, "t");
        Function<TableName, Result> first =
                name -> rig.inSession(session -> session.catalog().get(name).firstRows(session, Optional.empty(), 100));
        Map<TableName, Result> joined =
                Step.joinedTables(steps).stream().collect(Collectors.toMap(name -> name, first));
        Progress progress = new Progress();
        Result all = rig.inSession(
                session -> runner.overAndWarn(session, steps, progress, outcome -> session.query(outcome.query())));
        StepRunner.Preview preview =
                runner.preview(steps, first.apply(rig.table("t")), joined, rig.workbench.home(), new Progress());

        assertThat(lines(all)).containsExactly(expected);
        assertThat(lines(preview.rows())).containsExactly(expected);
        assertThat(progress.lines().after(0))
                .filteredOn(line -> line.kind() == JobLog.Kind.WARNING)
                .extracting(JobLog.Line::text)
                .isEqualTo(preview.notes());
        return preview.notes();
    }

    private static void execute(Rig rig, String sql) {
        rig.inSession(session -> session.query(sql));
    }

    private static Aggregate median(String column) {
        return new Aggregate(Aggregate.Measure.MEDIAN, column);
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void aMedianIsExactAndTheSameOnEveryWarehouse(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.run(
                            "import",
                            rig.write("given.csv", """
                    kind,big,ratio,single,price,fine
                    a,9223372036854775807,1.5,0.1,123456789012345678901234.01,0.000000000000000001
                    a,9223372036854775806,NaN,,123456789012345678901234.02,0.000000000000000002
                    a,,2.0,,,
                    b,-3,7,Infinity,1.10,5
                    b,9,-1,Infinity,1.10,6
                    b,1,3,1,9.99,7
                    ,,NaN,,,
                    """),
                            "--type",
                            "ratio=double",
                            "--type",
                            "single=double",
                            "--table",
                            rig.table("given"),
                            "--type",
                            "price=decimal(38,2)",
                            "--type",
                            "fine=decimal(38,18)")
                    .succeeded();
            execute(
                    rig,
                    "CREATE VIEW " + rig.table("t")
                            + " AS SELECT kind, big, ratio, cast(single AS float) AS single, price, fine FROM "
                            + rig.table("given"));

            assertOutcome(
                    rig,
                    List.of(new Step.Group(
                            List.of("kind"),
                            List.of(
                                    median("big"),
                                    median("ratio"),
                                    median("single"),
                                    median("price"),
                                    median("fine"),
                                    new Aggregate(Aggregate.Measure.ROWS, "")))),
                    "a|9223372036854775806.5|1.75|0.1|123456789012345678901234.015|0.0000000000000000015|3",
                    "b|1|3.0|Infinity|1.1|6|3",
                    "∅|∅|∅|∅|∅|∅|1");
            assertOutcome(
                    rig,
                    List.of(
                            new Step.Keep(List.of("kind", "ratio")),
                            new Step.Pivot("kind", List.of("b", "c"), median("ratio"))),
                    "3.0|∅|1.75");
        }
    }

    @Test
    void aMedianIsTheMiddleOfTheSortedValues() throws IOException {
        Random random = new Random(18);
        List<long[]> groups = IntStream.rangeClosed(1, 9)
                .mapToObj(size -> random.longs(size, -5, 5).toArray())
                .toList();
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.importing(rig.write(
                            "t.csv",
                            groups.stream()
                                    .flatMap(values ->
                                            LongStream.of(values).mapToObj(value -> values.length + "," + value + "\n"))
                                    .collect(joining("", "size,n\n", ""))))
                    .succeeded();

            assertOutcome(
                    rig,
                    List.of(new Step.Group(List.of("size"), List.of(median("n")))),
                    groups.stream()
                            .map(values -> {
                                long[] sorted = LongStream.of(values).sorted().toArray();
                                long twice = sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2];
                                return sorted.length + "|"
                                        + BigDecimal.valueOf(twice * 5, 1)
                                                .stripTrailingZeros()
                                                .toPlainString();
                            })
                            .toArray(String[]::new));
        }
    }

    private static void salesAndShops(Rig rig) throws IOException {
        rig.importing(rig.write("t.csv", "id,town,shop,name\n1,Oslo,1,pen\n2,Oslo,2,ink\n3,Rome,1,pad\n4,,1,cap\n"))
                .succeeded();
        rig.run(
                        "import",
                        rig.write("shops.csv", "city,shop,name,staff\nOslo,1,North,3\nOslo,2,South,5\n,1,Nowhere,7\n"),
                        "--table",
                        rig.table("shops"))
                .succeeded();
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void aJoinAddsColumnsForLaterStepsAndSaysWhenItMultipliesRows(Target target) throws IOException {
        JoinKey town = new JoinKey("town", "city");
        JoinKey shop = new JoinKey("shop", "shop");
        try (Rig rig = new Rig(target)) {
            salesAndShops(rig);

            assertThat(assertOutcome(
                            rig,
                            List.of(
                                    new Step.Sort("id", true),
                                    new Step.Drop(List.of("id")),
                                    join(rig, JoinKind.LEFT, List.of(), town, shop),
                                    new Step.Keep(List.of("name", "shops_name", "staff"))),
                            "cap|∅|∅",
                            "pad|∅|∅",
                            "ink|South|5",
                            "pen|North|3"))
                    .isEmpty();
            assertThat(assertOutcome(
                            rig,
                            List.of(
                                    join(rig, JoinKind.INNER, List.of("staff"), town),
                                    new Step.Group(List.of("id"), List.of(median("staff")))),
                            "1|4",
                            "2|4"))
                    .singleElement()
                    .asString()
                    .startsWith("Step 1 multiplied rows: 2 rows matched more than one row of " + rig.table("shops")
                            + ", which added 2 rows.");
            assertOutcome(
                    rig,
                    List.of(join(rig, JoinKind.UNMATCHED, List.of(), town), new Step.Sort("id", false)),
                    "3|Rome|1|pad",
                    "4|∅|1|cap");

            runner(rig, "t")
                    .write(
                            rig.warehouse(),
                            List.of(join(rig, JoinKind.INNER, List.of("name"), town, shop)),
                            rig.table("out"),
                            Optional.empty(),
                            Consent.GIVEN,
                            new Progress());
            assertThat(rig.rowsOf(rig.table("out"))).containsExactly("1|Oslo|1|pen|North", "2|Oslo|2|ink|South");
        }
    }

    @Test
    void aJoinThatDoesNotFitSaysWhyAndOneThatDoesIsStored() throws IOException {
        try (Rig rig = new Rig(Target.LOCAL)) {
            salesAndShops(rig);
            List<Step> steps = List.of(
                    join(rig, JoinKind.LEFT, List.of(), new JoinKey("id", "city")),
                    join(rig, JoinKind.LEFT, List.of("staf"), new JoinKey("town", "city")),
                    new Step.Group(List.of(), List.of(median("town"))));

            assertThat(runner(rig, "t").plan(steps, DUCKDB).problems())
                    .satisfiesExactly(
                            problem -> assertThat(problem)
                                    .matches("id is \\w+, but city in .*shops is \\w+, so they cannot be matched.*"),
                            problem -> assertThat(problem).endsWith("shops. Did you mean staff?"),
                            problem -> assertThat(problem).isEqualTo("town is not a number."));
            rig.workbench.recipes().save(new Recipes.Recipe("a.b", "mine", steps));
            assertThat(rig.workbench.recipes().of(TableName.parse("a.b")))
                    .extracting(Recipes.Recipe::steps)
                    .containsExactly(steps);
        }
    }

    @Targets({Target.LOCAL, Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void theOutcomeNeverReplacesATableThatItReads(Target target) throws IOException {
        try (Rig rig = new Rig(target)) {
            rig.importing(rig.write("t.csv", "id\n1\n")).succeeded();
            TableName out = rig.table("outcome");
            runner(rig, "t").write(rig.warehouse(), List.of(), out, Optional.empty(), Consent.GIVEN, new Progress());
            execute(rig, "CREATE VIEW " + rig.table("seen") + " AS SELECT id FROM " + out);
            List<JoinKey> id = List.of(new JoinKey("id", "id"));

            Map.<String, List<Step>>of(
                            "t",
                            List.of(new Step.Join(out, JoinKind.UNMATCHED, id, List.of())),
                            "seen",
                            List.of(),
                            "outcome",
                            List.of())
                    .forEach((source, steps) -> assertThatThrownBy(() -> runner(rig, source)
                                    .write(
                                            rig.warehouse(),
                                            steps,
                                            out,
                                            Optional.empty(),
                                            Consent.GIVEN,
                                            new Progress()))
                            .hasMessageContaining("cannot replace " + out));
            assertThat(rig.rowsOf(out)).containsExactly("1");
        }
    }
}
