package forager.ui;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.ui.common.AppContext;
import forager.ui.common.ColumnPane;
import forager.ui.common.Milestone;
import forager.ui.common.ObservableSettings;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import javafx.scene.control.Button;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The way from a table to a model, for a new user. Each step opens its screen, and is ticked once its work has succeeded. */
final class Guide extends ColumnPane {
    private static final String PREFERENCE = "guide";
    private static final String HIDDEN = "hidden";

    private final ObservableSettings settings;

    Guide(Workspace workspace) {
        this.settings = workspace.app.settings();
        Supplier<ConnectionScreens> current = workspace.current::get;
        Button close = iconButton(
                "hide-guide",
                Feather.X,
                "Hide the guide. Help brings it back",
                () -> settings.prefer(PREFERENCE, HIDDEN));
        add(row(bold("Getting started"), spacer(), close));
        addStep(
                Milestone.LOAD,
                "Connect, or add your files",
                () -> current.get().addData(List.of()));
        addStep(Milestone.EXPLORE, "Explore a table", () -> current.get().databases(""));
        addStep(Milestone.SAMPLE, "Draw a sample", () -> current.get().downsampleLike(workspace.lastChosen()));
        addStep(Milestone.TRAIN, "Train a model", () -> current.get().open(List.of("train")));
        setId("guide");
        setMinHeight(USE_PREF_SIZE);
        shownIf(settings.map(now -> !settings.preference(PREFERENCE, "").equals(HIDDEN)), this);
    }

    private void addStep(Milestone milestone, String title, Runnable open) {
        Button step =
                button("guide-" + milestone.name().toLowerCase(Locale.ROOT), title, open, Styles.FLAT, "guide-step");
        settings.map(now -> milestone.isReached(now)
                        || (milestone == Milestone.LOAD && !now.connections().isEmpty()))
                .subscribe(done -> {
                    step.setGraphic(
                            done
                                    ? styled(new FontIcon(Feather.CHECK_CIRCLE), "reached")
                                    : new FontIcon(Feather.CIRCLE));
                    step.setAccessibleText(title + (done ? ": done" : ""));
                });
        add(step);
    }

    static void show(AppContext app) {
        app.settings().prefer(PREFERENCE, "shown");
    }
}
