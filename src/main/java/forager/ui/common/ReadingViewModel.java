package forager.ui.common;

import static java.util.Objects.requireNonNull;

import forager.files.Ambiguity;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** What the forms for loading and importing both ask of some files. */
public final class ReadingViewModel {
    /** The answers to a question that the files leave open. */
    public final ObservableList<Ambiguity.Choice> choices = FXCollections.observableArrayList();

    private final Map<ReadOption, StringProperty> typed = new EnumMap<>(ReadOption.class);

    public ReadingViewModel() {
        Stream.of(ReadOption.values()).forEach(option -> typed.put(option, new SimpleStringProperty("")));
    }

    /** As it is typed; empty if it is left to the files. */
    public StringProperty of(ReadOption option) {
        return requireNonNull(typed.get(option));
    }

    /** @param applies whether the files have such an option; what was typed for other files is left out */
    public ReadOptions options(Predicate<ReadOption> applies) {
        ReadOptions options = ReadOptions.DEFAULT;
        for (ReadOption option : ReadOption.values()) {
            options = applies.test(option) ? options.with(option, of(option).get()) : options;
        }
        return options;
    }

    /** Offers the choices of a job that has stopped to ask. */
    public void follow(AsyncState<?> job) {
        job.state()
                .subscribe((before, now) -> choices.setAll(
                        now instanceof AsyncState.Failed<?> failed
                                ? Ambiguity.choicesIn(failed.failure())
                                : List.of()));
    }
}
