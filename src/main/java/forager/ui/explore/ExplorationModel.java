package forager.ui.explore;

import forager.explore.Explorer;
import forager.explore.Findings;
import forager.pack.Exploration;
import forager.pack.Pack;
import forager.ui.common.Milestone;
import forager.ui.common.ParameterValues;
import forager.ui.common.Request;
import forager.ui.common.Site;
import java.util.Map;

public final class ExplorationModel {
    private final Site site;
    private final Pack pack;
    private final Exploration exploration;
    private final ParameterValues values;
    private final Request<Findings> findings;

    public ExplorationModel(Site site, Pack pack, Exploration exploration) {
        this.site = site;
        this.pack = pack;
        this.exploration = exploration;
        this.values = new ParameterValues(exploration.signature(), site.databaseOf(pack));
        this.findings = Request.major(site.desk().jobs());
        findings.whenDone(found -> {
            if (!found.generated()) {
                Milestone.EXPLORE.reach(site.desk());
            }
        });
    }

    Site site() {
        return site;
    }

    Pack pack() {
        return pack;
    }

    Exploration exploration() {
        return exploration;
    }

    ParameterValues values() {
        return values;
    }

    Request<Findings> findings() {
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
