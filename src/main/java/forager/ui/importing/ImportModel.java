package forager.ui.importing;

import forager.importing.DecimalMark;
import forager.importing.ImportOptions;
import forager.importing.ImportPreview;
import forager.importing.ImportReport;
import forager.importing.ImportRequest;
import forager.ingest.TextFiles;
import forager.job.BadRequest;
import forager.script.TableName;
import forager.ui.common.Milestone;
import forager.ui.common.ReadingModel;
import forager.ui.common.Request;
import forager.ui.common.Site;
import forager.warehouse.Column;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The preview follows every change to the form. */
public final class ImportModel {
    /** One column's line in the form. An empty type is whichever all the rows turn out to have. */
    record ColumnChoice(Column found, StringProperty name, StringProperty type) {}

    final Site site;
    final ObjectProperty<List<Path>> paths = new SimpleObjectProperty<>(List.of());
    final StringProperty table = new SimpleStringProperty("");
    final StringProperty suggestedTable = new SimpleStringProperty("DATABASE.TABLE");
    final StringProperty partition = new SimpleStringProperty("");
    final StringProperty separator = new SimpleStringProperty("");
    final StringProperty headerLine = new SimpleStringProperty("");
    final StringProperty missing = new SimpleStringProperty("");
    final StringProperty sheet = new SimpleStringProperty("");
    final ObjectProperty<Optional<DecimalMark>> decimalMark = new SimpleObjectProperty<>(Optional.empty());
    final BooleanProperty allText = new SimpleBooleanProperty();
    final ReadingModel reading = new ReadingModel();
    final ObservableList<ColumnChoice> columns = FXCollections.observableArrayList();
    final StringProperty problem = new SimpleStringProperty("");
    final Request<ImportPreview> preview;
    final Request<ImportReport> job;

    public ImportModel(Site site) {
        this.site = site;
        this.preview = Request.minor(site.desk().jobs());
        this.job = Request.major(site.desk().jobs());
        preview.whenDone(this::adopt);
        job.whenDone(report -> {
            site.tablesChanged();
            Milestone.LOAD.reach(site.desk());
        });
        Stream.of(
                        separator,
                        headerLine,
                        missing,
                        sheet,
                        decimalMark,
                        allText,
                        reading.dateOrder(),
                        reading.encoding(),
                        reading.setAside(),
                        partition)
                .forEach(option -> option.subscribe(this::look));
    }

    public void choose(List<Path> chosen) {
        if (chosen.isEmpty() || job.running().get()) {
            return;
        }
        paths.set(List.of());
        columns.clear();
        partition.set("");
        paths.set(chosen);
        String stem = TextFiles.columnName(
                        String.valueOf(chosen.get(0).getFileName()).replaceFirst("(?i)\\.\\w+(\\.gz)?$", ""))
                .replaceAll("\\W", "_");
        suggestedTable.set("imports." + (stem.matches("[a-z].*") ? stem : "table_" + stem));
        job.show(new Request.Idle<>());
        look();
    }

    /** What the user chose for a column stays for as long as the files have it. */
    private void adopt(ImportPreview seen) {
        if (!columns.stream().map(ColumnChoice::found).toList().equals(seen.inferred())) {
            Map<String, ColumnChoice> earlier = columns.stream()
                    .collect(Collectors.toMap(each -> each.found().name(), Function.identity()));
            columns.setAll(seen.inferred().stream()
                    .map(column -> Optional.ofNullable(earlier.get(column.name()))
                            .map(old -> new ColumnChoice(column, old.name(), old.type()))
                            .orElseGet(() -> new ColumnChoice(column, watched(column.name()), watched(""))))
                    .toList());
            if (!seen.problem().isEmpty() && !earlier.isEmpty()) {
                look();
            }
        }
        problem.set(seen.problem());
    }

    private StringProperty watched(String initial) {
        StringProperty property = new SimpleStringProperty(initial);
        property.subscribe((before, now) -> look());
        return property;
    }

    private ImportRequest request() {
        if (!headerLine.get().strip().matches("\\d{0,3}")) {
            throw new BadRequest("The header line must be a number, or 0 if there is no header.");
        }
        ImportOptions options = new ImportOptions(
                reading.options(),
                Optional.of(separator.get()).filter(typed -> !typed.isEmpty()).map(ImportOptions::parseSeparator),
                Stream.of(headerLine.get().strip())
                        .filter(typed -> !typed.isEmpty())
                        .mapToInt(Integer::parseInt)
                        .findFirst(),
                decimalMark.get(),
                Optional.of(missing.get()).filter(typed -> !typed.isEmpty()).map(ImportOptions::parseWords),
                sheet.get().strip(),
                allText.get());
        Map<String, ImportRequest.Choice> choices = new HashMap<>();
        for (ColumnChoice column : columns) {
            String found = column.found().name();
            choices.put(
                    found,
                    new ImportRequest.Choice(
                            column.name().get().equals(found)
                                    ? ""
                                    : column.name().get(),
                            column.type().get()));
        }
        choices.values().removeIf(ImportRequest.Choice.NONE::equals);
        Optional<String> partitionBy = columns.stream()
                .map(column -> column.found().name())
                .filter(found -> found.equals(partition.get()))
                .map(found -> Optional.of(choices.getOrDefault(found, ImportRequest.Choice.NONE)
                                .name())
                        .filter(name -> !name.isEmpty())
                        .orElse(found))
                .findFirst();
        return new ImportRequest(paths.get(), options, choices, partitionBy);
    }

    void look() {
        if (!paths.get().isEmpty()) {
            checked(() -> {
                ImportRequest request = request();
                preview.start(
                        "Reading the first rows", progress -> site.importer().preview(request, progress));
            });
        }
    }

    void start() {
        checked(() -> {
            ImportRequest request = request();
            TableName target = TableName.parse(table.get().isBlank() ? suggestedTable.get() : table.get());
            job.start(
                    "Import into " + target,
                    progress -> site.importer()
                            .run(request, target, site.desk().questions().consent(), progress));
        });
    }

    private void checked(Runnable action) {
        try {
            problem.set("");
            action.run();
        } catch (BadRequest e) {
            problem.set(e.getMessage());
        }
    }
}
