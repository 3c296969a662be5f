package forager.ui;

import org.junit.jupiter.api.Tag;

@Tag("display")
class RealWindowOverviewsTest extends OverviewsTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
