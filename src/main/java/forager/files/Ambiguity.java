package forager.files;

import static java.util.stream.Collectors.joining;

import forager.core.job.Failure;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A file can be read in more than one way. The window offers the choices, and the command line names their options. */
public final class Ambiguity extends Failure {
    public record Choice(String label, ReadOption option, String value) {}

    private final transient List<Choice> choices;

    Ambiguity(String question, Choice... choices) {
        super(question + Stream.of(choices).map(Choice::label).collect(joining(", or ", " Choose one: ", ".")));
        for (Choice choice : choices) {
            withOption(choice.label(), "--" + choice.option() + " " + choice.value());
        }
        this.choices = List.of(choices);
    }

    /** None unless this, or what lies behind it, is an ambiguity. */
    public static List<Choice> choicesIn(@Nullable Throwable failure) {
        return failure == null
                ? List.of()
                : failure instanceof Ambiguity open ? open.choices : choicesIn(failure.getCause());
    }
}
