package forager.feature.load;

import forager.core.job.Consent;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.engine.Capability;
import forager.engine.Session;
import forager.engine.TableLoad;
import forager.engine.Warehouse;
import forager.feature.pack.Pack;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One load of a folder. Every file is read and checked before any table changes. */
record LoadWorkflow<T extends LoadSource.Input>(
        Warehouse warehouse, LoadSource<T> source, LoadRequest request, LoadJournal journal, Progress progress) {
    LoadReport run(Pack pack, Consent consent) throws IOException {
        List<T> inputs = source.inputs();
        progress.step("Looking at " + request.database());
        LoadPlan plan;
        try (Session session = warehouse.open(progress)) {
            plan = new LoadPlan(pack, request, inputs, consent, session);
        }
        progress.step("Comparing " + count(inputs) + " with what is loaded", 0.05);
        List<T> changed = new ArrayList<>();
        List<T> unread = new ArrayList<>();
        List<T> resumed = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            T input = inputs.get(i);
            progress.part(input.name(), i, 1, inputs.size());
            plan.decide(input, () -> source.origin(input));
            if (plan.writes(input)) {
                changed.add(input);
                boolean staged = journal.staged(input).isPresent()
                        && source.stillHas(input, journal.staged(input).get());
                boolean couldBeEdited =
                        warehouse.can(Capability.CLUSTER_FILES) && plan.change(input) != LoadReport.Change.LOADED;
                (staged && journal.canResume(input, source.origin(input), couldBeEdited) ? resumed : unread).add(input);
            }
        }
        plan.askToReplace();
        if (!resumed.isEmpty()) {
            progress.notice("Resuming an earlier load, which had read " + count(resumed));
        }
        if (!changed.isEmpty()
                || plan.permits().values().stream()
                        .anyMatch(permit -> permit.existing().isEmpty())) {
            source.stage(unread, changed, plan);
            plan.switchIn(() -> write(changed, plan));
        }
        return new LoadReport(
                request.database(),
                inputs.stream()
                        .map(input -> LoadReport.Line.of(input, plan, journal.staged(input)))
                        .toList(),
                source.ignored());
    }

    static String count(List<? extends LoadSource.Input> inputs) {
        return Quantities.count(
                inputs.stream().mapToInt(LoadSource.Input::fileCount).sum(), "file");
    }

    private void write(List<T> changed, LoadPlan plan) {
        List<TableLoad> loads = new ArrayList<>();
        plan.permits().forEach((table, permit) -> {
            List<TableLoad.Part> parts = new ArrayList<>();
            for (T input : changed) {
                if (input.table().equals(table)) {
                    LoadJournal.Staged staged = journal.staged(input).orElseThrow();
                    parts.add(plan.part(input, source.location(input, staged), staged));
                }
            }
            loads.add(plan.load(table, source.location(permit.name()), journal.workingTable(permit.name()), parts));
        });
        try (Session session = warehouse.open(progress)) {
            source.switchIn(loads, journal, session);
        }
    }
}
