package forager.ui;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import forager.ui.common.AppContext;
import forager.ui.common.Milestone;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The way from files to a model, for a new user. Each step opens its screen, and is ticked once its work has succeeded. */
final class Guide extends VBox {
    private static final String PREFERENCE = "guide";
    private static final String HIDDEN = "hidden";

    Guide(AppContext app, Map<Milestone, Runnable> screens) {
        getChildren()
                .add(row(
                        label("Getting started", Styles.TEXT_BOLD),
                        spacer(),
                        named(
                                "hide-guide",
                                iconButton(
                                        Feather.X,
                                        "Hide the guide. Help brings it back",
                                        () -> app.prefer(PREFERENCE, HIDDEN)))));
        for (Milestone milestone : Milestone.values()) {
            String title = switch (milestone) {
                case LOAD -> "Load or import your files";
                case EXPLORE -> "Explore them";
                case SAMPLE -> "Draw a sample";
                case TRAIN -> "Train a model";
            };
            Button step = named(
                    "guide-" + milestone.name().toLowerCase(Locale.ROOT),
                    button(title, requireNonNull(screens.get(milestone)), Styles.FLAT, "guide-step"));
            app.settings().map(milestone::isReached).subscribe(done -> {
                step.setGraphic(
                        done ? styled(new FontIcon(Feather.CHECK_CIRCLE), "reached") : new FontIcon(Feather.CIRCLE));
                step.setAccessibleText(title + (done ? ": done" : ""));
            });
            getChildren().add(step);
        }
        setId("guide");
        setMinHeight(USE_PREF_SIZE);
        shownIf(app.settings().map(settings -> !settings.preference(PREFERENCE).equals(Optional.of(HIDDEN))), this);
    }

    static void show(AppContext app) {
        app.prefer(PREFERENCE, "shown");
    }
}
