package forager.ui.common;

import forager.app.Settings;
import forager.app.SettingsStore;
import forager.app.Workbench;
import forager.core.data.RowSource;
import forager.core.job.Outcome;
import forager.core.job.Progress;
import forager.core.job.Work;
import forager.present.chart.Palette;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;

/** What every screen works with. */
public record AppContext(
        Workbench workbench,
        Jobs jobs,
        DialogService dialogs,
        ObjectProperty<Palette> palette,
        ObjectProperty<Settings> settings,
        Consumer<String> warnings) {
    /** Shows a line across the top of the window. Any thread may call this. */
    public void warn(String warning) {
        warnings.accept(warning);
    }
    /** For work that has no pane of its own: a failure gets a dialog. */
    public <T> void run(String name, Work<T> work, Consumer<T> whenDone) {
        run(name, false, work, whenDone);
    }

    public <T> void runMinor(String name, Work<T> work, Consumer<T> whenDone) {
        run(name, true, work, whenDone);
    }

    /** Asks for a file, and saves rows in it as a job. */
    public void saveRows(String suggestedName, Function<Progress, RowSource> rows) {
        dialogs.rowsToSave(suggestedName)
                .ifPresent(destination -> run(
                        "Save " + destination.file().getFileName(),
                        progress -> {
                            destination.check(List.of(), dialogs.consent(), progress);
                            return workbench
                                    .export()
                                    .save(rows.apply(progress), OptionalLong.empty(), destination, progress);
                        },
                        saved -> {}));
    }

    @FunctionalInterface
    public interface Chore {
        void run() throws IOException;
    }

    /** For I/O that gives nothing to show. */
    public void inBackground(String name, Chore chore) {
        runMinor(
                name,
                progress -> {
                    chore.run();
                    return true;
                },
                done -> {});
    }

    private <T> void run(String name, boolean minor, Work<T> work, Consumer<T> whenDone) {
        jobs.start(name, minor, work, ending -> {
            if (ending instanceof Outcome.Done<T> done) {
                whenDone.accept(done.value());
            } else if (ending instanceof Outcome.Failed<T> failed) {
                dialogs.showFailure(name + " failed", failed.failure());
            }
        });
    }

    /** Changes the stored settings off the JavaFX thread, then shows them. */
    public void changeSettings(Consumer<SettingsStore> change, Runnable whenDone) {
        runMinor(
                "Saving settings",
                progress -> {
                    change.accept(workbench.setup());
                    return workbench.setup().read();
                },
                changed -> {
                    settings.set(changed);
                    whenDone.run();
                });
    }

    public void prefer(String key, String value) {
        if (!settings.get().preference(key).equals(Optional.of(value))) {
            settings.set(settings.get().withPreference(key, value));
            // The latest choice, whichever of two quick changes is stored first.
            inBackground(
                    "Saving settings",
                    () -> workbench
                            .setup()
                            .prefer(key, () -> settings.get().preference(key).orElse(value)));
        }
    }
}
