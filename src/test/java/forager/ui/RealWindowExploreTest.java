package forager.ui;

import org.junit.jupiter.api.Tag;

@Tag("display")
class RealWindowExploreTest extends ExploreTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
