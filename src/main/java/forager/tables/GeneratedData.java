package forager.tables;

import forager.core.job.BadRequest;
import forager.core.sql.TableName;
import forager.engine.Catalog;
import forager.engine.Table;
import forager.engine.TableOwnership;
import java.util.Collection;

/** Distinguishes the generated taxi trips, and tables made from them, from real data. The database's name alone never decides. */
public final class GeneratedData {
    /** Where Forager puts them. The user may have real tables in a database of this name too. */
    public static final String DATABASE = "demo";

    private GeneratedData() {}

    public static TableOwnership.Data of(Catalog catalog, Table table) {
        if (table.ownership().isEmpty()) {
            return TableOwnership.Data.REAL;
        }
        TableOwnership ownership = table.ownership().get();
        if (ownership.data() != TableOwnership.Data.UNRECORDED) {
            return ownership.data();
        }
        // Release 0.1.0 loaded nothing else into that database, and kept what it made of those tables there too.
        if (!table.name().database().equals(DATABASE)) {
            return TableOwnership.Data.REAL;
        }
        boolean generated = ownership.role() == TableOwnership.Role.LOADED
                || catalog.find(table.name().sibling("trip"))
                        .flatMap(Table::ownership)
                        .filter(trips ->
                                trips.role() == TableOwnership.Role.LOADED && trips.data() != TableOwnership.Data.REAL)
                        .isPresent();
        return generated ? TableOwnership.Data.GENERATED : TableOwnership.Data.REAL;
    }

    /** Generated if any of these tables is. */
    public static TableOwnership.Data of(Catalog catalog, Collection<TableName> tables) {
        boolean generated = tables.stream()
                .filter(name -> name.database().equals(DATABASE))
                .flatMap(name -> catalog.find(name).stream())
                .anyMatch(table -> of(catalog, table) == TableOwnership.Data.GENERATED);
        return generated ? TableOwnership.Data.GENERATED : TableOwnership.Data.REAL;
    }

    /** Fails if generated rows would be written where they could be taken for real ones. */
    public static void requireKeptApart(TableOwnership.Data data, TableName target) {
        if (data == TableOwnership.Data.GENERATED && !target.database().equals(DATABASE)) {
            throw new BadRequest("Generated rows stay in the database " + DATABASE + ". Choose a table there.");
        }
    }
}
