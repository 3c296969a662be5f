package forager.ui.tabs;

import static forager.ui.common.Controls.menuItem;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.scene.control.ContextMenu;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** A tab's own menu. Its items are made when it opens. */
final class TabMenu {
    private TabMenu() {}

    static ContextMenu of(TabArea tabs, OpenTab tab, Function<OpenTab, List<MenuItem>> more) {
        // A menu with no items does not open.
        ContextMenu menu = new ContextMenu(new MenuItem());
        menu.setOnShowing(event -> {
            List<OpenTab> strip =
                    tab.getTabPane().getTabs().stream().map(OpenTab.class::cast).toList();
            List<OpenTab> after = strip.subList(strip.indexOf(tab) + 1, strip.size());
            MenuItem move = menuItem("Move to the other side", () -> tabs.moveToOtherSide(tab));
            MenuItem others = menuItem("Close the other tabs", () -> tabs.requestCloseOthers(tab));
            MenuItem toTheRight = menuItem("Close the tabs to the right", () -> tabs.requestClose(after));
            Stream.of(move, others).forEach(item -> item.setDisable(tabs.all().size() == 1));
            toTheRight.setDisable(after.isEmpty());
            menu.getItems().setAll(menuItem("Rename…", () -> tabs.askToRename(tab)), move);
            menu.getItems().addAll(more.apply(tab));
            menu.getItems()
                    .addAll(
                            new SeparatorMenuItem(),
                            menuItem("Close", () -> tabs.requestClose(List.of(tab))),
                            others,
                            toTheRight);
        });
        return menu;
    }

    /** The strip keeps every tab's menu for good, so the menu must let go of its tab. */
    static void dispose(ContextMenu menu) {
        menu.setOnShowing(null);
        menu.getItems().clear();
    }
}
