package forager.files;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file can be read in more than one way. The window offers the choices, and the command line names their options. */
public final class Ambiguity extends Failure {
    public record Choice(String label, ReadOption option, String value) {
        Choice(String label, ReadOption option, long value) {
            this(label, option, String.valueOf(value));
        }
    }

    private final transient List<Choice> choices;

    Ambiguity(String question, Choice... choices) {
        super(question + Stream.of(choices).map(Choice::label).collect(joining(", or ", " Choose one: ", ".")));
        for (Choice choice : choices) {
            withOption(choice.label(), "--" + choice.option() + " " + choice.value());
        }
        this.choices = List.of(choices);
    }

    /** Empty unless the failure, or one of its causes, is an ambiguity. */
    public static List<Choice> choicesIn(@Nullable Throwable failure) {
        if (failure instanceof Ambiguity ambiguity) {
            return ambiguity.choices;
        }
        return failure == null ? List.of() : choicesIn(failure.getCause());
    }
}
