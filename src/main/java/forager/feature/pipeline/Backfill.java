package forager.feature.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.home.Home;
import forager.core.home.NamedLock;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import forager.core.job.Work;
import forager.core.sql.ScriptRun;
import forager.engine.Warehouse;
import forager.store.Blob;
import forager.store.BlobPath;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs slices one at a time, and keeps their states. */
public final class Backfill {
    /** Which slices run besides those that are waiting. */
    public enum Redo {
        /** For a schedule, which would otherwise repeat a failure at every look. */
        NONE,
        FAILED,
        UNSURE,
        ALL;

        private boolean takes(SliceState.Status status) {
            return switch (status) {
                case WAITING -> true;
                case FAILED -> this != NONE;
                case UNSURE -> this == UNSURE || this == ALL;
                case DONE, RUNNING -> this == ALL;
            };
        }
    }

    /** @param ran whether this run made an attempt at it */
    public record Entry(Slice slice, SliceState state, boolean ran) {}

    private final Home home;
    private final PipelinePlan plan;
    private final Map<String, SliceStore> stores = new HashMap<>();

    public Backfill(Home home, PipelinePlan plan) {
        this.home = home;
        this.plan = plan;
        plan.pipeline().clusters().forEach(service -> stores.put(service, new SliceStore(home, plan, service)));
    }

    /** As "2 done, 1 failed". */
    public static String summary(List<Entry> entries) {
        return Stream.of(SliceState.Status.values())
                .map(status -> entries.stream()
                                .filter(entry -> entry.state().status() == status)
                                .count() + " " + status.word())
                .filter(part -> !part.startsWith("0 "))
                .collect(joining(", "));
    }

    private SliceStore storeOf(Slice slice) {
        return requireNonNull(stores.get(slice.activity().cluster()));
    }

    private void open(boolean locked) throws IOException {
        for (SliceStore store : stores.values()) {
            store.open(locked);
        }
    }

    /** The slices, of any range and any parameters, that keep the pipeline from running. */
    public List<UnconfirmedWrite> halts() throws IOException {
        open(false);
        return halts(false);
    }

    private List<UnconfirmedWrite> halts(boolean locked) throws IOException {
        // Two linked services may stand for one connection.
        Map<SliceFile, UnconfirmedWrite> halts = new LinkedHashMap<>();
        for (SliceStore store : stores.values()) {
            store.halts(locked).forEach(halt -> halts.putIfAbsent(halt.file(), halt));
        }
        return List.copyOf(halts.values());
    }

    public List<Entry> states(List<Slice> slices) throws IOException {
        open(false);
        List<Entry> entries = new ArrayList<>();
        for (Slice slice : slices) {
            entries.add(new Entry(slice, storeOf(slice).read(slice, false), false));
        }
        return entries;
    }

    /** Whether a slice that has not run could run now. */
    public boolean hasReady(List<Slice> slices, Progress progress) throws IOException {
        if (!halts().isEmpty()) {
            return false;
        }
        SharedTables tables = new SharedTables(plan, this::storeOf, slices, progress);
        for (Entry entry : states(slices)) {
            if (entry.state().status() == SliceState.Status.WAITING
                    && obstacle(entry.slice(), Set.of(), tables, progress).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** A slice that fails holds up only those that depend on it, or would overwrite its input. An {@link UnconfirmedWrite} holds up all. */
    public List<Entry> run(List<Slice> slices, Redo redo, Progress progress) throws IOException {
        progress.step("Checking the pipeline");
        plan.check(slices, progress);
        plan.pipeline()
                .clusters()
                .forEach(service -> plan.services().cluster(service).warehouse().requireWritable());
        plan.pipeline().notes().forEach(progress::warn);
        return locked(locks(), progress, same -> runLocked(slices, redo, progress));
    }

    /** For when the user has found that the rows of unsure slices are all there. Other slices stay as they are. */
    public List<Entry> accept(List<Slice> slices, Progress progress) throws IOException {
        return locked(locks(), progress, same -> {
            for (UnconfirmedWrite halt : halts(true)) {
                if (halt.isAmong(slices, plan.pipeline())) {
                    halt.accept();
                }
            }
            for (Slice slice : slices) {
                SliceState state = storeOf(slice).read(slice, true);
                if (state.status() == SliceState.Status.UNSURE) {
                    storeOf(slice).write(slice, state.accepted());
                }
            }
            return states(slices);
        });
    }

    /** Accepts one unconfirmed write, of any range and any parameters. */
    public void accept(UnconfirmedWrite halt, Progress progress) throws IOException {
        locked(locks(), progress, same -> {
            halt.accept();
            return List.of();
        });
    }

    private List<String> locks() {
        return stores.values().stream()
                .map(SliceStore::lock)
                .distinct()
                .sorted()
                .toList();
    }

    /** With another range or schedule, a slice can cover time whose rows have been written already. */
    private void requireNoOverlap(Set<Slice> wanted) throws IOException {
        for (Activity activity : plan.pipeline().activities()) {
            List<Slice> own = wanted.stream()
                    .filter(slice -> slice.activity().name().equals(activity.name()))
                    .toList();
            for (TimeWindow earlier :
                    own.isEmpty() ? List.<TimeWindow>of() : storeOf(own.get(0)).windows(activity)) {
                Optional<Slice> covering = own.stream()
                        .filter(slice -> slice.window().overlaps(earlier)
                                && !slice.window().equals(earlier))
                        .findFirst();
                Slice other = new Slice(activity, earlier);
                if (covering.isPresent() && storeOf(other).read(other, true).mayHaveItsRows()) {
                    throw new Failure(
                                    covering.get() + " overlaps " + earlier
                                            + ", which has run already. Nothing was run. Take a range without it, or run everything again.")
                            .withOption("run everything again", "--again");
                }
            }
        }
    }

    private List<Entry> locked(List<String> names, Progress progress, Work<List<Entry>> work) throws IOException {
        if (names.isEmpty()) {
            open(true);
            return work.run(progress);
        }
        try (NamedLock unused = NamedLock.await(
                home, names.get(0), "another run of " + plan.pipeline().name(), progress)) {
            return locked(names.subList(1, names.size()), progress, work);
        }
    }

    private List<Entry> runLocked(List<Slice> slices, Redo redo, Progress progress) throws IOException {
        Set<Slice> left = new LinkedHashSet<>();
        for (Slice slice : slices) {
            if (redo.takes(storeOf(slice).read(slice, true).status())) {
                left.add(slice);
            }
        }
        if (redo != Redo.ALL) {
            requireNoOverlap(left);
        }
        for (SliceStore store : stores.values()) {
            store.label(progress.secrets());
        }
        for (UnconfirmedWrite halt : halts(true)) {
            if (redo.takes(SliceState.Status.UNSURE) && halt.isAmong(slices, plan.pipeline())) {
                halt.lift();
            }
        }
        Set<Slice> ran = new HashSet<>();
        Map<Slice, String> waits = runAll(left, ran, new SharedTables(plan, this::storeOf, slices, progress), progress);
        List<UnconfirmedWrite> halts = halts(true);
        List<Entry> entries = new ArrayList<>();
        for (Slice slice : slices) {
            SliceState state = storeOf(slice).read(slice, true);
            if (waits.containsKey(slice)) {
                state = waiting(slice, state, requireNonNull(waits.get(slice)));
            }
            if (!halts.isEmpty() && state.status() == SliceState.Status.WAITING) {
                state = state.with(
                        SliceState.Status.WAITING,
                        "The pipeline is halted by " + halts.get(0).slice() + ".");
            }
            entries.add(new Entry(slice, state, ran.contains(slice)));
        }
        return entries;
    }

    /** Moves each slice that can run from {@code left} to {@code ran}. Returns why others wait. A halt leaves the rest as they are. */
    private Map<Slice, String> runAll(Set<Slice> left, Set<Slice> ran, SharedTables tables, Progress progress)
            throws IOException {
        Map<Slice, String> waits = new HashMap<>();
        int total = left.size();
        boolean halted = !halts(true).isEmpty();
        for (int before = -1; before != left.size(); ) {
            before = left.size();
            for (Slice slice : List.copyOf(left)) {
                progress.checkCancelled();
                if (halted) {
                    return Map.of();
                }
                Optional<String> wait = obstacle(slice, left, tables, progress);
                if (wait.isPresent()) {
                    waits.put(slice, wait.get());
                    continue;
                }
                waits.remove(slice);
                left.remove(slice);
                SliceState state = storeOf(slice).read(slice, true);
                Optional<String> replaced = tables.replacedInput(slice);
                if (replaced.isPresent()) {
                    refuse(slice, state, progress.secrets().hide(replaced.get()), progress);
                    continue;
                }
                progress.step(slice.toString(), 1.0 / Math.max(1, total - ran.size()));
                progress.part("Slice " + (ran.size() + 1) + " of " + total, 0, 1, 1);
                SliceState after = attempts(slice, progress);
                ran.add(slice);
                halted = after.halts();
                if (after.wroteMillis() != state.wroteMillis()) {
                    tables.wrote(slice);
                }
            }
        }
        waits.replaceAll((slice, reason) -> progress.secrets().hide(reason));
        return waits;
    }

    /** Fails the slice instead of leaving it waiting, because no later run would get further. */
    private void refuse(Slice slice, SliceState state, String reason, Progress progress) {
        progress.warn(slice + ": " + reason);
        if (!state.mayHaveItsRows()) {
            storeOf(slice).write(slice, state.with(SliceState.Status.FAILED, reason));
        }
    }

    private SliceState waiting(Slice slice, SliceState state, String reason) {
        SliceState waiting = state.with(SliceState.Status.WAITING, reason);
        // What was to run again, and could not, stays on record as it was.
        if (!state.mayHaveItsRows()) {
            storeOf(slice).write(slice, waiting);
        }
        return waiting;
    }

    /** @param left those that this run has yet to do */
    private Optional<String> obstacle(Slice slice, Set<Slice> left, SharedTables tables, Progress progress)
            throws IOException {
        Activity activity = slice.activity();
        if (plan.schedule(activity).isPresent() && activity.due(slice.window()).isAfter(TimeWindow.now())) {
            return Optional.of("It is not due until " + TimeWindow.iso(activity.due(slice.window())) + ".");
        }
        for (Activity.Upstream need : activity.upstream().toList()) {
            for (Slice other : plan.upstream(slice, need, progress)) {
                SliceState.Status status = storeOf(other).read(other, false).status();
                if (left.contains(other)
                        || !(status == SliceState.Status.DONE
                                || (need.evenFailed() && status == SliceState.Status.FAILED))) {
                    return Optional.of("It waits for " + other + ".");
                }
            }
        }
        for (Activity.Blobs need : activity.blobs().toList()) {
            for (BlobPath path : plan.paths(slice, need, progress)) {
                List<Blob> files =
                        plan.services().storage(need.storage()).store().anyFilesAt(path, progress);
                if (files.isEmpty() || files.stream().mapToLong(Blob::size).sum() < need.leastBytes()) {
                    return Optional.of("Its input " + need.dataset()
                            + (files.isEmpty() ? " is not there yet: " : " is smaller than its dataset asks: ") + path);
                }
            }
        }
        return tables.unreadOutput(slice, left);
    }

    private SliceState attempts(Slice slice, Progress progress) throws IOException {
        Activity.Policy policy = slice.activity().policy();
        ScriptRun script = plan.script(slice, progress);
        int perRound = policy.retries() + 1;
        for (int attempt = 1; ; attempt++) {
            Warehouse warehouse =
                    plan.services().cluster(slice.activity().cluster()).warehouse();
            SliceState before = storeOf(slice).read(slice, true);
            SliceState state = new SliceAttempt(slice, storeOf(slice), before).run(script, warehouse, progress);
            if (state.status() != SliceState.Status.FAILED || attempt == perRound * policy.rounds()) {
                return state;
            }
            progress.checkCancelled();
            Duration pause = attempt % perRound == 0 ? policy.roundPause() : policy.pause();
            progress.notice(
                    state.reason() + " Trying again" + (pause.isZero() ? "." : " in " + Quantities.time(pause) + "."));
            progress.sleep(pause);
        }
    }
}
