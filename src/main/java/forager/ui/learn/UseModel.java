package forager.ui.learn;

import static java.util.stream.Collectors.joining;

import forager.export.FileKind;
import forager.export.OutputFile;
import forager.files.ReadOption;
import forager.files.ReadOptions;
import forager.job.Progress;
import forager.learn.ModelCard;
import forager.learn.ModelExport;
import forager.learn.ModelFile;
import forager.learn.Scoring;
import forager.learn.SqlExport;
import forager.script.TableName;
import forager.ui.common.Desk;
import forager.ui.common.ReadingModel;
import forager.ui.common.Request;
import forager.ui.common.Screens;
import forager.ui.common.Site;
import forager.ui.export.ExportModel;
import forager.ui.export.Exportable;
import forager.warehouse.Result;
import forager.warehouse.Row;
import forager.warehouse.RowSource;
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
public final class UseModel {
    final Site site;
    final ModelFile file;
    final ModelCard card;
    final ExportModel export;
    /** A table's name, or a path. */
    final StringProperty source;

    final StringProperty saved = new SimpleStringProperty("");
    final Request<Result> preview;
    final ReadingModel reading = new ReadingModel();

    private static final int PREVIEWED_ROWS = 200;
    private final Desk desk;

    public UseModel(Site site, ModelFile file, Screens screens) {
        this.site = site;
        this.desk = site.desk();
        this.file = file;
        this.card = file.card();
        this.source = new SimpleStringProperty(card.request().table());
        this.export = new ExportModel(desk, screens::localTablesChanged);
        this.preview = Request.major(desk.jobs());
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
                .of(typed.strip(), site.warehouse(), desk.workbench().home(), options);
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
        desk.runMinor(
                "Writing the query",
                progress -> new SqlExport(
                                file,
                                site.warehouse().dialect(),
                                desk.workbench().packs().commonFragments())
                        .query(table()),
                editor);
    }

    void saveCopy() {
        desk.questions()
                .fileToSave(card.request().target(), "model")
                .ifPresent(target -> desk.run(
                        "Save " + target.getFileName(),
                        progress -> {
                            OutputFile.check(
                                    target,
                                    FileKind.MODEL,
                                    List.of(),
                                    desk.questions().consent());
                            file.copyTo(target);
                            return "Saved " + target;
                        },
                        saved::set));
    }

    void exportModel() {
        desk.questions()
                .fileToSave(
                        card.request().target(),
                        ModelExport.extensions(card.request().learner()).toArray(String[]::new))
                .ifPresent(target -> desk.run(
                        "Export " + target.getFileName(),
                        progress -> ModelExport.save(
                                file,
                                target,
                                table(),
                                desk.workbench().packs().commonFragments(),
                                desk.questions().consent()),
                        files -> saved.set(
                                "Saved " + files.stream().map(Path::toString).collect(joining(" and ")))));
    }
}
