package forager.ui.learn;

import static java.util.stream.Collectors.joining;

import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.data.RowSource;
import forager.core.job.Progress;
import forager.core.sql.TableName;
import forager.feature.learn.ModelCard;
import forager.feature.learn.ModelExport;
import forager.feature.learn.ModelFile;
import forager.feature.learn.Scoring;
import forager.feature.learn.SqlExport;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import forager.present.export.FileKind;
import forager.present.export.OutputFile;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncState;
import forager.ui.common.ConnectionContext;
import forager.ui.common.Navigator;
import forager.ui.common.ReadingViewModel;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** What can be done with a trained model. */
public final class UseViewModel {
    final ConnectionContext site;
    final ModelFile file;
    final ModelCard card;
    final ExportViewModel export;
    /** A table's name, or a path. */
    final StringProperty source;

    final StringProperty saved = new SimpleStringProperty("");
    final AsyncState<Result> preview;
    final ReadingViewModel reading = new ReadingViewModel();

    private static final int PREVIEWED_ROWS = 200;
    private final AppContext app;

    public UseViewModel(ConnectionContext site, ModelFile file, Navigator navigator) {
        this.site = site;
        this.app = site.app();
        this.file = file;
        this.card = file.card();
        this.source = new SimpleStringProperty(card.request().table());
        this.export = new ExportViewModel(app, navigator::localTablesChanged);
        this.preview = AsyncState.major(app.jobs());
        reading.follow(preview);
        // The answers were for one file.
        source.subscribe(() -> Stream.of(ReadOption.values())
                .forEach(option -> reading.of(option).set("")));
    }

    /** Whether its table is on this connection, so that it can be trained again here. */
    boolean isFromHere() {
        return card.connection().equals(site.warehouse().name());
    }

    private RowSource scored(String typed, ReadOptions options, Progress progress) {
        return new Scoring(file, progress)
                .of(typed.strip(), site.warehouse(), app.workbench().home(), options);
    }

    void showFirstRows() {
        String typed = source.get();
        ReadOptions options = reading.options(option -> true);
        preview.start("Score the first rows", progress -> {
            Result.Collector rows = new Result.Collector(PREVIEWED_ROWS);
            scored(typed, options, progress).sendTo(rows);
            return predictionsFirst(rows.result());
        });
    }

    /** Where they can be seen without scrolling. */
    private Result predictionsFirst(Result scored) {
        int added = Scoring.addedColumns(card).size();
        return new Result(
                rotated(scored.columns(), added),
                scored.rows().stream()
                        .map(row -> new Row(rotated(row.values(), added)))
                        .toList(),
                scored.cutOff());
    }

    private static <T extends @Nullable Object> List<T> rotated(List<T> list, int places) {
        List<T> copy = new ArrayList<>(list);
        Collections.rotate(copy, places);
        return copy;
    }

    Exportable everyRow() {
        String typed = source.get();
        ReadOptions options = reading.options(option -> true);
        return Exportable.rows(
                site,
                new TableName("kept", "predictions"),
                Optional.empty(),
                progress -> scored(typed, options, progress));
    }

    /** The table that is typed, or else the model's own. */
    private TableName table() {
        return TableName.parse(
                Scoring.isTable(source.get().strip())
                        ? source.get()
                        : card.request().table());
    }

    void openAsQuery(Consumer<String> editor) {
        app.runMinor(
                "Writing the query",
                progress -> new SqlExport(
                                file,
                                site.warehouse().dialect(),
                                app.workbench().packs().commonFragments())
                        .query(table()),
                editor);
    }

    void saveCopy() {
        app.dialogs()
                .fileToSave(card.request().target(), "model")
                .ifPresent(target -> app.run(
                        "Save " + target.getFileName(),
                        progress -> {
                            OutputFile.check(
                                    target,
                                    FileKind.MODEL,
                                    List.of(),
                                    app.dialogs().consent());
                            file.copyTo(target);
                            return "Saved " + target;
                        },
                        saved::set));
    }

    void exportModel() {
        app.dialogs()
                .fileToSave(
                        card.request().target(),
                        ModelExport.extensions(card.request().learner()).toArray(String[]::new))
                .ifPresent(target -> app.run(
                        "Export " + target.getFileName(),
                        progress -> ModelExport.save(
                                file,
                                target,
                                table(),
                                app.workbench().packs().commonFragments(),
                                app.dialogs().consent()),
                        files -> saved.set(
                                "Saved " + files.stream().map(Path::toString).collect(joining(" and ")))));
    }
}
