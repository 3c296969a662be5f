package forager.ui;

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

    /** Whether each typed word is somewhere in it. */
    boolean matches(String typed) {
        String own = (group + " " + title).toLowerCase(Locale.ROOT);
        return Stream.of(typed.toLowerCase(Locale.ROOT).split("\\s+", -1)).allMatch(own::contains);
    }
}
