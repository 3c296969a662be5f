package forager.ui;

import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.PrimerDark;
import atlantafx.base.theme.PrimerLight;
import forager.app.Settings;
import forager.present.chart.Palette;
import javafx.application.Application;
import javafx.scene.image.Image;

/** Light and dark, for the controls and the charts. */
final class Theme {
    static final String PREFERENCE = "theme";
    static final String STYLESHEET =
            requireNonNull(Theme.class.getResource("forager.css")).toExternalForm();

    private Theme() {}

    static Image icon() {
        return new Image(
                requireNonNull(Theme.class.getResource("/icons/forager.png")).toExternalForm());
    }

    static Palette preferred(Settings settings) {
        return settings.preference(PREFERENCE).orElse("").equals(Palette.DARK.name()) ? Palette.DARK : Palette.LIGHT;
    }

    static void apply(Palette palette) {
        Application.setUserAgentStylesheet(
                (palette == Palette.DARK ? new PrimerDark() : new PrimerLight()).getUserAgentStylesheet());
    }
}
