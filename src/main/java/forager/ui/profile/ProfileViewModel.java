package forager.ui.profile;

import forager.engine.Partition;
import forager.engine.Session;
import forager.engine.Table;
import forager.feature.pack.Fragments;
import forager.feature.profile.ColumnProfile;
import forager.feature.profile.ProfileScope;
import forager.feature.profile.Profiler;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Milestone;
import forager.ui.common.Scope;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;

/** A table's profile. Nothing is scanned until the user asks. */
public final class ProfileViewModel {
    record Profile(ProfileScope scope, List<ColumnProfile> columns, Instant asOf) {}

    final Table table;
    final List<Partition> partitions;
    /** Empty for the whole table. */
    final ObjectProperty<List<Partition>> chosen = new SimpleObjectProperty<>(List.of());

    final AsyncState<Profile> profile;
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

        profile.whenDone(found -> connection.reach(Milestone.EXPLORE));
    }

    public boolean isOf(Table other, List<Partition> otherPartitions) {
        return table.equals(other) && partitions.equals(otherPartitions);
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
}
