package forager.feature.steps;

import forager.core.sql.TableName;
import forager.core.sql.TableReferences;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** Finds every table that a query of some tables reads, also behind views. */
final class TablesRead {
    private TablesRead() {}

    /** In lower case, as a table to be written is named. */
    static Set<TableName> behind(Session session, List<Table> tables) {
        Set<TableName> found = new LinkedHashSet<>();
        Deque<Table> waiting = new ArrayDeque<>(tables);
        tables.forEach(table -> found.add(lower(table.name())));
        while (!waiting.isEmpty()) {
            Table table = waiting.pop();
            if (table.kind() == Table.Kind.VIEW) {
                String definition = session.catalog().definition(table.name());
                for (TableName name : TableReferences.in(definition, session.dialect(), table.name()::database)) {
                    if (found.add(lower(name))) {
                        visible(session, name).ifPresent(waiting::add);
                    }
                }
            }
        }
        return found;
    }

    /** A user may read a view without the right to look at what is behind it. */
    private static Optional<Table> visible(Session session, TableName name) {
        try {
            return session.catalog().find(name);
        } catch (StatementRefusedException hidden) {
            return Optional.empty();
        }
    }

    private static TableName lower(TableName name) {
        return new TableName(
                name.database().toLowerCase(Locale.ROOT), name.table().toLowerCase(Locale.ROOT));
    }
}
