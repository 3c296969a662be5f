package forager.ui.table;

import forager.script.TableName;
import forager.ui.common.Request;
import forager.ui.common.Site;
import forager.warehouse.GeneratedData;
import forager.warehouse.Mark;
import forager.warehouse.Partition;
import forager.warehouse.Result;
import forager.warehouse.Table;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.util.Subscription;

/** Only the description is fetched at once. The rest waits until it is looked at. */
public final class TableModel {
    static final int PREVIEW_ROWS = 200;

    record Details(Table table, List<Partition> partitions, Mark.Data data, Optional<String> staleness) {}

    private final Site site;
    private final TableName name;
    private final Request<Details> details;
    private final Request<String> definition;
    private final Request<Result> rows;
    private final Subscription following;
    private final ObjectProperty<Optional<Partition>> partition = new SimpleObjectProperty<>(Optional.empty());

    public TableModel(Site site, TableName name) {
        this.site = site;
        this.name = name;
        this.details = Request.minor(site.desk().jobs());
        this.definition = Request.minor(site.desk().jobs());
        this.rows = Request.minor(site.desk().jobs());
        this.following = site.revision().subscribe((before, now) -> refresh());
        refresh();
    }

    void dispose() {
        following.unsubscribe();
        rows.cancel();
    }

    Site site() {
        return site;
    }

    TableName name() {
        return name;
    }

    Request<Details> details() {
        return details;
    }

    Request<String> definition() {
        return definition;
    }

    Request<Result> rows() {
        return rows;
    }

    ObjectProperty<Optional<Partition>> partition() {
        return partition;
    }

    void refresh() {
        definition.show(new Request.Idle<>());
        rows.show(new Request.Idle<>());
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
