package forager.ui.common;

import forager.app.Settings;
import java.util.Locale;

/** The steps of the guide for new users. */
public enum Milestone {
    LOAD,
    EXPLORE,
    SAMPLE,
    TRAIN;

    String key() {
        return "guide/" + name().toLowerCase(Locale.ROOT);
    }

    public boolean isReached(Settings settings) {
        return settings.preference(key()).isPresent();
    }
}
