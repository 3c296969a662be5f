package forager.ui.common;

import forager.app.Workbench;
import forager.present.chart.Palette;
import javafx.beans.property.ObjectProperty;

/** What the whole window shares. It is for views and the wiring; a view model is given only the parts that it uses. */
public record AppContext(
        Workbench workbench,
        Jobs jobs,
        Scope scope,
        DialogService dialogs,
        ObjectProperty<Palette> palette,
        ObservableSettings settings) {}
