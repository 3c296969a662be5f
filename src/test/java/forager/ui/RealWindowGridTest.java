package forager.ui;

import org.junit.jupiter.api.Tag;

@Tag("display")
class RealWindowGridTest extends GridWindowTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
