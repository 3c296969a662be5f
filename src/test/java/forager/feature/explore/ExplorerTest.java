package forager.feature.explore;

import static org.assertj.core.api.Assertions.assertThat;

import forager.testing.Rig;
import forager.testing.Target;
import forager.testing.Targets;
import java.io.IOException;
import java.util.List;

class ExplorerTest {
    @Targets({Target.HIVE_4, Target.HIVE_3})
    void onlyAServerThatDemandsALimitIsSentOne(Target target) throws IOException {
        for (boolean strict : List.of(false, true)) {
            try (Rig rig = new Rig(target.connection() + "?hive.strict.checks.orderby.no.limit=" + strict)) {
                rig.write("home/packs/shop/pack.hql", "-- title: Shop\n-- param: database database = shop\n");
                rig.write(
                        "home/packs/shop/explorations/sorted.hql",
                        "-- title: Sorted\nSELECT n FROM (SELECT explode(array(1, -3, 2)) AS n) t ORDER BY abs(n) DESC -- largest first");
                Rig.Outcome sorted = rig.run("explore", "shop/sorted", "-v");
                assertThat(sorted.succeeded()).isEqualTo("n\n-3\n2\n1\n");
                // The server's log quotes what it was sent.
                assertThat(sorted.err()).contains("ORDER BY abs(n)");
                assertThat(sorted.err().contains("LIMIT")).isEqualTo(strict);
            }
        }
    }
}
