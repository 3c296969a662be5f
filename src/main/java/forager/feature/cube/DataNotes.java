package forager.feature.cube;

import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.TableOwnership;
import forager.tables.GeneratedData;
import java.util.List;
import java.util.Set;

/**
 * What a reader should know of the tables behind an answer.
 *
 * @param generated whether their rows are made up
 * @param staleness a sentence for each table that is out of date
 */
public record DataNotes(boolean generated, List<String> staleness) {
    /** Empty if there is nothing to say. */
    public String caveat() {
        return ((generated ? "These rows are generated. " : "") + String.join(" ", staleness)).strip();
    }

    public static DataNotes of(Catalog catalog, Set<TableName> tables) {
        return new DataNotes(
                GeneratedData.of(catalog, tables) == TableOwnership.Data.GENERATED,
                tables.stream()
                        .flatMap(table -> catalog.staleness(table).stream())
                        .toList());
    }
}
