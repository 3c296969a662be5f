package forager.ui;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.input.KeyCombination;

/**
 * Something that the menus or the command palette offer.
 *
 * @param group its menu, or the word beside it in the palette
 * @param keys as {@link KeyCombination#valueOf} takes them; empty for none
 */
record Command(String group, String title, String keys, Runnable action) {
    Optional<KeyCombination> shortcut() {
        return keys.isEmpty() ? Optional.empty() : Optional.of(KeyCombination.valueOf(keys));
    }

    /** 0 if its title is what was typed, 1 if it starts so, and otherwise 2. A table's title may be typed without its database. */
    int distanceFrom(String typed) {
        String wanted = typed.strip().toLowerCase(Locale.ROOT);
        String own = title.toLowerCase(Locale.ROOT);
        List<String> names = List.of(own, own.substring(own.indexOf('.') + 1));
        return names.contains(wanted) ? 0 : names.stream().anyMatch(name -> name.startsWith(wanted)) ? 1 : 2;
    }

    /** Whether each typed word is somewhere in it. */
    boolean matches(String typed) {
        String own = (group + " " + title).toLowerCase(Locale.ROOT);
        return Stream.of(typed.toLowerCase(Locale.ROOT).split("\\s+", -1)).allMatch(own::contains);
    }
}
