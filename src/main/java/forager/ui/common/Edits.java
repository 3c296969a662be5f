package forager.ui.common;

import javafx.beans.value.ObservableValue;
import javafx.event.Event;
import javafx.event.EventType;
import javafx.scene.Node;

/** Tells a form that one of its fields has been changed, so that it can take back what it said of the earlier value. */
public final class Edits {
    private static final EventType<Event> EDITED = new EventType<>("FORAGER_EDITED");

    private Edits() {}

    static void announce(Node field, ObservableValue<?> value) {
        value.subscribe((before, now) -> field.fireEvent(new Event(EDITED)));
    }

    public static void onEdit(Node form, Runnable action) {
        form.addEventHandler(EDITED, event -> action.run());
    }
}
