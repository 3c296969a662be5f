package forager.ui.importing;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Consent;
import forager.core.sql.TableName;
import forager.feature.importing.ImportPreview;
import forager.feature.importing.ImportReport;
import forager.feature.importing.ImportRequest;
import forager.feature.importing.Importer;
import forager.files.FileOutline;
import forager.files.FileType;
import forager.files.RawColumn;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.JobKind;
import forager.ui.common.Milestone;
import forager.ui.common.ReadingViewModel;
import forager.ui.common.Scope;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** The preview follows every change to the form. */
public final class ImportViewModel {
    /** One column's line in the form. An empty type is detected from all the rows. */
    record ColumnChoice(Column found, StringProperty name, StringProperty type) {}

    final ObjectProperty<List<Path>> paths = new SimpleObjectProperty<>(List.of());
    final StringProperty table = new SimpleStringProperty("");
    final StringProperty suggestedTable = new SimpleStringProperty("DATABASE.TABLE");
    final StringProperty partition = new SimpleStringProperty("");
    final ObjectProperty<FileType> type = new SimpleObjectProperty<>(FileType.CSV);
    final ObservableList<FileOutline.Entry> lines = FXCollections.observableArrayList();
    final ObservableList<String> sheets = FXCollections.observableArrayList("");
    final ReadingViewModel reading = new ReadingViewModel();
    final ObservableList<ColumnChoice> columns = FXCollections.observableArrayList();
    /** False while a question about the file's lines leaves no rows to show. */
    final BooleanProperty hasRows = new SimpleBooleanProperty(true);

    final StringProperty problem = new SimpleStringProperty("");
    final AsyncState<ImportPreview> preview;
    final AsyncState<ImportReport> job;
    private final Consent consent;
    private final String usualDatabase;
    private final Supplier<Importer> importer;

    public ImportViewModel(Scope scope, ConnectionContext connection, Consent consent, Supplier<Importer> importer) {
        this.consent = consent;
        this.usualDatabase = connection.warehouse().writeDatabase().orElse("imports");
        this.importer = importer;

        this.preview = scope.state(JobKind.MINOR);
        this.job = scope.state(JobKind.LASTING);
        preview.whenDone(this::adopt);
        job.whenDone(report -> {
            connection.tablesChanged();
            connection.reach(Milestone.LOAD);
        });
        reading.follow(job);
        reading.of(ReadOption.SHEET).subscribe(this::forgetBoundaries);
        Stream.of(ReadOption.values()).forEach(option -> reading.of(option).subscribe(this::look));
        partition.subscribe(this::look);
        table.subscribe((before, now) ->
                problem.set(preview.value().map(ImportPreview::problem).orElse("")));
    }

    public void choose(List<Path> chosen) {
        if (chosen.isEmpty() || job.running().get()) {
            return;
        }
        paths.set(List.of());
        columns.clear();
        partition.set("");
        lines.clear();
        hasRows.set(true);
        reading.of(ReadOption.SHEET).set("");
        forgetBoundaries();
        paths.set(chosen);
        String stem = RawColumn.nameOf(
                        String.valueOf(chosen.get(0).getFileName()).replaceFirst("(?i)\\.\\w+(\\.gz)?$", ""))
                .replaceAll("\\W", "_");
        suggestedTable.set(usualDatabase + "." + (stem.matches("[a-z].*") ? stem : "table_" + stem));
        job.reset();
        look();
    }

    public void forgetFiles() {
        if (!job.running().get()) {
            paths.set(List.of());
            preview.reset();
            job.reset();
        }
    }

    public void fillFrom(ImportViewModel other) {
        choose(other.paths.get());
        type.set(other.type.get());
        reading.fillFrom(other.reading);
        columns.setAll(other.columns.stream()
                .map(column -> new ColumnChoice(
                        column.found(),
                        watched(column.name().get()),
                        watched(column.type().get())))
                .toList());
        partition.set(other.partition.get());
        table.set(other.table.get());
        look();
    }

    void forgetBoundaries() {
        reading.of(ReadOption.HEADER_LINE).set("");
        reading.of(ReadOption.LAST_LINE).set("");
    }

    /** @param extend whether the header grows to reach this line, rather than moves to it */
    void moveHeader(long line, boolean extend) {
        LongSummaryStatistics header = lines.stream()
                .filter(each -> extend && each.role() == FileOutline.Role.HEADER)
                .mapToLong(FileOutline.Entry::number)
                .summaryStatistics();
        header.accept(line);
        reading.of(ReadOption.HEADER_LINE)
                .set(header.getMin() + (header.getMax() > header.getMin() ? "-" + header.getMax() : ""));
    }

    void makeText(String column) {
        columns.stream()
                .filter(each -> each.found().name().equals(column))
                .forEach(each -> each.type().set("string"));
    }

    /** What the user chose for a column stays for as long as the files have it. */
    private void adopt(ImportPreview seen) {
        if (type.get() != seen.type()) {
            ReadOptions before = reading.options(type.get()::takes);
            type.set(seen.type());
            if (!before.equals(reading.options(type.get()::takes))) {
                look();
            }
        }
        List<FileOutline.Entry> read = seen.outline().lines();
        if (read.size() == lines.size()) {
            // One by one, so that the list keeps its place.
            IntStream.range(0, read.size())
                    .filter(i -> !read.get(i).equals(lines.get(i)))
                    .forEach(i -> lines.set(i, read.get(i)));
        } else {
            lines.setAll(read);
        }
        if (!sheets.subList(1, sheets.size()).equals(seen.outline().sheets())) {
            sheets.remove(1, sheets.size());
            sheets.addAll(seen.outline().sheets());
        }
        reading.choices.setAll(seen.choices());
        hasRows.set(!seen.inferred().isEmpty() || lines.isEmpty());
        if (!seen.inferred().isEmpty()
                && !columns.stream().map(ColumnChoice::found).toList().equals(seen.inferred())) {
            Map<String, ColumnChoice> earlier = columns.stream()
                    .collect(Collectors.toMap(each -> each.found().name(), Function.identity()));
            columns.setAll(seen.inferred().stream()
                    .map(column -> lineFor(column, earlier.get(column.name())))
                    .toList());
            if (!seen.problem().isEmpty() && !earlier.isEmpty()) {
                look();
            }
        }
        problem.set(seen.problem());
    }

    private ColumnChoice lineFor(Column column, @Nullable ColumnChoice earlier) {
        return earlier == null
                ? new ColumnChoice(column, watched(column.name()), watched(""))
                : new ColumnChoice(column, earlier.name(), earlier.type());
    }

    private StringProperty watched(String initial) {
        StringProperty property = new SimpleStringProperty(initial);
        property.subscribe((before, now) -> look());
        return property;
    }

    private ImportRequest request() {
        ReadOptions options = reading.options(type.get()::takes);
        Map<String, ImportRequest.Choice> choices = new HashMap<>();
        for (ColumnChoice column : columns) {
            String found = column.found().name();
            String name = column.name().get().equals(found) ? "" : column.name().get();
            choices.put(found, new ImportRequest.Choice(name, column.type().get()));
        }
        choices.values().removeIf(ImportRequest.Choice.NONE::equals);
        Optional<String> partitionBy = columns.stream()
                .filter(column -> column.found().name().equals(partition.get()))
                .map(column -> choices.getOrDefault(partition.get(), ImportRequest.Choice.NONE)
                        .name())
                .map(renamed -> renamed.isEmpty() ? partition.get() : renamed)
                .findFirst();
        return new ImportRequest(paths.get(), options, choices, partitionBy);
    }

    void look() {
        if (!paths.get().isEmpty()) {
            checked(() -> {
                ImportRequest request = request();
                preview.start(
                        "Reading the first rows", progress -> importer.get().preview(request, progress));
            });
        }
    }

    void start() {
        checked(() -> {
            ImportRequest request = request();
            TableName target = TableName.parse(table.get().isBlank() ? suggestedTable.get() : table.get());
            job.start("Import into " + target, progress -> importer.get().run(request, target, consent, progress));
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
