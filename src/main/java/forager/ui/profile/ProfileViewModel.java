package forager.ui.profile;

import static java.util.Objects.requireNonNullElse;

import forager.core.data.Column;
import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import forager.feature.pack.Fragments;
import forager.feature.profile.ColumnProfile;
import forager.feature.profile.ProfileScope;
import forager.feature.profile.Profiler;
import forager.feature.profile.RowBreakdown;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Milestone;
import forager.ui.common.Scope;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** A table's profile and its counts of rows. Nothing is scanned until the user asks. */
public final class ProfileViewModel {
    enum Count {
        PARTITIONS,
        MONTHS,
        CLASSES
    }

    record Profile(ProfileScope scope, List<ColumnProfile> columns, Instant asOf) {}

    record Counted(ProfileScope scope, RowBreakdown summary, Instant asOf) {}

    final Table table;
    final List<Partition> partitions;
    /** Empty for the whole table. */
    final ObjectProperty<List<Partition>> chosen = new SimpleObjectProperty<>(List.of());

    final AsyncState<Profile> profile;
    final AsyncState<Counted> summary;
    final ObjectProperty<Count> count = new SimpleObjectProperty<>();
    final ObservableList<String> columns = FXCollections.observableArrayList();
    final StringProperty column = new SimpleStringProperty("");
    final StringProperty edges = new SimpleStringProperty("");
    private final ConnectionContext connection;
    private final Supplier<Fragments> fragments;

    public ProfileViewModel(
            Scope scope,
            ConnectionContext connection,
            Supplier<Fragments> fragments,
            Table table,
            List<Partition> partitions) {
        this.connection = connection;
        this.fragments = fragments;

        this.table = table;
        this.partitions = partitions;
        this.profile = scope.state(JobKind.MAJOR);
        this.summary = scope.state(JobKind.MAJOR);
        profile.whenDone(found -> connection.reach(Milestone.EXPLORE));
        count.subscribe((before, now) -> offerColumns(now));
        count.set(counts().get(0));
    }

    public boolean isOf(Table other, List<Partition> otherPartitions) {
        return table.equals(other) && partitions.equals(otherPartitions);
    }

    List<Count> counts() {
        return Stream.of(Count.values())
                .filter(each ->
                        each != Count.PARTITIONS || !table.partitionColumns().isEmpty())
                .toList();
    }

    /** For months, the columns of dates come first, and then the text columns whose names suggest dates. */
    private void offerColumns(Count kind) {
        Stream<Column> all = table.allColumns().stream();
        Comparator<Column> likelyDatesFirst = Comparator.comparing(
                        (Column each) -> !each.kind().isTime())
                .thenComparing(each -> !each.name().matches("(?i).*(date|time|day).*"));
        Stream<Column> offered = kind == Count.CLASSES
                ? all.filter(each -> each.kind().isNumber())
                : all.filter(each -> each.kind().isTime() || each.kind() == Column.Kind.TEXT)
                        .sorted(likelyDatesFirst);
        columns.setAll(offered.map(Column::name).toList());
        column.set(columns.isEmpty() ? "" : columns.get(0));
    }

    void runProfile() {
        ProfileScope scope = new ProfileScope(table, chosen.get());
        profile.start("Profile " + table.name(), progress -> {
            try (Session session = connection.warehouse().open(progress)) {
                Profiler profiler = new Profiler(session, fragments.get(), progress);
                return new Profile(scope, profiler.profile(scope, List.of()), Instant.now());
            }
        });
    }

    void runSummary() {
        ProfileScope scope = new ProfileScope(table, chosen.get());
        Count kind = count.get();
        String name = requireNonNullElse(column.get(), "");
        String typed = edges.get();
        Function<Session, RowBreakdown> counting = session -> switch (kind) {
            case PARTITIONS -> RowBreakdown.perPartition(session, scope);
            case MONTHS -> RowBreakdown.perMonth(session, fragments.get(), scope, name);
            case CLASSES -> RowBreakdown.classes(session, fragments.get(), scope, name, RowBreakdown.parseEdges(typed));
        };
        summary.start(
                "Count " + table.name(),
                connection.inSession(session -> new Counted(scope, counting.apply(session), Instant.now())));
    }
}
