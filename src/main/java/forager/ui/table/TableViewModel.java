package forager.ui.table;

import forager.core.data.Result;
import forager.core.sql.TableName;
import forager.engine.Partition;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.tables.GeneratedData;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;

/** Only the description is fetched at once. The rest waits until it is looked at. */
public final class TableViewModel {
    static final int PREVIEW_ROWS = 200;

    record Details(Table table, List<Partition> partitions, TableOwnership.Data data, Optional<String> staleness) {}

    private final ConnectionContext site;
    private final TableName name;
    private final AsyncState<Details> details;
    private final AsyncState<String> definition;
    private final AsyncState<Result> rows;
    private final Subscription following;
    private final ObjectProperty<Optional<Partition>> partition = new SimpleObjectProperty<>(Optional.empty());

    public TableViewModel(ConnectionContext site, TableName name) {
        this.site = site;
        this.name = name;
        this.details = AsyncState.minor(site.app().jobs());
        this.definition = AsyncState.minor(site.app().jobs());
        this.rows = AsyncState.minor(site.app().jobs());
        this.following = site.revision().subscribe((before, now) -> refresh());
        refresh();
    }

    void dispose() {
        following.unsubscribe();
        rows.cancel();
    }

    ConnectionContext site() {
        return site;
    }

    TableName name() {
        return name;
    }

    AsyncState<Details> details() {
        return details;
    }

    AsyncState<String> definition() {
        return definition;
    }

    AsyncState<Result> rows() {
        return rows;
    }

    ObjectProperty<Optional<Partition>> partition() {
        return partition;
    }

    void refresh() {
        definition.show(new AsyncState.Idle<>());
        rows.show(new AsyncState.Idle<>());
        details.start("Describing " + name, site.inSession(session -> {
            Table table = session.catalog().get(name);
            return new Details(
                    table,
                    session.catalog().partitions(table),
                    GeneratedData.of(session.catalog(), table),
                    session.catalog().staleness(name));
        }));
    }

    void fetchDefinition() {
        definition.start(
                "Fetching the DDL of " + name,
                site.inSession(session -> session.catalog().definition(name)));
    }

    /** A view's first rows may take a whole query, which a cluster runs only when asked. */
    boolean previewsUnasked() {
        return details.value()
                .filter(found -> site.isLocal() || found.table().kind() != Table.Kind.VIEW)
                .isPresent();
    }

    void fetchRows() {
        Optional<Partition> chosen = partition.get();
        details.value()
                .ifPresent(found -> rows.start(
                        "Fetching the first rows of " + name,
                        site.inSession(session -> found.table().firstRows(session, chosen, PREVIEW_ROWS))));
    }
}
