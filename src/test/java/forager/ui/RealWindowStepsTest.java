package forager.ui;

import org.junit.jupiter.api.Tag;

@Tag("display")
class RealWindowStepsTest extends StepsWindowTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
