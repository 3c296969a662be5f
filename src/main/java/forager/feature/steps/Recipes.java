package forager.feature.steps;

import forager.core.home.Home;
import forager.core.home.JsonFile;
import forager.core.home.StoredFormat;
import forager.core.sql.TableName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;

/** Saved steps, by their table's name. Those with no name are the ones that were last being worked on. */
public final class Recipes {
    public record Recipe(String table, String name, List<Step> steps) {}

    record Stored(List<Recipe> recipes) {}

    /** Format 2 adds the join and the median, and reads every earlier step as it is. */
    private static final StoredFormat<Stored> FORMAT =
            StoredFormat.first(Stored.class).then(stored -> {});

    private final JsonFile<Stored> file;

    public Recipes(Home home, Consumer<String> warnings) {
        this.file = new JsonFile<>(
                () -> home.area("settings").resolve("steps.json"), FORMAT, new Stored(List.of()), warnings);
    }

    public List<Recipe> of(TableName table) {
        return file.read().recipes().stream()
                .filter(recipe -> recipe.table().equals(table.toString()))
                .toList();
    }

    /** One with no steps is deleted. */
    public void save(Recipe recipe) {
        file.update(stored -> {
            List<Recipe> all = new ArrayList<>(stored.recipes());
            all.removeIf(other ->
                    other.table().equals(recipe.table()) && other.name().equals(recipe.name()));
            if (!recipe.steps().isEmpty()) {
                all.add(recipe);
            }
            all.sort(Comparator.comparing(Recipe::name));
            return new Stored(all);
        });
    }
}
