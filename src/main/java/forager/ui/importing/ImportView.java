package forager.ui.importing;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;

import atlantafx.base.theme.Styles;
import forager.core.job.Quantities;
import forager.feature.importing.ImportPreview;
import forager.feature.importing.ImportReport;
import forager.feature.importing.ImportRequest;
import forager.files.ReadOption;
import forager.ui.common.AsyncPane;
import forager.ui.common.AsyncState;
import forager.ui.common.DialogService;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.common.ReadingFields;
import forager.ui.grid.ResultGrid;
import java.io.File;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanBinding;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.TransferMode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;

public final class ImportView extends VBox {
    private static final Set<ReadOption> USUAL_OPTIONS = EnumSet.complementOf(
            EnumSet.of(ReadOption.YEARS_FROM, ReadOption.IGNORE_OFFSETS, ReadOption.NO_FILL, ReadOption.TRIM));

    private final ImportViewModel model;
    private final Navigator navigator;
    private final ReadingFields fields;

    public ImportView(ImportViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        this.fields = new ReadingFields("import", model.reading, model.sheets);
        DialogService dialogs = model.site.app().dialogs();
        Label chosen = label("", Styles.TEXT_MUTED);
        chosen.textProperty()
                .bind(model.paths.map(paths -> Quantities.some(paths.stream()
                        .map(path -> String.valueOf(path.getFileName()))
                        .toList())));
        BooleanBinding started = Bindings.createBooleanBinding(() -> !model.job.isIdle(), model.job.state());
        BooleanBinding empty = model.paths.isEqualTo(List.of());
        getChildren()
                .addAll(
                        row(
                                label("Import into " + model.site.title(), Styles.TITLE_4),
                                named(
                                        "import-files",
                                        button(
                                                "Choose files…",
                                                Feather.FILE,
                                                () -> model.choose(dialogs.files("The files to import")))),
                                named(
                                        "import-folder",
                                        button(
                                                "Choose a folder…",
                                                Feather.FOLDER,
                                                () -> model.choose(dialogs.folder("The folder to import").stream()
                                                        .toList()))),
                                chosen),
                        growing(new StackPane(
                                shownIf(
                                        empty,
                                        Placeholders.empty(
                                                Feather.FILE_PLUS,
                                                "Choose files, or drop them here",
                                                "CSV, TSV, JSON Lines, Parquet or Excel: one file, several of a kind, or a folder of parts.")),
                                shownIf(empty.not().and(started.not()), form()),
                                shownIf(started, job()))));
        getStyleClass().add("page");
        setOnDragOver(event -> {
            if (event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
            }
        });
        setOnDragDropped(event -> {
            model.choose(
                    event.getDragboard().getFiles().stream().map(File::toPath).toList());
            event.setDropCompleted(true);
        });
    }

    private Node form() {
        ListView<ImportViewModel.ColumnChoice> columns =
                named("import-columns", spoken("Columns", new ListView<>(model.columns)));
        columns.setCellFactory(list -> new ColumnLine());
        columns.setMinWidth(340);
        columns.setMaxWidth(340);
        columns.setPlaceholder(label("No columns yet", Styles.TEXT_MUTED));
        ObservableList<String> partitions = FXCollections.observableArrayList("");
        model.columns.subscribe(() -> {
            List<String> names = Stream.concat(
                            Stream.of(""),
                            model.columns.stream().map(column -> column.found().name()))
                    .toList();
            if (!names.equals(partitions)) {
                partitions.setAll(names);
                model.partition.set("");
            }
        });
        TextField table = field("import-table", model.table, "");
        table.promptTextProperty().bind(model.suggestedTable);
        table.setPrefColumnCount(20);
        Button start = named("start-import", button("Import", Feather.DOWNLOAD, model::start, Styles.ACCENT));
        Node rows = new AsyncPane<>(model.preview, Region::new, this::rows, model::look);
        VBox previews = new VBox(
                8,
                shownIf(Bindings.isNotEmpty(model.lines), growing(new OutlineView(model))),
                shownIf(model.hasRows, growing(rows)));
        previews.getChildren().forEach(each -> ((Region) each).setPrefHeight(100));
        HBox body = new HBox(12, columns, growing(previews));
        body.setMinHeight(0);
        body.setPrefHeight(0);
        return new VBox(
                10,
                fields.pane(USUAL_OPTIONS, model.type.map(type -> type::takes)),
                growing(body),
                message(model.problem, Styles.DANGER, "problem"),
                fields.choices(() -> {}),
                row(
                        labelled("Table", table),
                        labelled(
                                "Partition by",
                                choice(
                                        "import-partition",
                                        partitions,
                                        model.partition,
                                        name -> name.isEmpty() ? "Nothing" : name)),
                        spacer(),
                        start));
    }

    private Node rows(ImportPreview seen) {
        VBox box = new VBox(
                4,
                paragraph(
                        seen.files() + ". These types fit the first rows; the import looks at every row."
                                + (seen.notes().size() > 2
                                        ? " Point at a note to see all "
                                                + seen.notes().size() + "."
                                        : ""),
                        Styles.TEXT_MUTED,
                        Styles.TEXT_SMALL),
                growing(named("import-preview", new ResultGrid(model.site.app(), seen.rows()))));
        // The latest notes are on the values. Those on the lines say what the list above shows.
        List<String> notes = seen.notes();
        for (String note : notes.subList(Math.max(0, notes.size() - 2), notes.size())) {
            Label line = label(note, Styles.WARNING, Styles.TEXT_SMALL);
            line.setTooltip(new Tooltip(String.join("\n", notes.subList(0, Math.min(30, notes.size())))));
            box.getChildren().add(line);
        }
        box.getChildren()
                .add(row(seen.couldBeText().stream()
                        .limit(4)
                        .map(column -> named(
                                "as-text-" + column,
                                button("Keep " + column + " as text", () -> model.makeText(column), Styles.SMALL)))
                        .toArray(Node[]::new)));
        box.setMinHeight(0);
        return box;
    }

    private Node job() {
        Button back = named(
                "import-back",
                button(
                        "Back to the form",
                        Feather.ARROW_LEFT,
                        () -> model.job.show(new AsyncState.Idle<>()),
                        Styles.FLAT));
        return new VBox(
                8,
                shownIf(model.job.running().not(), back),
                new ReadingFields("import-job", model.reading, model.sheets).choices(model::start),
                growing(new AsyncPane<>(model.job, Region::new, this::outcome, model::start)));
    }

    private Node outcome(ImportReport report) {
        VBox box = Placeholders.done(
                report.summary(),
                named(
                        "open-imported",
                        button(
                                "Open the table",
                                Feather.COLUMNS,
                                () -> navigator.table(report.table(), Optional.empty()))));
        report.notes().stream().limit(200).forEach(note -> box.getChildren().add(paragraph(note, Styles.WARNING)));
        box.getChildren().add(new ResultGrid(model.site.app(), report.asResult()));
        return scrolling(box);
    }

    private static final class ColumnLine extends ListCell<ImportViewModel.ColumnChoice> {
        private Optional<ImportViewModel.ColumnChoice> shown = Optional.empty();

        ColumnLine() {
            setPrefWidth(0);
        }

        @Override
        protected void updateItem(ImportViewModel.@Nullable ColumnChoice column, boolean empty) {
            super.updateItem(column, empty);
            // New fields would take the focus from one that is being typed in.
            if (!shown.equals(Optional.ofNullable(column))) {
                shown = Optional.ofNullable(column);
                setGraphic(shown.map(ColumnLine::fields).orElse(null));
            }
        }

        private static Node fields(ImportViewModel.ColumnChoice column) {
            String found = column.found().name();
            ComboBox<String> type =
                    named("type-" + found, new ComboBox<>(FXCollections.observableArrayList(ImportRequest.TYPES)));
            type.setEditable(true);
            type.setValue(column.type().get());
            type.getEditor().textProperty().bindBidirectional(column.type());
            type.setPromptText(column.found().type());
            type.setMinWidth(140);
            type.setMaxWidth(140);
            type.setAccessibleText("Type of " + found);
            return row(growing(field("name-" + found, column.name(), found)), type);
        }
    }
}
