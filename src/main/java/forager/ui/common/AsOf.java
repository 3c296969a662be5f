package forager.ui.common;

import atlantafx.base.theme.Styles;
import forager.core.job.Quantities;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import javafx.scene.control.Label;

/** When a result was computed, and how long ago that is once it is no longer new. */
public final class AsOf extends Label {
    private static final Duration NEW = Duration.ofMinutes(2);

    public AsOf(Instant time) {
        ZonedDateTime local = time.atZone(ZoneId.systemDefault());
        boolean today = local.toLocalDate().equals(LocalDate.now(ZoneId.systemDefault()));
        String clock = "as of "
                + DateTimeFormatter.ofPattern(today ? "HH:mm" : "d MMM HH:mm", Locale.US)
                        .format(local);
        getStyleClass().add(Styles.TEXT_MUTED);
        setMinWidth(USE_PREF_SIZE);
        Controls.whileShown(this, () -> {
            Duration age = Duration.between(time, Instant.now());
            setText(age.compareTo(NEW) < 0 ? clock : clock + " (" + Quantities.time(age) + " ago)");
        });
    }
}
