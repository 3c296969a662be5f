package forager.ui;

import forager.ui.common.Controls;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuBar;
import javafx.scene.control.MenuItem;
import javafx.scene.input.KeyCombination;

/**
 * Something that the menus and the command palette offer.
 *
 * @param keys as {@link KeyCombination#valueOf} takes them; empty for none
 */
record Command(String menu, String title, String keys, Runnable action) {
    Optional<KeyCombination> shortcut() {
        return keys.isEmpty() ? Optional.empty() : Optional.of(KeyCombination.valueOf(keys));
    }

    static MenuBar menuBar(List<Command> commands) {
        Map<String, Menu> menus = new LinkedHashMap<>();
        for (Command command : commands) {
            MenuItem item = Controls.menuItem(command.title, command.action);
            command.shortcut().ifPresent(item::setAccelerator);
            menus.computeIfAbsent(command.menu, title -> new Menu("_" + title))
                    .getItems()
                    .add(item);
        }
        MenuBar bar = Controls.named("menus", new MenuBar(menus.values().toArray(Menu[]::new)));
        bar.setUseSystemMenuBar(true);
        return bar;
    }
}
