package forager.ui.explore;

import forager.explore.Explorer;
import forager.explore.Findings;
import forager.ingest.DemoData;
import forager.pack.Exploration;
import forager.pack.Pack;
import forager.pack.Packs;
import forager.pack.Parameter;
import forager.ui.common.ParameterValues;
import forager.ui.common.Request;
import forager.ui.common.Site;
import forager.warehouse.Claim;
import forager.warehouse.Session;
import java.util.List;
import java.util.Map;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.util.Subscription;

/** A pack's overview. It runs as one job, and each answer is shown as it arrives. */
public final class OverviewModel {
    private final Site site;
    private final Pack pack;
    private final List<Exploration> explorations;
    private final ParameterValues values;
    private final Request<Boolean> job;
    private final ObservableList<Findings> answers = FXCollections.observableArrayList();
    private final Subscription following;
    private Object currentRun = new Object();

    public OverviewModel(Site site, Pack pack) {
        this.site = site;
        this.pack = pack;
        this.explorations = pack.overviewFor(site.warehouse().dialect());
        this.values = new ParameterValues(pack.overviewSignature(), site.databaseOf(pack));
        this.job = Request.major(site.desk().jobs());
        this.following = site.isLocal() ? site.revision().subscribe((before, now) -> run()) : Subscription.EMPTY;
        if (site.isLocal()) {
            start();
        }
    }

    void dispose() {
        following.unsubscribe();
        job.cancel();
    }

    Site site() {
        return site;
    }

    Pack pack() {
        return pack;
    }

    List<Exploration> explorations() {
        return explorations;
    }

    ParameterValues values() {
        return values;
    }

    Request<Boolean> job() {
        return job;
    }

    ObservableList<Findings> answers() {
        return answers;
    }

    /** Until the user has taxi data of their own, Local shows generated trips. */
    private void start() {
        if (!pack.name().equals(Packs.WALKTHROUGH)
                || site.rememberedDatabase(pack).isPresent()) {
            run();
            return;
        }
        Request<List<String>> databases = Request.minor(site.desk().jobs());
        databases.state().addListener((observable, before, now) -> {
            if (databases
                    .value()
                    .filter(names -> !names.contains(pack.defaultDatabase()))
                    .isPresent()) {
                showDemo(databases.value().orElseThrow().contains(Claim.DEMO_DATABASE));
            } else if (!(now instanceof Request.Running)) {
                run();
            }
        });
        databases.start(
                "Opening Local", site.inSession(session -> session.catalog().databases()));
    }

    void showDemo(boolean exists) {
        site.useDatabase(pack, Claim.DEMO_DATABASE);
        values.of(Parameter.DATABASE).set(Claim.DEMO_DATABASE);
        if (exists) {
            run();
            return;
        }
        answers.clear();
        job.start("Generate demo data", progress -> {
            site.loader().loadDemo(pack, DemoData.DEFAULT_ROWS, progress);
            site.desk().jobs().publish(site::tablesChanged);
            return true;
        });
    }

    void run() {
        values.check().ifPresent(arguments -> {
            Map<String, String> changed = arguments.changed();
            Object run = new Object();
            currentRun = run;
            answers.clear();
            job.start("Overview of " + arguments.database(), progress -> {
                try (Session session = site.warehouse().open(progress)) {
                    for (Exploration exploration : explorations) {
                        progress.step(exploration.title() + " (" + (explorations.indexOf(exploration) + 1) + " of "
                                + explorations.size() + ")");
                        Findings findings = new Explorer(session)
                                .run(exploration, exploration.signature().bindKnown(changed));
                        site.desk().jobs().publish(() -> arrive(run, findings));
                    }
                }
                return true;
            });
        });
    }

    private void arrive(Object run, Findings findings) {
        if (run.equals(currentRun)) {
            answers.add(findings);
            if (answers.size() == 1) {
                site.useDatabase(pack, findings.arguments().database());
            }
        }
    }
}
