package forager.feature.pipeline;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects a pipeline's problems, so that they are all reported at once. */
final class Problems {
    private static final int MAX_SHOWN = 20;

    private final Set<String> found = new LinkedHashSet<>();
    private final List<Failure> quoted = new ArrayList<>();

    void add(String problem) {
        found.add(problem);
    }

    /** @param subject goes before the message, unless that names its own place */
    void add(String subject, Failure failure) {
        boolean namesItsPlace = failure instanceof DocumentNode.WrongValue wrong && wrong.isIn(subject);
        if (found.add(namesItsPlace ? failure.getMessage() : subject + ": " + failure.getMessage())) {
            quoted.add(failure);
        }
    }

    void raise() {
        if (!found.isEmpty()) {
            Failure all = new Failure("Forager cannot run this pipeline, and has run none of it.\n"
                    + found.stream().limit(MAX_SHOWN).collect(joining("\n"))
                    + (found.size() > MAX_SHOWN ? "\nThere are " + (found.size() - MAX_SHOWN) + " more." : ""));
            for (Failure failure : quoted) {
                all.withOptionsOf(failure).addSuppressed(failure);
            }
            throw all;
        }
    }
}
