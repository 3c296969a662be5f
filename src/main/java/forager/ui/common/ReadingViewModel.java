package forager.ui.common;

import forager.files.Ambiguity;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The options for reading files, which the forms for loading, importing and predicting share. */
public final class ReadingViewModel {
    /** The ways to read files that are ambiguous. */
    public final ObservableList<Ambiguity.Choice> choices = FXCollections.observableArrayList();

    private final Map<ReadOption, StringProperty> typed = new EnumMap<>(ReadOption.class);

    /** As it is typed; empty if it is to be detected in the files. */
    public StringProperty of(ReadOption option) {
        return typed.computeIfAbsent(option, any -> new SimpleStringProperty(""));
    }

    public void fillFrom(ReadingViewModel other) {
        other.typed.forEach((option, value) -> of(option).set(value.get()));
    }

    public void choose(Ambiguity.Choice choice) {
        of(choice.option()).set(choice.value());
    }

    /** @param applies whether the files have such an option; what was typed for other files is left out */
    public ReadOptions options(Predicate<ReadOption> applies) {
        ReadOptions options = ReadOptions.DEFAULT;
        for (ReadOption option : ReadOption.values()) {
            options = applies.test(option) ? options.with(option, of(option).get()) : options;
        }
        return options;
    }

    /** Offers the choices whenever the job fails with an {@link Ambiguity}. */
    public void follow(AsyncState<?> job) {
        job.state()
                .subscribe((before, now) ->
                        choices.setAll(Ambiguity.choicesIn(job.failure().orElse(null))));
    }
}
