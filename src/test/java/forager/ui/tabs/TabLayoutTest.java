package forager.ui.tabs;

import static org.assertj.core.api.Assertions.assertThat;

import forager.app.Settings;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class TabLayoutTest {
    @Test
    void anyNamesSurviveBeingStored() {
        TabLayout layout = new TabLayout(List.of(
                new TabLayout.Place(
                        new TabKey("my cluster", List.of("table", "db", "a b\n%")),
                        "Täglich *",
                        Set.of(TabLayout.Mark.RIGHT, TabLayout.Mark.RENAMED)),
                new TabLayout.Place(new TabKey("local", List.of("query", "1")), "", Set.of())));
        assertThat(TabLayout.of(
                        Settings.EMPTY.withPreference(TabLayout.PREFERENCE, layout.encode() + "\n%zz damaged a b"),
                        "local"))
                .isEqualTo(layout);
    }

    @Test
    void theFirstReleasesListsBecomeOneStripWithTheLastConnectionInFront() {
        Settings stored = Settings.EMPTY
                .withPreference("tabs/local", "*overview taxi\nimport")
                .withPreference("tabs/prod", "load\n*table shop my+sales");
        TabLayout layout = TabLayout.of(stored, "prod");
        assertThat(layout.places())
                .extracting(TabLayout.Place::key)
                .containsExactly(
                        new TabKey("local", List.of("overview", "taxi")),
                        new TabKey("local", List.of("add-data")),
                        new TabKey("prod", List.of("add-data")),
                        new TabKey("prod", List.of("table", "shop", "my sales")));
        assertThat(layout.inFront()).contains(layout.places().get(3));
    }
}
