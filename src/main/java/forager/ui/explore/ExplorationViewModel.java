package forager.ui.explore;

import forager.feature.explore.ExplorationResult;
import forager.feature.explore.Explorer;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Milestone;
import forager.ui.common.ParametersViewModel;
import java.util.Map;

public final class ExplorationViewModel {
    private final ConnectionContext site;
    private final Pack pack;
    private final Exploration exploration;
    private final ParametersViewModel values;
    private final AsyncState<ExplorationResult> findings;

    public ExplorationViewModel(ConnectionContext site, Pack pack, Exploration exploration) {
        this.site = site;
        this.pack = pack;
        this.exploration = exploration;
        this.values = new ParametersViewModel(exploration.signature(), site.databaseOf(pack));
        this.findings = AsyncState.major(site.app().jobs());
        findings.whenDone(found -> {
            if (!found.generated()) {
                Milestone.EXPLORE.reach(site.app());
            }
        });
    }

    ConnectionContext site() {
        return site;
    }

    Pack pack() {
        return pack;
    }

    Exploration exploration() {
        return exploration;
    }

    ParametersViewModel values() {
        return values;
    }

    AsyncState<ExplorationResult> findings() {
        return findings;
    }

    /** Local answers at once. A cluster waits to be asked. */
    public void open(Map<String, String> given) {
        values.setAll(given);
        if (site.isLocal() && (findings.isIdle() || !given.isEmpty())) {
            run();
        }
    }

    void run() {
        values.check()
                .ifPresent(arguments -> findings.start(exploration.title(), progress -> {
                    progress.step("Querying " + arguments.database() + " on " + site.title());
                    return site.inSession(session -> new Explorer(session).run(exploration, arguments))
                            .run(progress);
                }));
    }
}
