package forager.ui.steps;

import forager.core.data.Result;
import forager.core.job.Failure;
import forager.core.job.Outcome;
import forager.core.job.Work;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.Catalog;
import forager.engine.StatementRefusedException;
import forager.engine.Table;
import forager.feature.steps.StepRunner;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The tables that steps can join. Their columns come from metadata, and their first rows from a plain fetch, so nothing is scanned. */
final class JoinedTables {
    private static final int LISTED_DATABASES = 30;

    /** @param firstRows empty on a warehouse that previews joins itself, and for a cluster's view until the user asks */
    private record Found(Table table, Optional<Result> firstRows) {}

    /** Those to choose from. Others can be typed. */
    final ObservableList<Catalog.Entry> listed = FXCollections.observableArrayList();

    private final Map<TableName, Found> found = new HashMap<>();
    private final Map<TableName, String> problems = new HashMap<>();
    private final Set<TableName> asked = new HashSet<>();
    private final Scope scope;
    private final ConnectionContext connection;
    private final Runnable changed;
    private boolean readsViews;
    private boolean listing;

    JoinedTables(Scope scope, ConnectionContext connection, Runnable changed) {
        this.scope = scope;
        this.connection = connection;
        this.changed = changed;
    }

    /** @param database comes first */
    void list(String database) {
        if (listing) {
            return;
        }
        listing = true;
        Work<List<Catalog.Entry>> work = connection.inSession(session -> Stream.concat(
                        Stream.of(database), session.catalog().databases().stream())
                .distinct()
                .limit(LISTED_DATABASES)
                .flatMap(each -> tablesIn(each, session.catalog()).stream())
                .toList());
        scope.start("Listing the tables", JobKind.MINOR, work, outcome -> {
            listing = false;
            if (outcome instanceof Outcome.Done<List<Catalog.Entry>> done) {
                listed.setAll(done.value());
            }
        });
    }

    private static List<Catalog.Entry> tablesIn(String database, Catalog catalog) {
        try {
            return catalog.tables(database);
        } catch (StatementRefusedException notTheUsers) {
            return List.of();
        }
    }

    /** For a name as it is being typed: the warehouse is not asked about one that its list of that database lacks. */
    void needIfLikely(TableName name) {
        if (listed.stream().anyMatch(entry -> entry.name().equals(name))
                || listed.stream().noneMatch(entry -> entry.name().database().equals(name.database()))) {
            need(name);
        }
    }

    void need(TableName name) {
        if (!asked.add(name)) {
            return;
        }
        boolean views = readsViews;
        problems.put(name, "Reading " + name + "…");
        Work<Found> work = connection.inSession(session -> {
            Table table = session.catalog().get(name);
            boolean reads = !connection.can(Capability.CHEAP_SCANS) && (views || table.kind() != Table.Kind.VIEW);
            return new Found(
                    table,
                    reads
                            ? Optional.of(table.firstRows(session, Optional.empty(), StepRunner.PREVIEWED_JOINED_ROWS))
                            : Optional.empty());
        });
        scope.start("Reading " + name, JobKind.MINOR, work, outcome -> {
            problems.remove(name);
            if (outcome instanceof Outcome.Done<Found> done) {
                found.put(name, done.value());
            } else {
                problems.put(
                        name,
                        outcome instanceof Outcome.Failed<?> failed
                                ? failed.failure().getMessage()
                                : "Reading " + name + " was cancelled.");
            }
            changed.run();
        });
    }

    /** Those that could not be read are tried again when they are next needed. */
    void forgetFailures() {
        asked.retainAll(found.keySet());
    }

    void readViews() {
        readsViews = true;
        found.values().stream()
                .filter(each -> each.firstRows().isEmpty())
                .forEach(each -> asked.remove(each.table().name()));
    }

    /** As they are known now. It fails for any other, and can be used on any thread. */
    Function<TableName, Table> known() {
        Map<TableName, Found> tables = Map.copyOf(found);
        Map<TableName, String> reasons = Map.copyOf(problems);
        return name -> Optional.ofNullable(tables.get(name))
                .map(Found::table)
                .orElseThrow(() -> new Failure(reasons.getOrDefault(name, "There is no table " + name + ".")));
    }

    /** Empty while one of them is a view whose rows have not been asked for. */
    Optional<Map<TableName, Result>> firstRows(List<TableName> names) {
        Map<TableName, Result> rows = new HashMap<>();
        for (TableName name : names) {
            Found table = found.get(name);
            if (table != null && table.firstRows().isEmpty()) {
                return Optional.empty();
            }
            if (table != null) {
                rows.put(name, table.firstRows().get());
            }
        }
        return Optional.of(rows);
    }
}
