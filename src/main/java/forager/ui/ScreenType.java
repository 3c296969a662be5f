package forager.ui;

import forager.ui.common.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;

/**
 * One kind of tab.
 *
 * @param id names it in the stored list of open tabs, so it must not change
 * @param arguments how many words say what it shows, such as a table's database and name
 * @param page is given those words; empty if they no longer name anything
 */
record ScreenType(
        String id, int arguments, Ikon icon, Function<List<String>, Optional<Page>> page, Optional<MenuEntry> menu) {
    /** @param subject tells apart tabs with the same words, such as a pack before and after it was edited */
    record Page(Object subject, String title, Function<ViewContext, Node> view) {}

    /** @param tool its label in the tool bar; empty for no button */
    record MenuEntry(String title, String keys, String tool) {}

    static ScreenType screen(String id, int arguments, Ikon icon, Function<List<String>, Optional<Page>> page) {
        return new ScreenType(id, arguments, icon, page, Optional.empty());
    }

    /** Also in the Data menu and the command palette. */
    ScreenType inMenu(String title, String keys, String tool) {
        return new ScreenType(id, arguments, icon, page, Optional.of(new MenuEntry(title, keys, tool)));
    }
}
