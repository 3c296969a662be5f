package forager.ui;

import org.junit.jupiter.api.Tag;

@Tag("display")
class RealWindowNotebookTest extends NotebookTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
