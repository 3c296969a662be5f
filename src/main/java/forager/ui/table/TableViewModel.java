package forager.ui.table;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.sql.TableName;
import forager.engine.Capability;
import forager.engine.Catalog;
import forager.engine.Partition;
import forager.engine.Table;
import forager.engine.TableOwnership;
import forager.engine.TableRemarks;
import forager.engine.TableSize;
import forager.feature.pack.Fragments;
import forager.tables.GeneratedData;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import forager.ui.common.TableSection;
import forager.ui.profile.ProfileViewModel;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Only the description is fetched at once. The rest waits until it is looked at. */
public final class TableViewModel {
    static final int PREVIEW_ROWS = 200;

    record Details(Table table, List<Partition> partitions, TableOwnership.Data data, Optional<String> staleness) {}

    final TableName name;
    final AsyncState<Details> details;
    final AsyncState<TableRemarks> remarks;

    /** It comes after the description, since listing a table's files can be slow. */
    final AsyncState<TableSize> size;

    /** Its rows, size, last change and owner in a line. */
    final StringProperty facts = new SimpleStringProperty("");

    final AsyncState<String> definition;
    final AsyncState<Result> rows;
    final ObjectProperty<TableSection> section = new SimpleObjectProperty<>(TableSection.EXPLORE);
    final ObjectProperty<Optional<Partition>> partition = new SimpleObjectProperty<>(Optional.empty());
    private final ConnectionContext connection;
    private final Supplier<Fragments> fragments;
    private boolean inFront = true;
    private boolean changedMeanwhile;
    private Scope partitionsScope;
    private Scope profileScope;
    private @Nullable ProfileViewModel profile;

    public TableViewModel(Scope scope, ConnectionContext connection, Supplier<Fragments> fragments, TableName name) {
        this.connection = connection;
        this.fragments = fragments;
        this.name = name;
        this.details = scope.state(JobKind.MINOR);
        this.remarks = scope.state(JobKind.MINOR);
        this.size = scope.state(JobKind.MINOR);
        this.partitionsScope = scope.child();
        this.definition = scope.state(JobKind.MINOR);
        this.rows = scope.state(JobKind.MINOR);
        this.profileScope = scope.child();
        scope.own(connection.revision().subscribe((before, now) -> {
            changedMeanwhile = true;
            setInFront(inFront);
        }));
        section.subscribe((before, now) -> fetchWhatIsShown());
        details.whenDone(found -> {
            remarks.start(
                    "Describing " + name,
                    connection.inSession(session -> session.catalog().remarks(found.table)));
            size.start(
                    "Measuring " + name,
                    connection.inSession(session -> session.catalog()
                            .sizes(found.table, List.of(Partition.WHOLE))
                            .get(0)));
            fetchWhatIsShown();
        });
        Stream.of(remarks, size)
                .forEach(work -> work.state()
                        .subscribe((before, now) -> facts.set(
                                size.running().get()
                                        ? "Measuring…"
                                        : TableFacts.of(
                                                size.value().orElse(TableSize.UNKNOWN),
                                                details.value()
                                                        .map(own -> own.partitions.size())
                                                        .orElse(0),
                                                remarks.value().orElse(TableRemarks.NONE),
                                                ZoneId.systemDefault()))));
        partition.subscribe((before, now) -> {
            rows.reset();
            fetchWhatIsShown();
        });
        refresh();
    }

    /** After a write, a table is described again only once it is looked at. */
    void setInFront(boolean now) {
        inFront = now;
        if (inFront && changedMeanwhile) {
            refresh();
        }
    }

    void refresh() {
        changedMeanwhile = false;
        definition.reset();
        rows.reset();
        details.start("Describing " + name, connection.inSession(session -> describe(session.catalog())));
    }

    private Details describe(Catalog catalog) {
        Table table = catalog.get(name);
        return new Details(
                table, catalog.partitions(table), GeneratedData.of(catalog, table), catalog.staleness(table));
    }

    /** A profile that is running, or has run, is kept for as long as the table's description stays the same. */
    ProfileViewModel profileOf(Details found) {
        if (profile == null || !profile.isOf(found.table(), found.partitions())) {
            profileScope = profileScope.renew();
            profile = new ProfileViewModel(profileScope, connection, fragments, found.table(), found.partitions());
        }
        return profile;
    }

    List<TableSection> sections() {
        boolean partitioned = details.value()
                .filter(found -> !found.table.partitionColumns().isEmpty())
                .isPresent();
        return Stream.of(TableSection.values())
                .filter(each -> partitioned || each != TableSection.PARTITIONS)
                .toList();
    }

    /** It starts to measure them. */
    PartitionsViewModel partitionsOf(Details found) {
        partitionsScope = partitionsScope.renew();
        PartitionsViewModel partitions =
                new PartitionsViewModel(partitionsScope, connection, found.table, found.partitions);
        partitions.measureTheLast();
        return partitions;
    }

    static Result columns(Table table, TableRemarks remarks) {
        return Result.of(
                "column string, type string, partition key string, comment string",
                table.allColumns(),
                column -> Row.of(
                        column.name(),
                        column.type(),
                        table.partitionColumns().contains(column) ? "yes" : "",
                        remarks.columnComments().getOrDefault(column.name(), "")));
    }

    boolean canOptimize(Table table) {
        return connection.can(Capability.CLUSTER_FILES)
                && table.kind() != Table.Kind.VIEW
                && !List.of("ORC", "Parquet").contains(table.format());
    }

    private void fetchWhatIsShown() {
        if (section.get() == TableSection.ROWS
                && rows.isIdle()
                && details.value().isPresent()) {
            // A view's first rows may take a whole query, which a cluster runs only when asked.
            if (connection.can(Capability.CHEAP_SCANS)
                    || details.value().get().table().kind() != Table.Kind.VIEW) {
                fetchRows();
            }
        } else if (section.get() == TableSection.DDL && definition.isIdle()) {
            definition.start(
                    "Fetching the DDL of " + name,
                    connection.inSession(session -> session.catalog().definition(name)));
        }
    }

    void fetchRows() {
        Optional<Partition> chosen = partition.get();
        Table table = details.value().orElseThrow().table();
        rows.start(
                "Fetching the first rows of " + name,
                connection.inSession(session -> table.firstRows(session, chosen, PREVIEW_ROWS)));
    }
}
