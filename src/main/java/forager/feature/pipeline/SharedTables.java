package forager.feature.pipeline;

import static java.util.Objects.requireNonNull;

import forager.core.job.Progress;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * Keeps one window's rows from being read as another's, where an activity leaves them in a fixed table for a later one. It
 * serves one run, and follows what that writes.
 */
final class SharedTables {
    private static final int KEPT_SCRIPTS = 1000;

    private final PipelinePlan plan;
    private final Function<Slice, SliceStore> stores;
    private final Progress progress;
    private final Map<TimeWindow, List<Slice>> range;
    private final Map<String, Optional<SliceStore.Writer>> lastWriters = new HashMap<>();
    private final Map<Slice, TableUse> uses = new HashMap<>();

    SharedTables(PipelinePlan plan, Function<Slice, SliceStore> ledgers, List<Slice> range, Progress progress) {
        this.plan = plan;
        this.stores = ledgers;
        this.progress = progress;
        this.range = range.stream().collect(Collectors.groupingBy(Slice::window));
    }

    void wrote(Slice slice) {
        lastWriters.put(slice.activity().name(), Optional.of(new SliceStore.Writer(slice.window(), true)));
    }

    /** Why a slice must not read its table, if another slice has filled that since its own window did. */
    Optional<String> replacedInput(Slice reader) throws IOException {
        for (Slice filler : earlierInWindow(reader)) {
            Set<String> tables = useOf(filler).leftFor(useOf(reader));
            if (tables.isEmpty() || !isDone(filler)) {
                continue;
            }
            SliceStore.Writer last = lastWriter(filler).orElse(new SliceStore.Writer(filler.window(), true));
            Slice other = new Slice(filler.activity(), last.window());
            Optional<String> table = last.ownParameters()
                    ? overwritten(filler, reader, other)
                    : tables.stream().findFirst();
            if (table.isPresent()) {
                return Optional.of(
                        "It was not run: it reads " + table.get() + ", which has been filled since by " + other
                                + (last.ownParameters() ? "" : " with other parameters")
                                + ". " + SliceState.RUN_AGAIN + ".");
            }
        }
        return Optional.empty();
    }

    /**
     * Why a slice must not fill its table yet, if a slice of this run's range has yet to read it.
     *
     * @param left those that this run has yet to do
     */
    Optional<String> unreadOutput(Slice slice, Set<Slice> left) throws IOException {
        boolean hasReaders = plan.pipeline().activities().stream()
                .flatMap(Activity::upstream)
                .anyMatch(need -> need.activity().equals(slice.activity().name()));
        Optional<SliceStore.Writer> last = hasReaders ? lastWriter(slice) : Optional.empty();
        if (last.isEmpty() || !last.get().ownParameters()) {
            return Optional.empty();
        }
        Slice filler = new Slice(slice.activity(), last.get().window());
        if (left.contains(filler) || !isDone(filler)) {
            return Optional.empty();
        }
        for (Slice reader : range.getOrDefault(filler.window(), List.of())) {
            if ((left.contains(reader) || !isDone(reader))
                    && earlierInWindow(reader).contains(filler)) {
                Optional<String> table = overwritten(filler, reader, slice);
                if (table.isPresent()) {
                    return Optional.of("It would fill " + table.get() + ", which " + reader + " has yet to read.");
                }
            }
        }
        return Optional.empty();
    }

    /** A table that the filler leaves for the reader, and in which another slice of the filler's activity puts other rows. */
    private Optional<String> overwritten(Slice filler, Slice reader, Slice other) {
        if (other.equals(filler)) {
            return Optional.empty();
        }
        Optional<String> table = useOf(filler).leftFor(useOf(reader)).stream()
                .filter(name -> useOf(other).writes(name))
                .findFirst();
        boolean sameRows = table.isPresent()
                && filler.activity().needs().isEmpty()
                && statements(filler).equals(statements(other));
        return sameRows ? Optional.empty() : table;
    }

    /** The slices of the same window that a slice depends on, directly or not. */
    private Set<Slice> earlierInWindow(Slice slice) {
        Set<Slice> found = new LinkedHashSet<>();
        Deque<Slice> open = new ArrayDeque<>(List.of(slice));
        while (!open.isEmpty()) {
            Slice later = open.remove();
            later.activity()
                    .upstream()
                    .flatMap(need -> plan.upstream(later, need, progress).stream())
                    .filter(earlier -> earlier.window().equals(slice.window()) && found.add(earlier))
                    .forEach(open::add);
        }
        return found;
    }

    private boolean isDone(Slice slice) throws IOException {
        return stores.apply(slice).read(slice, false).status() == SliceState.Status.DONE;
    }

    private Optional<SliceStore.Writer> lastWriter(Slice slice) throws IOException {
        String activity = slice.activity().name();
        if (!lastWriters.containsKey(activity)) {
            lastWriters.put(activity, stores.apply(slice).lastWriter(slice.activity()));
        }
        return requireNonNull(lastWriters.get(activity));
    }

    private TableUse useOf(Slice slice) {
        if (uses.size() > KEPT_SCRIPTS) {
            uses.clear();
        }
        return uses.computeIfAbsent(slice, any -> TableUse.of(statements(slice), plan.dialect(slice)));
    }

    private List<String> statements(Slice slice) {
        return plan.script(slice, progress).statements();
    }
}
