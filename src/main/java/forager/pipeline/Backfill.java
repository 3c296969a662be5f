package forager.pipeline;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.job.Progress;
import forager.job.Quantities;
import forager.job.Work;
import forager.script.ScriptRun;
import forager.storage.Blob;
import forager.storage.BlobPath;
import forager.warehouse.UnknownFate;
import forager.workspace.Home;
import forager.workspace.NamedLock;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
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
    private final Plan plan;
    private final Map<String, Ledger> ledgers = new HashMap<>();

    public Backfill(Home home, Plan plan) {
        this.home = home;
        this.plan = plan;
        plan.pipeline()
                .clusters()
                .forEach(service -> ledgers.put(
                        service,
                        new Ledger(
                                home,
                                plan.pipeline().name(),
                                plan.services().cluster(service).address(),
                                plan.variant())));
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

    private Ledger ledger(Slice slice) {
        return requireNonNull(ledgers.get(slice.activity().cluster()));
    }

    public List<Entry> states(List<Slice> slices) throws IOException {
        List<Entry> entries = new ArrayList<>();
        for (Slice slice : slices) {
            entries.add(new Entry(slice, ledger(slice).read(slice, false), false));
        }
        return entries;
    }

    /** Whether a slice that has not run could run now. */
    public boolean hasReady(List<Slice> slices, Progress progress) throws IOException {
        for (Entry entry : states(slices)) {
            if (entry.state().status() == SliceState.Status.WAITING
                    && obstacle(entry.slice(), Set.of(), progress).isEmpty()) {
                return true;
            }
        }
        return false;
    }

    /** A slice that fails holds up only those that depend on it. */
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
            for (Slice slice : slices) {
                SliceState state = ledger(slice).read(slice, true);
                if (state.status() == SliceState.Status.UNSURE) {
                    ledger(slice).write(slice, state.with(SliceState.Status.DONE, "Accepted as done by the user."));
                }
            }
            return states(slices);
        });
    }

    private List<String> locks() {
        return ledgers.values().stream().map(Ledger::lock).distinct().sorted().toList();
    }

    /** With another range or schedule, a slice can cover time whose rows have been written already. */
    private void requireNoOverlap(Set<Slice> wanted) throws IOException {
        for (Activity activity : plan.pipeline().activities()) {
            List<Slice> own = wanted.stream()
                    .filter(slice -> slice.activity().name().equals(activity.name()))
                    .toList();
            for (Window earlier :
                    own.isEmpty() ? List.<Window>of() : ledger(own.get(0)).windows(activity)) {
                Optional<Slice> covering = own.stream()
                        .filter(slice -> slice.window().overlaps(earlier)
                                && !slice.window().equals(earlier))
                        .findFirst();
                Slice other = new Slice(activity, earlier);
                if (covering.isPresent()
                        && EnumSet.of(SliceState.Status.DONE, SliceState.Status.UNSURE)
                                .contains(ledger(other).read(other, true).status())) {
                    throw new Failure(
                            covering.get() + " overlaps " + earlier
                                    + ", which has run already. Nothing was run. Take a range without it, or run everything again (--again).");
                }
            }
        }
    }

    private List<Entry> locked(List<String> names, Progress progress, Work<List<Entry>> work) throws IOException {
        if (names.isEmpty()) {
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
            if (redo.takes(ledger(slice).read(slice, true).status())) {
                left.add(slice);
            }
        }
        if (redo != Redo.ALL) {
            requireNoOverlap(left);
        }
        Set<Slice> ran = new HashSet<>();
        Map<Slice, String> waits = new HashMap<>();
        int total = left.size();
        boolean halted = false;
        for (int before = -1; before != left.size(); ) {
            before = left.size();
            for (Slice slice : List.copyOf(left)) {
                progress.checkCancelled();
                Optional<String> wait = halted
                        ? Optional.of("An earlier slice may still be running on the server.")
                        : obstacle(slice, left, progress);
                if (wait.isPresent()) {
                    waits.put(slice, wait.get());
                } else {
                    progress.step(slice.toString());
                    progress.part("Slice " + (ran.size() + 1) + " of " + total, ran.size(), 1, total);
                    halted = attempts(slice, progress).reason().contains(UnknownFate.ADVICE);
                    waits.remove(slice);
                    left.remove(slice);
                    ran.add(slice);
                }
            }
        }
        List<Entry> entries = new ArrayList<>();
        for (Slice slice : slices) {
            SliceState state = ledger(slice).read(slice, true);
            if (waits.containsKey(slice)) {
                boolean settled =
                        state.status() == SliceState.Status.DONE || state.status() == SliceState.Status.UNSURE;
                state = state.with(SliceState.Status.WAITING, requireNonNull(waits.get(slice)));
                // What was to run again, and could not, stays on record as it was.
                if (!settled) {
                    ledger(slice).write(slice, state);
                }
            }
            entries.add(new Entry(slice, state, ran.contains(slice)));
        }
        return entries;
    }

    /** @param left those that this run has yet to do */
    private Optional<String> obstacle(Slice slice, Set<Slice> left, Progress progress) throws IOException {
        Activity activity = slice.activity();
        if (plan.schedule(activity).isPresent() && activity.due(slice.window()).isAfter(Window.now())) {
            return Optional.of("It is not due until " + Window.iso(activity.due(slice.window())) + ".");
        }
        for (Activity.Upstream need : activity.upstream().toList()) {
            for (Slice other : plan.upstream(slice, need)) {
                SliceState.Status status = ledger(other).read(other, false).status();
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
        return Optional.empty();
    }

    private SliceState attempts(Slice slice, Progress progress) throws IOException {
        Activity.Policy policy = slice.activity().policy();
        ScriptRun script = plan.script(slice, progress);
        int perRound = policy.retries() + 1;
        for (int attempt = 1; ; attempt++) {
            SliceState state = new Attempt(slice, ledger(slice), ledger(slice).read(slice, true))
                    .run(
                            script,
                            plan.services().cluster(slice.activity().cluster()).warehouse(),
                            progress);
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
