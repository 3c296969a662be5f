package forager.ingest;

import forager.job.Consent;
import forager.job.Progress;
import forager.job.Quantities;
import forager.pack.Pack;
import forager.script.Dialect;
import forager.warehouse.Session;
import forager.warehouse.TableLoad;
import forager.warehouse.Warehouse;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One load of a folder. Every file is read and checked before any table changes. */
record Load<T extends LoadSource.Input>(
        Warehouse warehouse, LoadSource<T> source, LoadRequest request, Journal journal, Progress progress) {
    LoadReport run(Pack pack, Consent consent) throws IOException {
        List<T> inputs = source.inputs();
        progress.step("Looking at " + request.database());
        LoadPlan plan;
        try (Session session = warehouse.open(progress)) {
            plan = new LoadPlan(pack, request, inputs, consent, session);
        }
        progress.step("Comparing " + count(inputs) + " with what is loaded");
        List<T> changed = new ArrayList<>();
        List<T> unread = new ArrayList<>();
        List<T> resumed = new ArrayList<>();
        for (int i = 0; i < inputs.size(); i++) {
            T input = inputs.get(i);
            progress.part(input.name(), i, 1, inputs.size());
            plan.decide(input, () -> source.origin(input));
            if (plan.writes(input)) {
                changed.add(input);
                boolean canResume = journal.staged(input)
                                .filter(staged -> source.stillHas(input, staged))
                                .isPresent()
                        && journal.canResume(
                                input,
                                source.origin(input),
                                warehouse.dialect() == Dialect.HIVE && plan.change(input) != LoadReport.Change.LOADED);
                (canResume ? resumed : unread).add(input);
            }
        }
        plan.askToReplace();
        if (!resumed.isEmpty()) {
            progress.notice("Resuming an earlier load, which had read " + count(resumed));
        }
        if (!changed.isEmpty()
                || plan.claims().values().stream()
                        .anyMatch(claim -> claim.existing().isEmpty())) {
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
        plan.claims().forEach((table, claim) -> {
            List<TableLoad.Part> parts = new ArrayList<>();
            for (T input : changed) {
                if (input.table().equals(table)) {
                    Journal.Staged staged = journal.staged(input).orElseThrow();
                    parts.add(plan.part(input, source.location(input, staged), staged));
                }
            }
            loads.add(plan.load(table, source.location(claim.name()), journal.workingTable(claim.name()), parts));
        });
        try (Session session = warehouse.open(progress)) {
            journal.switchIn(loads, session);
        }
    }
}
