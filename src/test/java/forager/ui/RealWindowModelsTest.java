package forager.ui;

import org.junit.jupiter.api.Tag;

@Tag("display")
class RealWindowModelsTest extends ModelsTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }
}
