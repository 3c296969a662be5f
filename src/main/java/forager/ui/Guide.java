package forager.ui;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.pack.Packs;
import forager.ui.common.AppContext;
import forager.ui.common.ColumnPane;
import forager.ui.common.Milestone;
import forager.ui.common.ObservableSettings;
import forager.ui.common.ViewContext;
import java.util.Locale;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The way from files to a model, for a new user. Each step opens its screen, and is ticked once its work has succeeded. */
final class Guide extends ColumnPane {
    private static final String PREFERENCE = "guide";
    private static final String HIDDEN = "hidden";
    private final ViewContext context;

    /** @param opener is given a screen's id and arguments */
    Guide(ViewContext context, Consumer<String[]> opener) {
        this.context = context;
        ObservableSettings settings = context.app().settings();
        Runnable hide = () -> settings.prefer(PREFERENCE, HIDDEN);
        Button close = iconButton("hide-guide", Feather.X, "Hide the guide. Help brings it back", hide);
        add(row(bold("Getting started"), spacer(), close));
        addStep(Milestone.LOAD, "Load or import your files", opener, "load");
        addStep(Milestone.EXPLORE, "Explore them", opener, "overview", Packs.WALKTHROUGH);
        addStep(Milestone.SAMPLE, "Draw a sample", opener, "downsample");
        addStep(Milestone.TRAIN, "Train a model", opener, "train");
        setId("guide");
        setMinHeight(USE_PREF_SIZE);
        managedProperty().bind(visibleProperty());
        context.scope()
                .own(settings.subscribe(
                        now -> setVisible(!settings.preference(PREFERENCE, "").equals(HIDDEN))));
    }

    private void addStep(Milestone milestone, String title, Consumer<String[]> opener, String... screen) {
        String id = "guide-" + milestone.name().toLowerCase(Locale.ROOT);
        Button step = button(id, title, () -> opener.accept(screen), Styles.FLAT, "guide-step");
        ObservableValue<Boolean> reached = context.app().settings().map(milestone::isReached);
        context.scope().own(reached.subscribe(done -> {
            step.setGraphic(
                    done ? styled(new FontIcon(Feather.CHECK_CIRCLE), "reached") : new FontIcon(Feather.CIRCLE));
            step.setAccessibleText(title + (done ? ": done" : ""));
        }));
        add(step);
    }

    static void show(AppContext app) {
        app.settings().prefer(PREFERENCE, "shown");
    }
}
