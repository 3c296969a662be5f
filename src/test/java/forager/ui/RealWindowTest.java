package forager.ui;

import forager.core.home.KeyRing;
import forager.core.home.Vault;
import org.junit.jupiter.api.Tag;

/** The same walkthrough under GTK, with the desktop's real key ring. It leaves screenshots of every screen. */
@Tag("display")
class RealWindowTest extends WalkthroughTest {
    @Override
    boolean onRealDisplay() {
        return true;
    }

    @Override
    Vault vault() {
        return Boolean.getBoolean("keyring") ? new KeyRing() : super.vault();
    }
}
