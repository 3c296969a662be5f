package forager.ui.grid;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;

class ViewportTest {
    @Test
    void frozenColumnsStayWhileTheOthersScroll() {
        Viewport viewport = new Viewport(1500, 2, position -> 100, 450);

        assertThat(viewport.inSight(0)).containsExactly(0, 1, 2, 3, 4);
        assertThat(viewport.inSight(viewport.maxScroll())).containsExactly(0, 1, 1498, 1499);
        assertThat(viewport.inSight(viewport.revealing(700, 0))).containsExactly(0, 1, 699, 700, 701);
        assertThat(viewport.revealing(1, 40)).isEqualTo(40);
    }

    @Test
    void everyColumnCanBeReachedWhateverIsFrozen() {
        Random random = new Random(18);
        for (int round = 0; round < 500; round++) {
            double[] widths = random.doubles(1 + random.nextInt(12), 30, 420).toArray();
            Viewport viewport = new Viewport(
                    widths.length,
                    random.nextInt(widths.length + 1),
                    position -> widths[position],
                    20 + random.nextInt(900));
            int position = random.nextInt(widths.length);
            int scroll = Math.min(
                    viewport.maxScroll(), viewport.revealing(position, random.nextInt(viewport.maxScroll() + 1)));

            assertThat(viewport.inSight(scroll)).contains(position);
        }
    }
}
