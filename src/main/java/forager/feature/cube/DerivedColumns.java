package forager.feature.cube;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Column;
import forager.core.sql.SqlRunner;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A tile asks for the same groups at every click, so what they are calculated from is stored in the layer the second time that it is wanted. */
final class DerivedColumns {
    private static final int MAX_COLUMNS = 60;

    private final SqlRunner db;
    private final Map<List<String>, String> stored = new HashMap<>();
    private final Set<List<String>> seen = new HashSet<>();

    DerivedColumns(SqlRunner db) {
        this.db = db;
    }

    /** A column that holds the expression's values, or else the expression. */
    String of(CubeLayer layer, String expression, String type) {
        List<String> key = List.of(layer.table(), expression);
        if (stored.containsKey(key) || expression.matches("\\w+") || stored.size() == MAX_COLUMNS || seen.add(key)) {
            return stored.getOrDefault(key, expression);
        }
        String name = "x" + stored.size();
        String column = DUCKDB.typeOf(new Column(name, type));
        db.execute("ALTER TABLE " + layer.table() + " ADD COLUMN IF NOT EXISTS " + name + " " + column);
        // Unlike an UPDATE, this writes the column anew.
        db.execute("ALTER TABLE " + layer.table() + " ALTER " + name + " TYPE " + column + " USING " + expression);
        stored.put(key, name);
        return name;
    }
}
