package forager.ui;

import org.junit.jupiter.api.Tag;

/** The same under GTK. It leaves screenshots. */
@Tag("display")
class RealWindowEverydayTest extends EverydayTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
