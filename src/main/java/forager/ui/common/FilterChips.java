package forager.ui.common;

import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.styled;

import forager.feature.dashboard.Chip;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/** Filters as chips. */
public final class FilterChips {
    private static final int WIDEST = 380;

    private FilterChips() {}

    /** @param turnRound excludes its rows, or includes them again */
    public static Node of(Chip chip, Runnable turnRound, Runnable remove) {
        String text = (chip.excluded() ? "Without " : "") + chip.filter().brief();
        Ikon icon = chip.excluded() ? Feather.PLUS_CIRCLE : Feather.MINUS_CIRCLE;
        HBox box = of(text, remove, chip.excluded() ? "excluded" : "included");
        box.getChildren()
                .add(
                        1,
                        styled(
                                iconButton(
                                        icon,
                                        (chip.excluded() ? "Include " : "Exclude ")
                                                + chip.filter().text(),
                                        turnRound),
                                "turn-chip"));
        return box;
    }

    public static HBox of(String text, Runnable remove, String... classes) {
        Label label = label(text.replaceAll("\\R", " "), "chip-text");
        label.setMaxWidth(WIDEST);
        label.setTooltip(new Tooltip(text));
        return styled(
                styled(new HBox(label, styled(iconButton(Feather.X, "Remove " + text, remove), "remove-chip")), "chip"),
                classes);
    }
}
