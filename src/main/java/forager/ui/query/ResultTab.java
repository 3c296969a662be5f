package forager.ui.query;

import forager.ui.result.StatementResult;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;

/** One result among a tab's, with what the user has done to it. */
final class ResultTab {
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm:ss", Locale.US);

    final StatementResult result;
    final BooleanProperty pinned = new SimpleBooleanProperty();
    /** Whether a later run has started since. */
    boolean outlived;

    private final LocalTime arrived = LocalTime.now(ZoneId.systemDefault());

    ResultTab(StatementResult result) {
        this.result = result;
    }

    /** A pinned result has its time too, because later runs of the same query get the same name. */
    String title() {
        return result.title() + (pinned.get() ? " at " + TIME.format(arrived) : "");
    }
}
