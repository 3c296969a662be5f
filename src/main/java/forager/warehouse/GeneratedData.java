package forager.warehouse;

import forager.job.BadRequest;
import forager.script.TableName;
import java.util.Collection;

/** Tells the made-up taxi trips, and tables that Forager has made of them, from real data. A database's name never decides. */
public final class GeneratedData {
    /** Where Forager puts them. The user may have real tables in a database of this name too. */
    public static final String DATABASE = "demo";

    private GeneratedData() {}

    public static Mark.Data of(Catalog catalog, Table table) {
        if (table.mark().isEmpty()) {
            return Mark.Data.REAL;
        }
        Mark mark = table.mark().get();
        if (mark.data() != Mark.Data.UNRECORDED) {
            return mark.data();
        }
        // Release 0.1.0 loaded nothing else into that database, and kept what it made of those tables there too.
        if (!table.name().database().equals(DATABASE)) {
            return Mark.Data.REAL;
        }
        boolean generated = mark.role() == Mark.Role.LOADED
                || catalog.find(table.name().sibling("trip"))
                        .flatMap(Table::mark)
                        .filter(trips -> trips.role() == Mark.Role.LOADED && trips.data() != Mark.Data.REAL)
                        .isPresent();
        return generated ? Mark.Data.GENERATED : Mark.Data.REAL;
    }

    /** Generated if any of these tables is. */
    public static Mark.Data of(Catalog catalog, Collection<TableName> tables) {
        boolean generated = tables.stream()
                .filter(name -> name.database().equals(DATABASE))
                .flatMap(name -> catalog.find(name).stream())
                .anyMatch(table -> of(catalog, table) == Mark.Data.GENERATED);
        return generated ? Mark.Data.GENERATED : Mark.Data.REAL;
    }

    /** Fails if generated rows would be written where they could be taken for real ones. */
    public static void requireKeptApart(Mark.Data data, TableName target) {
        if (data == Mark.Data.GENERATED && !target.database().equals(DATABASE)) {
            throw new BadRequest("Generated rows stay in the database " + DATABASE + ". Choose a table there.");
        }
    }
}
