package forager.ui.jobs;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.showEach;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A banner for each piece of unfinished work, a few at a time. */
public final class UnfinishedView extends VBox {
    private static final int SHOWN = 3;

    public UnfinishedView(UnfinishedViewModel model) {
        showEach(this, model.items, item -> {
            Node resume = button("Resume", () -> model.resume(item), Styles.SMALL, Styles.ACCENT);
            Node discard = button("Discard", () -> model.discard(item), Styles.SMALL);
            Node later = iconButton(Feather.X, "Ask again next time", () -> model.items.remove(item));
            Node banner = styled(row(label("Unfinished: " + item.title()), spacer(), resume, discard, later), "banner");
            banner.setVisible(model.items.indexOf(item) < SHOWN);
            banner.setManaged(banner.isVisible());
            return banner;
        });
    }
}
