package forager.ui.profile;

import static java.util.Objects.requireNonNullElse;

import forager.core.data.Column;
import forager.engine.Partition;
import forager.engine.Table;
import forager.feature.pack.Fragments;
import forager.feature.profile.ColumnProfile;
import forager.feature.profile.ProfileScope;
import forager.feature.profile.Profiler;
import forager.feature.profile.RowBreakdown;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Milestone;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** Nothing is scanned until it is asked for. */
public final class ProfileViewModel {
    enum Count {
        PARTITIONS,
        MONTHS,
        CLASSES
    }

    record Profile(ProfileScope scope, List<ColumnProfile> columns, Instant asOf) {}

    record Counted(ProfileScope scope, RowBreakdown summary, Instant asOf) {}

    final ConnectionContext site;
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

    public ProfileViewModel(ConnectionContext site, Table table, List<Partition> partitions) {
        this.site = site;
        this.table = table;
        this.partitions = partitions;
        this.profile = AsyncState.major(site.app().jobs());
        this.summary = AsyncState.major(site.app().jobs());
        profile.whenDone(found -> Milestone.EXPLORE.reach(site.app()));
        count.subscribe((before, now) -> offerColumns(now));
        count.set(counts().get(0));
    }

    public Table table() {
        return table;
    }

    public List<Partition> partitions() {
        return partitions;
    }

    public void cancel() {
        profile.cancel();
        summary.cancel();
    }

    List<Count> counts() {
        return Stream.of(Count.values())
                .filter(each ->
                        each != Count.PARTITIONS || !table.partitionColumns().isEmpty())
                .toList();
    }

    /** Text can hold dates too, and is offered after the columns that surely do. */
    private void offerColumns(Count kind) {
        columns.setAll(table.allColumns().stream()
                .filter(each -> kind == Count.CLASSES
                        ? each.kind().isNumber()
                        : each.kind().isTime() || each.kind() == Column.Kind.TEXT)
                .sorted(Comparator.comparing((Column each) ->
                                kind == Count.MONTHS && !each.kind().isTime())
                        .thenComparing(
                                each -> kind == Count.MONTHS && !each.name().matches("(?i).*(date|time|day).*")))
                .map(Column::name)
                .toList());
        column.set(columns.isEmpty() ? "" : columns.get(0));
    }

    void runProfile() {
        ProfileScope scope = new ProfileScope(table, chosen.get());
        profile.start(
                "Profile " + table.name(),
                progress -> site.inSession(session -> new Profile(
                                scope,
                                new Profiler(session, fragments(), progress).profile(scope, List.of()),
                                Instant.now()))
                        .run(progress));
    }

    void runSummary() {
        ProfileScope scope = new ProfileScope(table, chosen.get());
        Count kind = count.get();
        String name = requireNonNullElse(column.get(), "");
        String typed = edges.get();
        summary.start(
                "Count " + table.name(),
                site.inSession(session -> new Counted(
                        scope,
                        switch (kind) {
                            case PARTITIONS -> RowBreakdown.perPartition(session, scope);
                            case MONTHS -> RowBreakdown.perMonth(session, fragments(), scope, name);
                            case CLASSES ->
                                RowBreakdown.classes(session, fragments(), scope, name, RowBreakdown.parseEdges(typed));
                        },
                        Instant.now())));
    }

    private Fragments fragments() {
        return site.app().workbench().packs().commonFragments();
    }
}
