package forager.ui.pipeline;

import forager.core.home.Home;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Work;
import forager.feature.pipeline.Backfill;
import forager.feature.pipeline.Pipeline;
import forager.feature.pipeline.PipelinePlan;
import forager.feature.pipeline.Slice;
import forager.feature.pipeline.SliceState;
import forager.feature.pipeline.TimeWindow;
import forager.feature.pipeline.UnconfirmedWrite;
import forager.ui.common.AsyncState;
import forager.ui.common.CoalescingWorker;
import forager.ui.common.ConnectionContext;
import forager.ui.common.DialogService;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;
import java.io.IOException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** One pipeline, as it was when its file was read. Nothing runs until the user says so. */
public final class PipelineViewModel {
    static final Duration SCHEDULE_PAUSE = Duration.ofMinutes(1);

    final Pipeline pipeline;
    final PipelineChoices choices;
    final StringProperty from = new SimpleStringProperty("");
    final StringProperty to = new SimpleStringProperty("");
    final BooleanProperty again = new SimpleBooleanProperty();
    final BooleanProperty scheduled = new SimpleBooleanProperty();
    final ObjectProperty<YearMonth> month;
    final ObjectProperty<LocalDate> day;
    /** The slices that start in the month. */
    final ObjectProperty<List<Backfill.Entry>> entries = new SimpleObjectProperty<>(List.of());
    /** The first slice, of any month and any parameters, that keeps the pipeline from running. */
    final ObjectProperty<Optional<UnconfirmedWrite>> halt = new SimpleObjectProperty<>(Optional.empty());

    /** Why there are no entries. */
    final StringProperty problem = new SimpleStringProperty("");

    final ObjectProperty<Optional<Slice>> chosen = new SimpleObjectProperty<>(Optional.empty());
    final AsyncState<String> script;
    /** Its value sums up the run. */
    final AsyncState<String> run;

    private record Reading(List<Backfill.Entry> entries, List<UnconfirmedWrite> halts) {}

    private final CoalescingWorker<Callable<Reading>> reading;
    /** Whether a slice is due and ready. */
    private final AsyncState<Boolean> ready;

    private final Scope scope;
    private final DialogService dialogs;
    private final Home home;

    public PipelineViewModel(
            Scope scope,
            ConnectionContext connection,
            DialogService dialogs,
            Home home,
            Pipeline pipeline,
            PipelineChoices choices) {
        this.scope = scope;
        this.dialogs = dialogs;
        this.home = home;

        this.pipeline = pipeline;
        this.script = scope.state(JobKind.MINOR);
        this.run = scope.state(JobKind.LASTING);
        this.ready = scope.state(JobKind.MINOR);
        this.choices = choices;
        choices.onChange(this::choicesChanged);
        LocalDate today = TimeWindow.now().toLocalDate();
        LocalDateTime start = pipeline.start().orElse(today.minusDays(1).atStartOfDay());
        this.month = new SimpleObjectProperty<>(YearMonth.from(start));
        this.day = new SimpleObjectProperty<>(start.toLocalDate());
        from.set(typed(start));
        to.set(typed(pipeline.end().orElse(start.plusDays(1))));
        this.reading = new CoalescingWorker<>(scope, "Reading the slices", this::show);
        ready.state().subscribe((before, now) -> {
            if (!run.running().get()) {
                ready.failure().ifPresent(run::fail);
            }
        });
        ready.whenDone(found -> {
            if (found && scheduled.get() && !run.running().get()) {
                start(dueSlices(), Backfill.Redo.NONE);
            }
        });
        Stream.of(month, from, to, run.state()).forEach(state -> state.subscribe((before, now) -> refresh()));
        run.running().subscribe((before, running) -> {
            if (!running) {
                connection.tablesChanged();
            }
        });
        chosen.subscribe((before, now) -> preview());
        scheduled.subscribe((before, now) -> keepSchedule());
        scope.onClose(() -> scheduled.set(false));
        refresh();
    }

    private static String typed(LocalDateTime time) {
        return TimeWindow.iso(time).replace("T00:00:00Z", "");
    }

    private void choicesChanged() {
        // A schedule must not run with a value that is half typed.
        scheduled.set(false);
        refresh();
        preview();
    }

    void refresh() {
        Supplier<PipelinePlan> planned = choices.plan();
        TimeWindow shown = new TimeWindow(
                month.get().atDay(1).atStartOfDay(),
                month.get().plusMonths(1).atDay(1).atStartOfDay());
        Supplier<TimeWindow> range = range();
        reading.offer(() -> {
            PipelinePlan plan = planned.get();
            Backfill backfill = new Backfill(home, plan);
            return new Reading(
                    backfill.states(plan.isScheduled() ? plan.shown(shown) : plan.slices(range.get())),
                    backfill.halts());
        });
    }

    private void show(Callable<Reading> read) {
        try {
            publish(read.call(), "");
        } catch (Exception e) {
            publish(new Reading(List.of(), List.of()), Failure.from(e).getMessage());
        }
    }

    private void publish(Reading found, String why) {
        scope.publish(() -> {
            problem.set(why);
            halt.set(found.halts().stream().findFirst());
            if (!found.entries().equals(entries.get())) {
                entries.set(found.entries());
            }
        });
    }

    List<Backfill.Entry> on(LocalDate date) {
        return entries.get().stream()
                .filter(entry -> entry.slice().window().start().toLocalDate().equals(date))
                .toList();
    }

    private void preview() {
        Supplier<PipelinePlan> plan = choices.plan();
        if (chosen.get().isPresent()) {
            Slice slice = chosen.get().get();
            script.start("Reading the script", progress -> plan.get().preview(slice, progress));
        } else {
            script.reset();
        }
    }

    private Supplier<TimeWindow> range() {
        String start = from.get();
        String end = to.get();
        return () -> new TimeWindow(TimeWindow.time(start), TimeWindow.time(end));
    }

    void backfill() {
        Supplier<TimeWindow> range = range();
        Function<PipelinePlan, List<Slice>> slices = plan -> plan.requireSlices(range.get());
        if (again.get()) {
            String risk = "Slices that are done or unsure run too. A script that adds rows adds them a second time.";
            dialogs.confirm("Run every slice again?", risk, "Run again", () -> start(slices, Backfill.Redo.ALL));
        } else {
            start(slices, Backfill.Redo.FAILED);
        }
    }

    void runOne(Backfill.Entry entry) {
        Function<PipelinePlan, List<Slice>> one = plan -> List.of(entry.slice());
        String question = "Run " + entry.slice() + " again?";
        SliceState state = entry.state();
        if (state.status() == SliceState.Status.DONE) {
            String risk = "It is done. A script that adds rows adds them a second time.";
            dialogs.confirm(question, risk, "Run again", () -> start(one, Backfill.Redo.ALL));
        } else if (state.status() == SliceState.Status.UNSURE) {
            dialogs.confirm(question, state.reason(), "Run again", () -> start(one, Backfill.Redo.UNSURE));
        } else {
            start(one, Backfill.Redo.FAILED);
        }
    }

    void accept(Slice slice) {
        confirmDone(
                slice.toString(),
                (backfill, progress) -> Backfill.summary(backfill.accept(List.of(slice), progress)) + ".");
    }

    @FunctionalInterface
    private interface Settling {
        String run(Backfill backfill, Progress progress) throws IOException;
    }

    private void confirmDone(String slice, Settling settling) {
        Supplier<PipelinePlan> planned = choices.plan();
        Work<String> work = progress -> settling.run(new Backfill(home, planned.get()), progress);
        String risk = "Do so only if you have found all its rows. It will not run again by itself.";
        dialogs.confirm(
                "Call " + slice + " done?", risk, "Call it done", () -> run.start("Pipeline " + pipeline.name(), work));
    }

    /** Turns the calendar to the slice that halts the pipeline. */
    void showHalt() {
        halt.get().ifPresent(found -> {
            // With no schedule the range is the only slice, so it must be the one that halted.
            if (!pipeline.isScheduled() && choices.every.get().isBlank()) {
                from.set(typed(found.window().start()));
                to.set(typed(found.window().end()));
            }
            month.set(YearMonth.from(found.window().start()));
            day.set(found.window().start().toLocalDate());
        });
    }

    void acceptHalt() {
        halt.get()
                .ifPresent(found -> confirmDone(found.slice(), (backfill, progress) -> {
                    backfill.accept(found, progress);
                    return "Settled " + found.slice() + ".";
                }));
    }

    private void start(Function<PipelinePlan, List<Slice>> slices, Backfill.Redo redo) {
        Supplier<PipelinePlan> planned = choices.plan();
        run.start("Pipeline " + pipeline.name(), progress -> {
            PipelinePlan plan = planned.get();
            Backfill backfill = new Backfill(home, plan);
            List<Backfill.Entry> ended = backfill.run(slices.apply(plan), redo, progress);
            String summary = Backfill.summary(ended) + ".";
            if (ended.stream().anyMatch(entry -> entry.ran() && entry.state().status() == SliceState.Status.UNSURE)) {
                // The schedule stops, because an unsure slice's statement may still be running.
                scope.publish(() -> scheduled.set(false));
            }
            if (!backfill.halts().isEmpty()) {
                throw new Failure(summary + " The pipeline is halted.");
            }
            if (ended.stream().anyMatch(entry -> failsRun(entry, redo))) {
                throw new Failure(summary + " Choose a slice in the calendar to see why.");
            }
            return summary;
        });
    }

    /** A slice that failed earlier does not fail a scheduled run, which leaves it alone. */
    private static boolean failsRun(Backfill.Entry entry, Backfill.Redo redo) {
        SliceState.Status status = entry.state().status();
        return entry.ran()
                ? status != SliceState.Status.DONE
                : status == SliceState.Status.FAILED && redo != Backfill.Redo.NONE;
    }

    /** Starts a run if a slice from the range's start on is due and ready. A failed one is left to the user. */
    void keepSchedule() {
        if (!scheduled.get() || run.running().get() || ready.running().get()) {
            return;
        }
        Supplier<PipelinePlan> planned = choices.plan();
        Function<PipelinePlan, List<Slice>> due = dueSlices();
        ready.start("Looking for slices that are due", progress -> {
            PipelinePlan plan = planned.get();
            return new Backfill(home, plan).hasReady(due.apply(plan), progress);
        });
    }

    private Function<PipelinePlan, List<Slice>> dueSlices() {
        String start = from.get();
        return plan -> plan.due(TimeWindow.time(start), TimeWindow.now());
    }
}
