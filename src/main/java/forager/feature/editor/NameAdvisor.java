package forager.feature.editor;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.job.Spelling;
import forager.core.sql.Script;
import forager.core.sql.ScriptFailure;
import forager.core.sql.SqlDialect;
import forager.core.sql.TableReferences;
import forager.engine.MissingColumnException;
import forager.engine.MissingTableException;
import forager.engine.Session;
import forager.engine.StatementRefusedException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a misspelt table, column or database in a failed statement was meant to be. It reads only the catalog. */
public final class NameAdvisor {
    /** With more databases than this, listing each one's tables would take too long. */
    private static final int MOST_DATABASES_SEARCHED = 30;

    private static final String[] BEFORE_TABLE = {
        "from", "join", "table", "into", "update", "describe", "desc", "formatted", "extended", "view", "partitions"
    };

    private final Session session;
    private final String script;
    private final Script.Statement statement;
    private final List<NamePart> parts;
    private final String database;

    private NameAdvisor(Session session, String script, Script.Statement statement, String database) {
        this.session = session;
        this.script = script;
        this.statement = statement;
        this.parts = NamePart.in(script, statement, session.dialect());
        this.database = database;
    }

    /** Whether a name is what went wrong. */
    public static boolean canAdvise(ScriptFailure failure) {
        return failure.getCause() instanceof MissingColumnException
                || failure.getCause() instanceof MissingTableException;
    }

    /** @param database the one in which the statement ran */
    public static Optional<Correction> advise(Session session, String script, ScriptFailure failure, String database) {
        int fault = failure.place().offset();
        return Script.statementAt(script, session.dialect(), Math.min(script.length(), fault + 1))
                .flatMap(statement -> {
                    NameAdvisor advisor = new NameAdvisor(session, script, statement, database);
                    if (failure.getCause() instanceof MissingColumnException column) {
                        return advisor.forColumn(column, fault);
                    }
                    return failure.getCause() instanceof MissingTableException table
                            ? table.name().flatMap(advisor::forTableOrDatabase)
                            : Optional.empty();
                });
    }

    private Optional<Correction> forColumn(MissingColumnException missing, int fault) {
        List<Integer> uses = placesOf(missing.name()).stream()
                .filter(at -> !part(at + 1).isAnyOf("(", ".") && !part(at - 1).isAnyOf("as", "from", "join"))
                .toList();
        if (uses.isEmpty()) {
            return Optional.empty();
        }
        // Another table of the query may well have a column of this name.
        String owner = qualifier(
                uses.stream().filter(at -> part(at).end() > fault).findFirst().orElse(uses.get(0)));
        return nearest(missing.name(), missing.candidates())
                .or(() -> nearest(missing.name(), columnsOfTables()))
                .map(meant -> correction(
                        uses.stream()
                                .filter(at -> qualifier(at).equalsIgnoreCase(owner))
                                .toList(),
                        List.of(meant)));
    }

    private List<String> columnsOfTables() {
        return TableReferences.in(statement.sql(), session.dialect(), () -> database).stream()
                .flatMap(name -> session.catalog().find(name).stream())
                .flatMap(table -> table.allColumns().stream())
                .map(Column::name)
                .toList();
    }

    private Optional<Correction> forTableOrDatabase(String name) {
        List<String> databases = session.catalog().databases();
        List<Integer> places = placesOf(name);
        for (int at : places) {
            int first = qualifier(at).isEmpty() ? at : at - 2;
            if (part(at - 1).isAnyOf("use", "database", "schema")
                    || (part(at - 2).isAnyOf("tables") && part(at - 1).isAnyOf("in", "from"))
                    || (part(at + 1).isAnyOf(".") && part(at - 1).isAnyOf(BEFORE_TABLE))) {
                return forDatabase(at, databases);
            }
            if (part(first - 1).isAnyOf(BEFORE_TABLE)) {
                return forTable(at, databases);
            }
        }
        // A table after a comma, in FROM a, b.
        return places.stream()
                .filter(at -> !part(at + 1).isAnyOf("."))
                .reduce((earlier, later) -> later)
                .flatMap(at -> forTable(at, databases));
    }

    private Optional<Correction> forDatabase(int place, List<String> databases) {
        List<Integer> uses = placesOf(part(place).text()).stream()
                .filter(at -> at == place || part(at + 1).isAnyOf("."))
                .toList();
        return nearest(part(place).text(), databases).map(meant -> correction(uses, List.of(meant)));
    }

    private Optional<Correction> forTable(int place, List<String> databases) {
        String typed = part(place).text();
        String owner = qualifier(place);
        Optional<String> within = databases.stream()
                .filter((owner.isEmpty() ? database : owner)::equalsIgnoreCase)
                .findFirst();
        if (within.isEmpty()) {
            return owner.isEmpty() ? Optional.empty() : forDatabase(place - 2, databases);
        }
        List<Integer> asTable = placesOf(typed).stream()
                .filter(at -> at == place
                        || (qualifier(at).equalsIgnoreCase(owner)
                                && (!owner.isEmpty() || part(at - 1).isAnyOf(BEFORE_TABLE))))
                .toList();
        Optional<String> nearby = nearest(typed, tablesIn(within.get()));
        if (nearby.isPresent()) {
            List<Integer> uses = placesOf(typed).stream()
                    .filter(at -> asTable.contains(at) || part(at + 1).isAnyOf("."))
                    .toList();
            return Optional.of(correction(uses, List.of(nearby.get())));
        }
        if (!owner.isEmpty() || databases.size() > MOST_DATABASES_SEARCHED) {
            return Optional.empty();
        }
        return databases.stream()
                .filter(other ->
                        !other.equals(within.get()) && tablesIn(other).stream().anyMatch(typed::equalsIgnoreCase))
                .findFirst()
                .map(other -> correction(asTable, List.of(other, typed)));
    }

    private List<String> tablesIn(String owner) {
        try {
            return session.catalog().tables(owner).stream()
                    .map(entry -> entry.name().table())
                    .toList();
        } catch (StatementRefusedException notTheUsersToSee) {
            return List.of();
        }
    }

    private static Optional<String> nearest(String typed, List<String> names) {
        return Spelling.nearest(
                typed,
                names.stream().filter(name -> !name.equalsIgnoreCase(typed)).toList());
    }

    private NamePart part(int at) {
        return NamePart.at(parts, at);
    }

    private String qualifier(int at) {
        return part(at - 1).isAnyOf(".") ? part(at - 2).text() : "";
    }

    private List<Integer> placesOf(String name) {
        return IntStream.range(0, parts.size())
                .filter(at -> parts.get(at).isNamed(name))
                .boxed()
                .toList();
    }

    /** @param meant the parts of a dotted name */
    private Correction correction(List<Integer> places, List<String> meant) {
        SqlDialect dialect = session.dialect();
        StringBuilder corrected = new StringBuilder();
        int done = 0;
        for (int at : places) {
            boolean quoted = part(at).kind() == NamePart.Kind.QUOTED_NAME;
            corrected
                    .append(script, done, part(at).start())
                    .append(meant.stream()
                            .map(name ->
                                    quoted ? dialect.quoteIdentifier(name) : PlainNames.quotedIfNeeded(name, dialect))
                            .collect(joining(".")));
            done = part(at).end();
        }
        return new Correction(
                part(places.get(0)).text(), String.join(".", meant), script, corrected + script.substring(done));
    }
}
