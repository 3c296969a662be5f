package forager.ui.jobs;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import javafx.collections.ListChangeListener;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A banner for each piece of unfinished work, a few at a time. */
public final class UnfinishedView extends VBox {
    private static final int SHOWN = 3;

    public UnfinishedView(UnfinishedViewModel model) {
        model.items.addListener((ListChangeListener<UnfinishedViewModel.Item>) change -> getChildren()
                .setAll(model.items.stream()
                        .limit(SHOWN)
                        .map(item -> styled(
                                row(
                                        label("Unfinished: " + item.title()),
                                        spacer(),
                                        button("Resume", () -> model.goOn(item), Styles.SMALL, Styles.ACCENT),
                                        button("Discard", () -> model.discard(item), Styles.SMALL),
                                        iconButton(Feather.X, "Ask again next time", () -> model.items.remove(item))),
                                "banner"))
                        .toList()));
    }
}
