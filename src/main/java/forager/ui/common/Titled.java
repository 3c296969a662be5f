package forager.ui.common;

import javafx.beans.value.ObservableValue;

/** A view that names its own tab. */
public interface Titled {
    ObservableValue<String> title();
}
