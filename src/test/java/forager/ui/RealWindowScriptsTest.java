package forager.ui;

import org.junit.jupiter.api.Tag;

@Tag("display")
class RealWindowScriptsTest extends ScriptsTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
