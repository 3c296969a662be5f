package forager.ui.connections;

import forager.app.Settings;
import forager.core.job.BadRequest;
import forager.core.job.Work;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;

/** The model of a dialog that tests and saves one thing. */
abstract class EditorViewModel {
    /** @param secretKept false if a secret was typed and there is no key ring to keep it */
    record Saved(String name, boolean secretKept, Settings settings) {}

    final AppContext app;
    final AsyncState<String> test;
    final AsyncState<Saved> save;

    EditorViewModel(AppContext app) {
        this.app = app;
        this.test = AsyncState.minor(app.jobs());
        this.save = AsyncState.minor(app.jobs());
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
        test.show(new AsyncState.Idle<>());
        save.show(new AsyncState.Idle<>());
        try {
            start.run();
        } catch (BadRequest e) {
            test.show(new AsyncState.Failed<>(e));
        }
    }
}
