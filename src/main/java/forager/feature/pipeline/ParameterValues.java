package forager.feature.pipeline;

import static forager.engine.Dialects.HIVE;
import static java.util.Objects.requireNonNull;

import forager.core.job.BadRequest;
import forager.core.job.Failure;
import forager.core.job.SecretValues;
import forager.core.sql.Redaction;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The value of each of a pipeline's parameters: the one given, or else its trigger's, or else its default. */
final class ParameterValues {
    private final Pipeline pipeline;
    private final Map<String, String> given = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    ParameterValues(Pipeline pipeline, Map<String, String> values) {
        this.pipeline = pipeline;
        given.putAll(values);
        Set<String> declared = pipeline.parameters().keySet();
        for (String name : given.keySet()) {
            if (!declared.contains(name)) {
                throw new BadRequest("The pipeline has no parameter " + name + "."
                        + (declared.isEmpty() ? "" : " It has " + String.join(", ", declared) + "."));
            }
        }
    }

    /** A trigger's may be an expression. */
    private Optional<String> written(String name) {
        String value = given.getOrDefault(name, pipeline.triggered().get(name));
        return value == null ? requireNonNull(pipeline.parameters().get(name)) : Optional.of(value);
    }

    /** Those that are the same for every slice, by their names in lower case, in the order of those. */
    Map<String, String> constant() {
        Map<String, String> values = new LinkedHashMap<>();
        for (String name : pipeline.parameters().keySet()) {
            written(name)
                    .filter(value -> !value.contains("trigger()"))
                    .ifPresent(value -> values.put(name.toLowerCase(Locale.ROOT), value));
        }
        return values;
    }

    /** The secure values, and any other whose name says that it is a secret. */
    void addSecretsTo(SecretValues secrets) {
        Redaction names = Redaction.of("", HIVE);
        pipeline.secureValues().forEach(secrets::addSecure);
        constant().forEach((name, value) -> {
            if (pipeline.isSecure(name)) {
                secrets.addSecure(value);
            } else if (names.isNamedOrUsedAsSecret(name, value)) {
                secrets.add(value);
            }
        });
    }

    /** @param secrets learns of each secure value that is used, and of what expressions make of it */
    Expression.Scope scope(TimeWindow window, SecretValues secrets) {
        addSecretsTo(secrets);
        return new Expression.Scope(pipeline.name(), pipeline.versionTwo(), window, secrets, name -> {
            Object value = valueOf(name, window, secrets);
            if (pipeline.isSecure(name)) {
                secrets.addSecure(Functions.text(value));
            }
            return value;
        });
    }

    private Object valueOf(String name, TimeWindow window, SecretValues secrets) {
        if (!pipeline.parameters().containsKey(name)) {
            throw new Failure("the pipeline declares no parameter " + name);
        }
        String value = written(name)
                .orElseThrow(() -> new Failure("the parameter " + name + " has no value. Give it one"
                        + (pipeline.isSecure(name) ? ", on the command line in " + Pipeline.variableFor(name) : "")));
        if (given.containsKey(name) || !pipeline.triggered().containsKey(name)) {
            return value;
        }
        try {
            return new Expression.Scope(pipeline.name(), pipeline.versionTwo(), window, secrets, other -> {
                        throw new Failure("a trigger cannot use the pipeline's parameters");
                    })
                    .value(value);
        } catch (Failure e) {
            // Its message would quote parts of the value.
            throw pipeline.isSecure(name)
                    ? new Failure(
                            "the trigger's value for " + name + " is not a valid expression. Write a leading @ as @@")
                    : e;
        }
    }
}
