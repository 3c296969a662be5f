package forager.core.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;

class TimelineTest {
    @Test
    void aVertexRunsFromItsFirstTaskToItsLastAndEachQueryHasItsOwn() {
        Timeline timeline = new Timeline();
        IntFunction<Instant> at = Instant::ofEpochSecond;
        timeline.step("Counting", at.apply(0));
        timeline.poll(
                List.of(new Vertex("Map 1", "", 2, 0, 0, 0), new Vertex("Reducer 2", "", 1, 0, 0, 0)), at.apply(1));
        timeline.poll(
                List.of(new Vertex("Map 1", "", 2, 0, 2, 0), new Vertex("Reducer 2", "", 1, 0, 0, 0)), at.apply(2));
        timeline.poll(
                List.of(new Vertex("Map 1", "", 2, 2, 0, 0), new Vertex("Reducer 2", "", 1, 0, 0, 0)), at.apply(5));
        timeline.poll(
                List.of(new Vertex("Map 1", "", 2, 2, 0, 0), new Vertex("Reducer 2", "", 1, 1, 0, 0)), at.apply(6));
        timeline.poll(List.of(), at.apply(7));
        timeline.poll(List.of(new Vertex("Map 1", "", 2, 0, 1, 0)), at.apply(8));
        timeline.poll(List.of(), at.apply(9));
        timeline.extendStep(at.apply(10));

        assertThat(timeline.spans())
                .extracting(span -> span.name() + " " + span.start().getEpochSecond() + "-"
                        + span.end().getEpochSecond())
                .containsExactly("Counting 0-10", "Map 1 2-5", "Reducer 2 5-6", "Map 1 8-9");
    }
}
