package forager.ui.explore;

import forager.engine.Capability;
import forager.engine.Session;
import forager.feature.explore.ExplorationResult;
import forager.feature.explore.Explorer;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Milestone;
import forager.ui.common.ParametersViewModel;
import forager.ui.common.Scope;
import java.util.Map;

public final class ExplorationViewModel {
    final Pack pack;
    final Exploration exploration;
    final ParametersViewModel values;
    final AsyncState<ExplorationResult> result;
    private final ConnectionContext connection;

    public ExplorationViewModel(Scope scope, ConnectionContext connection, Pack pack, Exploration exploration) {
        this.connection = connection;
        this.pack = pack;
        this.exploration = exploration;
        this.values = new ParametersViewModel(scope, exploration.signature(), connection.databaseOf(pack));
        this.result = scope.state(JobKind.MAJOR);
        result.whenDone(found -> {
            if (!found.generated()) {
                connection.reach(Milestone.EXPLORE);
            }
        });
    }

    /** Runs at once where scans are cheap. A cluster waits to be asked. */
    public void open(Map<String, String> given) {
        values.setAll(given);
        if (connection.can(Capability.CHEAP_SCANS) && (result.isIdle() || !given.isEmpty())) {
            run();
        }
    }

    void run() {
        values.check()
                .ifPresent(arguments -> result.start(exploration.title(), progress -> {
                    progress.step("Querying " + arguments.database() + " on " + connection.title(), 1);
                    try (Session session = connection.warehouse().open(progress)) {
                        return new Explorer(session).run(exploration, arguments);
                    }
                }));
    }
}
