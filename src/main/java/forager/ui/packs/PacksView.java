package forager.ui.packs;

import static forager.ui.common.Controls.bold;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.sideBarEntry;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.app.Settings;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.feature.pack.Packs;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.ColumnPane;
import forager.ui.common.ViewContext;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

public final class PacksView extends ColumnPane {
    private final ObservableValue<ViewContext> current;

    /** @param current where an exploration opens */
    public PacksView(AppContext app, ObservableValue<ViewContext> current, AsyncState<Packs> packs) {
        this.current = current;
        Consumer<Path> useFolder = folder ->
                app.settings().change(store -> store.prefer(Settings.PACKS_FOLDER, folder::toString), packs::retry);
        Runnable choose =
                () -> app.dialogs().folder("The folder that holds your packs").ifPresent(useFolder);
        Node refresh = iconButton(Feather.REFRESH_CW, "Read the packs again", packs::retry);
        add(styled(
                row(
                        bold("Packs"),
                        spacer(),
                        iconButton("packs-folder", Feather.FOLDER, "Choose the folder of your own packs", choose),
                        refresh),
                "side-tools",
                "side-heading"));
        add(growing(new AsyncPane<>(packs, this::list)));
    }

    private Node list(Packs packs) {
        ColumnPane list = new ColumnPane("pack-list");

        for (Pack pack : packs.all()) {
            Runnable overview = () -> current.getValue().navigator().overview(pack);
            list.add(paragraph(pack.title(), Styles.TEXT_BOLD, "pack-title"));
            list.add(explained(
                    pack.description(), sideBarEntry("overview-" + pack.name(), "Overview", Feather.GRID, overview)));
            for (Exploration exploration : pack.explorations()) {
                Ikon icon = exploration.chart().isPresent() ? Feather.BAR_CHART_2 : Feather.LIST;
                Runnable open = () -> current.getValue().navigator().exploration(pack, exploration, Map.of());
                Button entry = sideBarEntry("explore-" + exploration.name(), exploration.title(), icon, open);
                disabledIf(
                        current.map(context -> !exploration
                                .warehouses()
                                .contains(context.connection().warehouse().dialect())),
                        entry);
                list.add(explained(exploration.question(), entry));
            }
        }
        packs.problems().forEach((name, problem) -> {
            list.add(label(name, Styles.TEXT_BOLD, "pack-title"));
            list.add(paragraph(problem.getMessage(), Styles.DANGER, Styles.TEXT_SMALL, "pack-problem"));
        });
        return scrolling(list);
    }

    private static Button explained(String explanation, Button entry) {
        entry.setTooltip(explanation.isEmpty() ? null : new Tooltip(explanation));
        return entry;
    }
}
