package forager.ui.connections;

import forager.app.Settings;
import forager.app.SettingsStore;
import forager.core.job.BadRequest;
import forager.core.job.Work;
import forager.ui.common.AsyncState;
import forager.ui.common.JobKind;
import forager.ui.common.Scope;

/** The model of a dialog that tests and saves one thing. */
abstract class EditorViewModel {
    /** @param secretKept false if a secret was typed and there is no key ring to keep it */
    record Saved(String name, boolean secretKept, Settings settings) {}

    final SettingsStore store;
    final AsyncState<String> test;
    final AsyncState<Saved> save;

    EditorViewModel(Scope scope, SettingsStore store) {
        this.store = store;
        this.test = scope.state(JobKind.MINOR);
        this.save = scope.state(JobKind.MINOR);
    }

    /** Reads the form, or throws a {@link BadRequest}. The work says in words what it found. */
    abstract Work<String> testing();

    abstract Work<Saved> saving();

    final void startTest() {
        attempt(() -> test.start("Testing", testing()));
    }

    final void startSave() {
        attempt(() -> save.start("Saving", saving()));
    }

    private void attempt(Runnable start) {
        test.reset();
        save.reset();
        try {
            start.run();
        } catch (BadRequest e) {
            test.fail(e);
        }
    }
}
