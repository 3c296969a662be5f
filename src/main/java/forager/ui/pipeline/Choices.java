package forager.ui.pipeline;

import static java.util.Objects.requireNonNull;

import forager.app.SavedConnection;
import forager.app.Workbench;
import forager.core.job.BadRequest;
import forager.feature.pipeline.Pipeline;
import forager.feature.pipeline.PipelinePlan;
import forager.feature.pipeline.Schedule;
import forager.store.StorageEntry;
import forager.ui.common.AppContext;
import forager.ui.common.ConnectionContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What the user puts into a pipeline: connections, storage entries and values. They are remembered by the pipeline's name. */
final class Choices {
    final Map<String, StringProperty> clusters = new LinkedHashMap<>();
    final Map<String, StringProperty> accounts = new LinkedHashMap<>();
    final Map<String, StringProperty> parameters = new LinkedHashMap<>();
    final StringProperty every;

    private final AppContext app;
    private final Pipeline pipeline;
    private final Runnable changed;

    Choices(ConnectionContext site, Pipeline pipeline, Runnable changed) {
        this.app = site.app();
        this.pipeline = pipeline;
        this.changed = changed;
        String account = site.connection().map(SavedConnection::storage).orElse("");
        pipeline.clusters()
                .forEach(name -> clusters.put(
                        name, remembered("cluster/" + name, site.warehouse().name())));
        pipeline.accounts().forEach(name -> accounts.put(name, remembered("storage/" + name, account)));
        // A value may be a secret, so it is not stored.
        pipeline.parameters().keySet().forEach(name -> parameters.put(name, watched("")));
        this.every = pipeline.isScheduled() ? watched("") : remembered("every", "");
    }

    private StringProperty remembered(String name, String otherwise) {
        String key = "pipeline/" + pipeline.name() + "/" + name;
        StringProperty value = watched(app.settings().get().preference(key).orElse(otherwise));
        value.subscribe((before, now) -> app.prefer(key, now));
        return value;
    }

    private StringProperty watched(String initial) {
        StringProperty value = new SimpleStringProperty(initial);
        value.subscribe((before, now) -> changed.run());
        return value;
    }

    List<String> connectionNames() {
        return Stream.concat(
                        Stream.of(app.workbench().local().name()),
                        app.settings().get().connections().stream().map(SavedConnection::name))
                .toList();
    }

    List<String> storageNames() {
        return app.settings().get().storage().stream().map(StorageEntry::name).toList();
    }

    /** Of the choices as they are now, for any thread. */
    Supplier<PipelinePlan> plan() {
        Workbench workbench = app.workbench();
        Map<String, String> connections = filled(clusters);
        Map<String, String> entries = filled(accounts);
        Map<String, String> values = filled(parameters);
        Optional<String> length = Optional.of(every.get()).filter(text -> !text.isBlank());
        return () -> new PipelinePlan(
                pipeline,
                values,
                length.map(Schedule::parse),
                workbench.services(
                        service -> workbench.connection(requireNonNull(connections.get(service))),
                        service -> workbench.storage(
                                Optional.of(Optional.ofNullable(entries.get(service))
                                        .orElseThrow(() -> new BadRequest(
                                                "Choose a storage entry for the linked service " + service + "."))),
                                Optional.empty())));
    }

    private static Map<String, String> filled(Map<String, StringProperty> fields) {
        return fields.entrySet().stream()
                .filter(field -> !field.getValue().get().isEmpty())
                .collect(Collectors.toMap(
                        Map.Entry::getKey, field -> field.getValue().get()));
    }
}
