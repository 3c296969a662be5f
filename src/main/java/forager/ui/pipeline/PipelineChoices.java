package forager.ui.pipeline;

import static java.util.Objects.requireNonNull;

import forager.app.SavedConnection;
import forager.core.job.BadRequest;
import forager.feature.pipeline.LinkedServices;
import forager.feature.pipeline.Pipeline;
import forager.feature.pipeline.PipelinePlan;
import forager.feature.pipeline.Schedule;
import forager.ui.common.ConnectionContext;
import forager.ui.common.ObservableSettings;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What the user puts into a pipeline: connections, storage entries and values. They are remembered by the pipeline's name. */
public final class PipelineChoices {
    @FunctionalInterface
    public interface Services {
        /** Given a linked service's name, the functions return that of its connection and that of its storage entry. */
        LinkedServices of(UnaryOperator<String> connections, UnaryOperator<String> entries);
    }

    final Map<String, StringProperty> clusters = new LinkedHashMap<>();
    final Map<String, StringProperty> accounts = new LinkedHashMap<>();
    final Map<String, StringProperty> parameters = new LinkedHashMap<>();
    final StringProperty every;

    private final ObservableSettings settings;
    private final Pipeline pipeline;
    private final Services services;

    public PipelineChoices(
            ConnectionContext connection, ObservableSettings settings, Pipeline pipeline, Services services) {
        this.settings = settings;
        this.pipeline = pipeline;
        this.services = services;
        String cluster = connection.warehouse().name();
        String account = connection.saved().map(SavedConnection::storage).orElse("");
        pipeline.clusters().forEach(name -> clusters.put(name, remembered("cluster/" + name, cluster)));
        pipeline.accounts().forEach(name -> accounts.put(name, remembered("storage/" + name, account)));
        // A value may be a secret, so it is not stored.
        pipeline.parameters().keySet().forEach(name -> parameters.put(name, new SimpleStringProperty("")));
        this.every = pipeline.isScheduled() ? new SimpleStringProperty("") : remembered("every", "");
    }

    private StringProperty remembered(String name, String otherwise) {
        String key = "pipeline/" + pipeline.name() + "/" + name;
        StringProperty value = new SimpleStringProperty(settings.preference(key, otherwise));
        value.subscribe((before, now) -> settings.prefer(key, now));
        return value;
    }

    void onChange(Runnable action) {
        for (Map<String, StringProperty> fields : List.of(clusters, accounts, parameters, Map.of("every", every))) {
            fields.values().forEach(field -> field.subscribe((before, now) -> action.run()));
        }
    }

    /** The plan for the choices as they are now. Any thread may ask for it. */
    Supplier<PipelinePlan> plan() {
        Map<String, String> connections = filled(clusters);
        Map<String, String> entries = filled(accounts);
        Map<String, String> values = filled(parameters);
        String length = every.get();
        LinkedServices linked = services.of(service -> requireNonNull(connections.get(service)), service -> {
            String entry = entries.get(service);
            if (entry == null) {
                throw new BadRequest("Choose a storage entry for the linked service " + service + ".");
            }
            return entry;
        });
        return () -> new PipelinePlan(
                pipeline, values, length.isBlank() ? Optional.empty() : Optional.of(Schedule.parse(length)), linked);
    }

    private static Map<String, String> filled(Map<String, StringProperty> fields) {
        return fields.entrySet().stream()
                .filter(field -> !field.getValue().get().isEmpty())
                .collect(Collectors.toMap(
                        Map.Entry::getKey, field -> field.getValue().get()));
    }
}
