package forager.ui;

import org.junit.jupiter.api.Tag;

@Tag("display")
class RealWindowFrameTest extends FrameTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
