package forager.explore;

import forager.pack.Arguments;
import forager.pack.Exploration;
import forager.script.Dialect;
import java.util.List;
import java.util.Map;

/** An exploration with its values. */
public record Question(Exploration exploration, Arguments arguments) {
    /** @param values each exploration takes those that it knows, and its own defaults for the rest */
    public static List<Question> of(List<Exploration> explorations, Map<String, String> values) {
        return explorations.stream()
                .map(each -> new Question(each, each.signature().bindKnown(values)))
                .toList();
    }

    public String sql(Dialect dialect) {
        return exploration.sql(dialect, arguments);
    }
}
