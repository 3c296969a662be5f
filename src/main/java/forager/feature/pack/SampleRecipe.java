package forager.feature.pack;

import forager.core.job.Failure;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableName;
import forager.engine.Dialects;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * How a pack draws its sample. The query returns every drawn row, with a column {@link #LEFT_OUT} that is NULL for the
 * rows to keep and otherwise gives the reason.
 *
 * @param withheld the columns that are never a model's features
 */
public record SampleRecipe(
        String table, Signature signature, Template query, List<String> reasons, List<String> withheld) {
    public static final String LEFT_OUT = "left_out";

    static final Set<String> KEYS = Set.of("table", "reason", "withhold", "param", "default", "range");

    static SampleRecipe from(PackFile file, Signature shared, Fragments fragments) {
        SampleRecipe recipe = new SampleRecipe(
                file.required("table", name -> TableName.plainName("table", name)),
                shared.extendedBy(file),
                new Template(file.body(), fragments),
                file.all("reason"),
                file.list("withhold", name -> TableName.plainName("column", name)));
        // Rendering once finds a misspelt parameter or fragment when the pack is read.
        for (SqlDialect dialect : Dialects.ALL) {
            Map<String, String> values = recipe.signature.bind(Map.of()).toSql(dialect);
            Stream.of("seed", "threshold", "cutoff", "salt1", "salt2", "salt3", "salt4")
                    .map(name -> "draw_" + name)
                    .forEach(name -> {
                        if (values.put(name, "0") != null) {
                            throw new Failure("The draw has a value of its own called " + name
                                    + ". Give the parameter another name.");
                        }
                    });
            recipe.query.render(dialect, values);
        }
        return recipe;
    }
}
