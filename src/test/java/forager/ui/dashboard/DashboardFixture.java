package forager.ui.dashboard;

import forager.core.sql.TableName;
import forager.feature.cube.CubeCache;
import forager.feature.cube.CubeLimits;
import forager.feature.cube.Cubes;
import forager.feature.cube.Subject;
import forager.feature.dashboard.DashboardTile;
import forager.feature.dashboard.Picking;
import forager.feature.dashboard.TileAnswer;
import forager.present.tile.Mark;
import forager.ui.WindowlessTest;
import forager.ui.common.ConnectionContext;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Opens dashboards with no window, and clicks on their marks by name. */
abstract class DashboardFixture extends WindowlessTest {
    private final TableName sales = sales();
    CubeLimits limits = CubeLimits.USUAL;

    DashboardViewModel open() {
        return open(sales);
    }

    DashboardViewModel open(TableName table) {
        return open(
                workbench.dashboards().workingFile("local", Subject.of(table)),
                connection,
                Optional.of(Subject.of(table)));
    }

    DashboardViewModel open(Path file, ConnectionContext on) {
        return open(file, on, Optional.empty());
    }

    DashboardViewModel open(Path file, ConnectionContext on, Optional<Subject> table) {
        var counts = new CountsViewModel(
                scope, on, () -> new Cubes(new CubeCache(home, limits), on.warehouse(), on.title(), fragments()));
        return new DashboardViewModel(scope, dialogs, counts, workbench.dashboards(), file, table);
    }

    static TileAnswer answer(DashboardViewModel model, String key) {
        DashboardViewModel.Answers answers = model.answers.get().orElseThrow();
        var attempt = answers.tiles()
                .get(answers.dashboard().tiles().stream()
                        .map(DashboardTile::key)
                        .toList()
                        .indexOf(key));
        return attempt.value().orElseThrow(() -> new AssertionError(attempt.problem()));
    }

    /** Those that are not zero, with a star on each that is selected. */
    static List<String> marks(DashboardViewModel model, String key) {
        return answer(model, key).picture().marks().stream()
                .filter(mark -> mark.values().get(0).number() != 0)
                .map(mark -> mark.label() + "=" + mark.values().get(0).brief() + (mark.selected() ? "*" : ""))
                .toList();
    }

    static List<String> headlines(DashboardViewModel model) {
        return model.answers.get().orElseThrow().headlines().stream()
                .map(figure ->
                        figure.measure().title() + "=" + figure.values().get(0).brief())
                .toList();
    }

    static void click(DashboardViewModel model, String key, String label, Picking picking) {
        int mark = answer(model, key).picture().marks().stream()
                .map(Mark::label)
                .toList()
                .indexOf(label);
        model.pick(answer(model, key), mark, mark, picking);
    }
}
