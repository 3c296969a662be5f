package forager.ui.pipeline;

import forager.core.job.Failure;
import forager.core.job.Job;
import forager.core.job.Outcome;
import forager.feature.pipeline.Backfill;
import forager.feature.pipeline.Pipeline;
import forager.feature.pipeline.PipelinePlan;
import forager.feature.pipeline.Slice;
import forager.feature.pipeline.SliceState;
import forager.feature.pipeline.TimeWindow;
import forager.feature.pipeline.UnconfirmedWrite;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.CoalescingWorker;
import forager.ui.common.ConnectionContext;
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
final class PipelineViewModel {
    static final Duration SCHEDULE_PAUSE = Duration.ofMinutes(1);

    private static final String ACCEPTING =
            "Do so only if you have found all its rows. It will not run again by itself.";

    final Pipeline pipeline;
    final Choices choices;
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

    private final AppContext app;
    private final CoalescingWorker<Callable<Reading>> reading;
    private Job<?> lastLook = Job.start("", Runnable::run, progress -> true);

    PipelineViewModel(ConnectionContext site, Pipeline pipeline) {

        this.app = site.app();
        this.pipeline = pipeline;
        this.script = AsyncState.minor(app.jobs());
        this.run = AsyncState.major(app.jobs());
        this.choices = new Choices(site, pipeline, this::choicesChanged);
        LocalDate today = TimeWindow.now().toLocalDate();
        LocalDateTime start = pipeline.start().orElse(today.minusDays(1).atStartOfDay());
        this.month = new SimpleObjectProperty<>(YearMonth.from(start));
        this.day = new SimpleObjectProperty<>(start.toLocalDate());
        from.set(typed(start));
        to.set(typed(pipeline.end().orElse(start.plusDays(1))));
        this.reading = new CoalescingWorker<>(app, "Reading the slices", (read, progress) -> show(read));
        Stream.of(month, from, to, run.state())
                .forEach(state -> state.addListener((observable, before, now) -> refresh()));
        run.running().subscribe((before, running) -> {
            if (!running) {
                site.tablesChanged();
            }
        });
        chosen.subscribe((before, now) -> preview());
        scheduled.subscribe((before, now) -> keepSchedule());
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
            Backfill backfill = new Backfill(app.workbench().home(), plan);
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
        app.jobs().publish(() -> {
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
        chosen.get()
                .ifPresentOrElse(
                        slice -> script.start(
                                "Reading the script", progress -> plan.get().preview(slice, progress)),
                        () -> script.show(new AsyncState.Idle<>()));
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
            app.dialogs()
                    .confirm(
                            "Run every slice again?",
                            "Slices that are done or unsure run too. A script that adds rows adds them a second time.",
                            "Run again",
                            () -> start(slices, Backfill.Redo.ALL));
        } else {
            start(slices, Backfill.Redo.FAILED);
        }
    }

    void runOne(Backfill.Entry entry) {
        Function<PipelinePlan, List<Slice>> one = plan -> List.of(entry.slice());
        switch (entry.state().status()) {
            case DONE ->
                app.dialogs()
                        .confirm(
                                "Run " + entry.slice() + " again?",
                                "It is done. A script that adds rows adds them a second time.",
                                "Run again",
                                () -> start(one, Backfill.Redo.ALL));
            case UNSURE ->
                app.dialogs()
                        .confirm(
                                "Run " + entry.slice() + " again?",
                                entry.state().reason(),
                                "Run again",
                                () -> start(one, Backfill.Redo.UNSURE));
            default -> start(one, Backfill.Redo.FAILED);
        }
    }

    void accept(Slice slice) {
        Supplier<PipelinePlan> planned = choices.plan();
        app.dialogs()
                .confirm(
                        "Call " + slice + " done?",
                        ACCEPTING,
                        "Call it done",
                        () -> run.start(
                                "Pipeline " + pipeline.name(),
                                progress -> Backfill.summary(
                                                new Backfill(app.workbench().home(), planned.get())
                                                        .accept(List.of(slice), progress))
                                        + "."));
    }

    /** Turns the calendar to the slice that halts the pipeline. */
    void showHalt() {
        halt.get().ifPresent(found -> {
            // A schedule goes by the range's start. With none, the range is the slice.
            if (!pipeline.isScheduled() && choices.every.get().isBlank()) {
                from.set(typed(found.window().start()));
                to.set(typed(found.window().end()));
            }
            month.set(YearMonth.from(found.window().start()));
            day.set(found.window().start().toLocalDate());
        });
    }

    void acceptHalt() {
        Supplier<PipelinePlan> planned = choices.plan();
        halt.get()
                .ifPresent(found -> app.dialogs()
                        .confirm(
                                "Call " + found.slice() + " done?",
                                ACCEPTING,
                                "Call it done",
                                () -> run.start("Pipeline " + pipeline.name(), progress -> {
                                    new Backfill(app.workbench().home(), planned.get()).accept(found, progress);
                                    return "Settled " + found.slice() + ".";
                                })));
    }

    private void start(Function<PipelinePlan, List<Slice>> slices, Backfill.Redo redo) {
        Supplier<PipelinePlan> planned = choices.plan();
        run.start("Pipeline " + pipeline.name(), progress -> {
            PipelinePlan plan = planned.get();
            Backfill backfill = new Backfill(app.workbench().home(), plan);
            List<Backfill.Entry> ended = backfill.run(slices.apply(plan), redo, progress);
            String summary = Backfill.summary(ended) + ".";
            if (ended.stream().anyMatch(entry -> entry.ran() && entry.state().status() == SliceState.Status.UNSURE)) {
                // Its statement may still be using the script's tables.
                app.jobs().publish(() -> scheduled.set(false));
            }
            if (!backfill.halts().isEmpty()) {
                throw new Failure(summary + " The pipeline is halted.");
            }
            if (ended.stream()
                    .anyMatch(entry -> entry.state().status() != SliceState.Status.DONE
                            && (entry.ran()
                                    || (redo != Backfill.Redo.NONE
                                            && entry.state().status() == SliceState.Status.FAILED)))) {
                throw new Failure(summary + " Choose a slice in the calendar to see why.");
            }
            return summary;
        });
    }

    /** Starts a run if a slice from the range's start on is due and ready. A failed one is left to the user. */
    void keepSchedule() {
        if (!scheduled.get() || run.running().get() || !lastLook.ending().isDone()) {
            return;
        }
        Supplier<PipelinePlan> planned = choices.plan();
        String start = from.get();
        Function<PipelinePlan, List<Slice>> due = plan -> plan.due(TimeWindow.time(start), TimeWindow.now());
        lastLook = app.jobs()
                .start(
                        "Looking for slices that are due",
                        true,
                        progress -> {
                            PipelinePlan plan = planned.get();
                            return new Backfill(app.workbench().home(), plan).hasReady(due.apply(plan), progress);
                        },
                        ending -> {
                            if (ending instanceof Outcome.Done<Boolean> ready
                                    && ready.value()
                                    && scheduled.get()
                                    && !run.running().get()) {
                                start(due, Backfill.Redo.NONE);
                            } else if (ending instanceof Outcome.Failed<Boolean> failed
                                    && !run.running().get()) {
                                run.show(new AsyncState.Failed<>(failed.failure()));
                            }
                        });
    }
}
