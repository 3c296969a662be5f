package forager.core.job;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** When each step of a job ran, and each vertex of its queries. A vertex's times are those of the polls that saw it change. */
public final class Timeline {
    private static final int MAX_SPANS = 500;

    public record Span(String name, boolean vertex, Instant start, Instant end) {}

    private final List<Span> spans = new ArrayList<>();
    /** The places in the list of the current query's vertices. */
    private final Map<String, Integer> running = new HashMap<>();

    private final Set<String> finished = new HashSet<>();
    private int step = -1;
    private @Nullable Instant lastPoll;

    synchronized void step(String name, Instant now) {
        extendStep(now);
        step = add(new Span(name, false, now, now));
    }

    synchronized void extendStep(Instant now) {
        extend(step, now);
    }

    /** @param vertices none at the end of a query */
    synchronized void poll(List<Vertex> vertices, Instant now) {
        for (Vertex vertex : vertices) {
            boolean started = vertex.running() > 0 || vertex.completed() > 0 || vertex.failed() > 0;
            if (started && !finished.contains(vertex.name())) {
                // One that is first seen with tasks behind it began at some time since the poll before.
                Instant start = vertex.completed() > 0 && lastPoll != null ? lastPoll : now;
                extend(running.computeIfAbsent(vertex.name(), name -> add(new Span(name, true, start, now))), now);
                if (vertex.completed() == vertex.total()) {
                    finished.add(vertex.name());
                }
            }
        }
        lastPoll = vertices.isEmpty() ? null : now;
        if (vertices.isEmpty()) {
            running.forEach((name, place) -> extend(finished.contains(name) ? -1 : place, now));
            running.clear();
            finished.clear();
        }
    }

    /** Returns its place, or -1 if there is no more room. */
    private int add(Span span) {
        return spans.size() < MAX_SPANS && spans.add(span) ? spans.size() - 1 : -1;
    }

    private void extend(int place, Instant to) {
        if (place >= 0) {
            Span span = spans.get(place);
            spans.set(place, new Span(span.name(), span.vertex(), span.start(), to));
        }
    }

    /** In the order in which they began. */
    public synchronized List<Span> spans() {
        return List.copyOf(spans);
    }
}
