package forager.feature.editor;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.sql.PlanStep;
import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;

class QueryPlanTest {
    private static List<PlanStep> steps(QueryPlan plan) {
        return plan.steps().stream().flatMap(PlanStep::all).toList();
    }

    @Test
    void duckDbsOperatorsHaveTheirInputsAndEstimates() {
        try (Rig rig = new Rig(Target.LOCAL)) {
            rig.sql("CREATE TABLE t AS SELECT range AS n FROM range(1234)");
            QueryPlan plan = rig.inSession(
                    session -> QueryPlan.of(session, "SELECT n % 7, count(*) FROM t GROUP BY 1 ORDER BY 2"));
            assertThat(plan.steps()).extracting(PlanStep::name).containsExactly("ORDER_BY");
            assertThat(steps(plan)).last().satisfies(scan -> {
                assertThat(scan.detail()).contains("Table: main.t");
                assertThat(scan.rows()).hasValue(1234);
            });
            assertThat(plan.text()).contains("ORDER_BY");
            assertThat(plan.fullScans()).isEmpty();
        }
    }

    @Targets(Target.HIVE_4)
    void partitionsThatAJoinChoosesAsItRunsAreNoFullScan(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.years (yr INT, era STRING); CREATE TABLE DB.sales (n INT) PARTITIONED BY (yr INT); ALTER TABLE DB.sales ADD PARTITION (yr=1) PARTITION (yr=2)");
            for (int year = 1; year <= 2; year++) {
                rig.sql("ALTER TABLE DB.sales PARTITION (yr=" + year
                        + ") UPDATE STATISTICS SET ('numRows'='900000000', 'rawDataSize'='9000000000')");
            }
            QueryPlan plan = rig.inSession(session -> QueryPlan.of(
                    session,
                    "SELECT n FROM %1$s.years y JOIN %1$s.sales s ON s.yr = y.yr WHERE era = 'late'"
                            .formatted(rig.database)));
            assertThat(steps(plan)).anyMatch(step -> step.rows().equals(OptionalLong.of(1_800_000_000)));
            assertThat(plan.text()).contains("Dynamic Partitioning Event");
            assertThat(plan.fullScans()).as(plan.toString()).isEmpty();
        }
    }

    @Targets(Target.SPARK)
    void sparksJoinHasBothInputsAndHivesTextTablesAreChecked(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.logs (n INT) PARTITIONED BY (yr INT) STORED AS TEXTFILE; ALTER TABLE DB.logs ADD PARTITION (yr=1) PARTITION (yr=2)");
            rig.inSession(session -> {
                QueryPlan plan = QueryPlan.of(session, "SELECT * FROM range(1500) a JOIN range(7) b ON a.id = b.id");
                assertThat(steps(plan))
                        .filteredOn(step -> step.name().equals("Join"))
                        .singleElement()
                        .satisfies(join -> assertThat(join.children())
                                .extracting(PlanStep::rows)
                                .containsExactly(OptionalLong.of(1500), OptionalLong.of(7)));
                assertThat(QueryPlan.of(session, "SELECT * FROM " + rig.table("logs"))
                                .fullScans())
                        .hasSize(1);
                assertThat(QueryPlan.of(session, "SELECT * FROM " + rig.table("logs") + " WHERE yr = 1")
                                .fullScans())
                        .isEmpty();
                return true;
            });
        }
    }

    @Targets({Target.HIVE_4, Target.HIVE_3, Target.SPARK})
    void aScanOfEveryPartitionIsPointedOut(Target target) {
        try (Rig rig = new Rig(target)) {
            rig.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.shops (id INT, city STRING); CREATE TABLE DB.sales (shop INT) PARTITIONED BY (yr INT) STORED AS PARQUET;"
                            + " ALTER TABLE DB.sales ADD PARTITION (yr=1) PARTITION (yr=2) PARTITION (yr=3)");
            String join =
                    "SELECT city, count(*) FROM %1$s.sales s JOIN %1$s.shops p ON s.shop = p.id %2$s GROUP BY city";
            rig.inSession(session -> {
                QueryPlan whole = QueryPlan.of(session, join.formatted(rig.database, ""));
                assertThat(whole.fullScans().values())
                        .as(whole.toString())
                        .containsExactly("The scan of " + rig.table("sales")
                                + " covers all 3 partitions. To read fewer, filter on yr.");
                assertThat(steps(whole)).filteredOn(whole::isFullScan).hasSize(1);
                assertThat(steps(whole))
                        .anyMatch(step -> step.name().contains("Join"))
                        .anyMatch(
                                step -> step.rows().isPresent() || step.detail().contains("sizeInBytes"));
                assertThat(QueryPlan.of(session, "SELECT * FROM " + rig.table("sales"))
                                .fullScans())
                        .hasSize(1);
                QueryPlan pruned = QueryPlan.of(session, join.formatted(rig.database, "WHERE yr > 1"));
                assertThat(pruned.steps()).isNotEmpty();
                assertThat(pruned.fullScans()).as(pruned.text()).isEmpty();
                assertThat(QueryPlan.of(session, "DROP TABLE " + rig.table("shops"))
                                .text())
                        .isNotBlank();
                return true;
            });
            assertThat(rig.tables()).contains("shops");
        }
    }
}
