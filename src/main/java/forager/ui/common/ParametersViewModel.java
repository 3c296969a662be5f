package forager.ui.common;

import static java.util.Objects.requireNonNull;

import forager.core.job.BadRequest;
import forager.feature.pack.Arguments;
import forager.feature.pack.Parameter;
import forager.feature.pack.Signature;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** What has been typed for a signature's parameters. */
public final class ParametersViewModel {
    private final Signature signature;
    private final Map<String, StringProperty> typed = new LinkedHashMap<>();
    public final StringProperty problem = new SimpleStringProperty("");

    /** The database follows the one that the pack was last used with. */
    public ParametersViewModel(Scope scope, Signature signature, ObservableValue<String> database) {
        this.signature = signature;
        for (Parameter parameter : signature.parameters()) {
            typed.put(parameter.name(), new SimpleStringProperty(parameter.defaultValue()));
        }
        typed.values().forEach(value -> value.subscribe((before, now) -> problem.set("")));
        scope.own(database.subscribe(of(Parameter.DATABASE)::set));
    }

    public Signature signature() {
        return signature;
    }

    public StringProperty of(String name) {
        return requireNonNull(typed.get(name), name);
    }

    /** Skips the values of parameters that the pack no longer has. */
    public void setAll(Map<String, String> values) {
        typed.forEach((name, field) -> field.set(values.getOrDefault(name, field.get())));
    }

    public Arguments arguments() {
        Map<String, String> values = new HashMap<>();
        typed.forEach((name, value) -> values.put(name, value.get()));
        return signature.bind(values);
    }

    /** The checked values; or none, with the reason in {@link #problem}. */
    public Optional<Arguments> check() {
        try {
            Arguments arguments = arguments();
            problem.set("");
            return Optional.of(arguments);
        } catch (BadRequest e) {
            problem.set(e.getMessage());
            return Optional.empty();
        }
    }
}
