package forager.feature.pipeline;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Gathers what stands in a pipeline's way, so that the user hears all of it at once. */
final class Problems {
    private static final int MOST = 20;

    private final Set<String> found = new LinkedHashSet<>();

    void add(String problem) {
        found.add(problem);
    }

    /** @param subject goes before the message */
    <T> Optional<T> attempt(String subject, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (Failure e) {
            add(e.getMessage().startsWith(subject) ? e.getMessage() : subject + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    void raise() {
        if (!found.isEmpty()) {
            throw new Failure("Forager cannot run this pipeline, and has run none of it.\n"
                    + found.stream().limit(MOST).collect(joining("\n"))
                    + (found.size() > MOST ? "\nThere are " + (found.size() - MOST) + " more." : ""));
        }
    }
}
