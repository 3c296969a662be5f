package forager.feature.explore;

import forager.core.data.Result;
import forager.core.sql.SqlDialect;
import forager.feature.cube.DataNotes;
import forager.feature.pack.Arguments;
import forager.feature.pack.Exploration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** An exploration with its values. */
public record ExplorationRequest(Exploration exploration, Arguments arguments) {
    /** @param values each exploration takes those that it knows, and its own defaults for the rest */
    public static List<ExplorationRequest> of(List<Exploration> explorations, Map<String, String> values) {
        return explorations.stream()
                .map(each -> new ExplorationRequest(each, each.signature().bindKnown(values)))
                .toList();
    }

    ExplorationResult answered(SqlDialect dialect, Result result, Instant asOf, DataNotes notes) {
        return new ExplorationResult(exploration, arguments, sql(dialect), result, asOf, notes, Filtering.NONE);
    }

    public String sql(SqlDialect dialect) {
        return exploration.sql(dialect, arguments);
    }
}
