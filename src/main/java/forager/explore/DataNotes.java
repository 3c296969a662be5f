package forager.explore;

import forager.script.TableName;
import forager.warehouse.Catalog;
import forager.warehouse.GeneratedData;
import forager.warehouse.Mark;
import java.util.List;
import java.util.Set;

/**
 * What a reader should know of the tables behind an answer.
 *
 * @param generated whether their rows are made up
 * @param staleness a sentence for each table that is out of date
 */
public record DataNotes(boolean generated, List<String> staleness) {
    static DataNotes of(Catalog catalog, Set<TableName> tables) {
        return new DataNotes(
                GeneratedData.of(catalog, tables) == Mark.Data.GENERATED,
                tables.stream()
                        .flatMap(table -> catalog.staleness(table).stream())
                        .toList());
    }
}
