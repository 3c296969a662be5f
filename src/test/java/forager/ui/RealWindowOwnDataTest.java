package forager.ui;

import org.junit.jupiter.api.Tag;

@Tag("display")
class RealWindowOwnDataTest extends OwnDataTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
