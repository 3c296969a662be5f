package forager.ui.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import forager.core.filter.Filter;
import forager.core.sql.TableName;
import forager.feature.cube.CubeLimits;
import forager.feature.cube.Subject;
import forager.feature.dashboard.Analysis;
import forager.feature.dashboard.Picking;
import forager.testing.Rig;
import forager.testing.Target;
import forager.ui.common.ConnectionContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;

class CountsViewModelTest extends DashboardFixture {
    @Test
    void onLocalAChangeIsReadAtOnceAndAClosedTabFreesItsCube() {
        DashboardViewModel model = open();
        execute("DELETE FROM shop.sales WHERE id >= 40");
        connection.tablesChanged();
        assertThat(headlines(model)).startsWith("Rows=40");
        assertThat(model.counts.caveat()).isEmpty();

        Analysis analysis = model.counts.analysis.get().orElseThrow();
        scope.close();
        assertThatThrownBy(() -> analysis.rows(Filter.all())).isInstanceOf(CancellationException.class);
    }

    @Test
    void estimatesAreMarkedAndOnLocalExactFiguresFollow() {
        execute(
                "CREATE TABLE shop.large AS SELECT 'k' || i % 5 AS kind, 'o' || i % 7 AS other, i / 7 AS price FROM range(7000) r(i)");
        limits = new CubeLimits(10, 100_000, 1000, 1 << 30);
        DashboardViewModel model = open(new TableName("shop", "large"));
        List<String> seen = new ArrayList<>();
        model.answers.subscribe((before, now) -> seen.add(answer(model, "bars other")
                        .caption() + " " + marks(model, "bars other").get(0)));
        click(model, "bars kind", "k1", Picking.ONLY);
        assertThat(seen).hasSize(2).endsWith("Rows o0=200");
        assertThat(seen.get(0)).matches("≈ Rows o\\d=≈\\d+");
    }

    @Test
    void aClusterWaitsForRunFillsByPartitionAndRemembersItsLastAnswers() {
        try (Rig hive = new Rig(Target.HIVE_4)) {
            hive.sql(
                    "CREATE DATABASE DB; CREATE TABLE DB.t (kind string) PARTITIONED BY (m int); INSERT INTO DB.t PARTITION (m) VALUES ('a', 1), ('b', 2), ('b', 3)");
            var cluster = new ConnectionContext(
                    window, settings, workbench.connection(Target.HIVE_4.connection()), hive.warehouse());
            Path file = workbench.dashboards().workingFile("hive", Subject.of(hive.table("t")));
            DashboardViewModel model = open(file, cluster, Optional.of(Subject.of(hive.table("t"))));
            assertThat(model.counts.plan()).contains("all 3 partitions of " + hive.table("t"), "6 B");
            assertThat(model.counts.analysis.get()).isEmpty();
            assertThat(model.dashboard().tiles()).hasSize(2);

            Set<String> seen = new LinkedHashSet<>();
            model.answers.subscribe((before, now) -> seen.add(headlines(model) + model.counts.caveat()));
            model.counts.run(false);
            assertThat(seen).containsExactly("[Rows=1]Only 1 of 3 partitions are counted so far.", "[Rows=3]");

            model.change(shown -> shown.of(shown.subject().in(List.of("m=2", "m=3"))));
            assertThat(headlines(model) + model.counts.plan()).isEqualTo("[Rows=2]");

            hive.sql("ALTER TABLE DB.t PARTITION (m=2) SET FILEFORMAT SEQUENCEFILE");
            DashboardViewModel next = open(file, cluster);
            assertThat(headlines(next) + next.counts.caveat() + next.counts.plan())
                    .contains("[Rows=2]These figures are out of date", "Run reads 1 of 3 partitions");

            hive.sql("ALTER TABLE DB.t DROP PARTITION (m=2)");
            next.counts.checkAgain();
            assertThat(next.counts.leftOut.get()).contains("no longer exist", "m=3");
        }
    }
}
