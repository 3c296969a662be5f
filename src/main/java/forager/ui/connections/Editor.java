package forager.ui.connections;

import forager.job.BadRequest;
import forager.job.Work;
import forager.ui.common.Desk;
import forager.ui.common.Request;
import forager.workbench.Settings;

/** The model of a dialog that tests and saves one thing. */
abstract class Editor {
    /** @param secretKept false if a secret was typed and there is no key ring to keep it */
    record Saved(String name, boolean secretKept, Settings settings) {}

    final Desk desk;
    final Request<String> test;
    final Request<Saved> save;

    Editor(Desk desk) {
        this.desk = desk;
        this.test = Request.minor(desk.jobs());
        this.save = Request.minor(desk.jobs());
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
        test.show(new Request.Idle<>());
        save.show(new Request.Idle<>());
        try {
            start.run();
        } catch (BadRequest e) {
            test.show(new Request.Failed<>(e));
        }
    }
}
