package forager.ui.tabs;

import java.util.List;

/**
 * Says what a tab shows.
 *
 * @param connection its warehouse's name
 * @param words a screen's id, and then its arguments
 */
public record TabKey(String connection, List<String> words) {
    public String screen() {
        return words.get(0);
    }
}
