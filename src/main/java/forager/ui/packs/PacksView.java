package forager.ui.packs;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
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
import forager.ui.common.ConnectionContext;
import forager.ui.common.Navigator;
import java.util.Map;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.Region;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

public final class PacksView extends VBox {
    private final ConnectionContext site;
    private final Navigator navigator;

    public PacksView(ConnectionContext site, AsyncState<Packs> packs, Navigator navigator) {
        this.site = site;
        this.navigator = navigator;
        AppContext app = site.app();
        Runnable chooseFolder = () -> app.dialogs()
                .folder("The folder that holds your packs")
                .ifPresent(folder -> app.changeSettings(
                        setup -> setup.prefer(Settings.PACKS_FOLDER, folder::toString), packs::retry));
        getChildren()
                .addAll(
                        styled(
                                row(
                                        button("Your packs…", Feather.FOLDER, chooseFolder, Styles.FLAT),
                                        spacer(),
                                        iconButton(Feather.REFRESH_CW, "Read the packs again", packs::retry)),
                                "side-tools"),
                        growing(new AsyncPane<>(packs, Region::new, this::list)));
    }

    private Node list(Packs packs) {
        VBox list = styled(new VBox(), "pack-list");
        for (Pack pack : packs.all()) {
            list.getChildren().add(paragraph(pack.title(), Styles.TEXT_BOLD, "pack-title"));
            list.getChildren()
                    .add(named(
                            "overview-" + pack.name(),
                            entry("Overview", pack.description(), Feather.GRID, () -> navigator.overview(pack))));
            for (Exploration exploration : pack.explorations()) {
                Ikon icon = exploration.chart().isPresent() ? Feather.BAR_CHART_2 : Feather.LIST;
                Button entry = entry(
                        exploration.title(),
                        exploration.question(),
                        icon,
                        () -> navigator.exploration(pack, exploration, Map.of()));
                entry.setDisable(
                        !exploration.warehouses().contains(site.warehouse().dialect()));
                list.getChildren().add(named("explore-" + exploration.name(), entry));
            }
        }
        packs.problems()
                .forEach((name, problem) -> list.getChildren()
                        .addAll(
                                label(name, Styles.TEXT_BOLD, "pack-title"),
                                paragraph(problem.getMessage(), Styles.DANGER, Styles.TEXT_SMALL, "pack-problem")));
        return scrolling(list);
    }

    private static Button entry(String title, String explanation, Ikon icon, Runnable open) {
        Button entry = button(title, icon, open, Styles.FLAT, "pack-entry");
        entry.setMinWidth(0);
        entry.setMaxWidth(Double.MAX_VALUE);
        if (!explanation.isEmpty()) {
            entry.setTooltip(new Tooltip(explanation));
        }
        return entry;
    }
}
