package forager.feature.pipeline;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects a pipeline's problems, so that they are all reported at once. */
final class Problems {
    private static final int MOST = 20;

    private final Set<String> found = new LinkedHashSet<>();
    private @Nullable Failure first;

    void add(String problem) {
        found.add(problem);
    }

    /** @param subject goes before the message, unless that names its own place */
    void add(String subject, Failure failure) {
        add(
                failure instanceof DocumentNode.WrongValue wrong && wrong.isIn(subject)
                        ? failure.getMessage()
                        : subject + ": " + failure.getMessage());
        first = requireNonNullElse(first, failure);
    }

    void raise() {
        if (!found.isEmpty()) {
            throw new Failure(
                    "Forager cannot run this pipeline, and has run none of it.\n"
                            + found.stream().limit(MOST).collect(joining("\n"))
                            + (found.size() > MOST ? "\nThere are " + (found.size() - MOST) + " more." : ""),
                    first);
        }
    }
}
