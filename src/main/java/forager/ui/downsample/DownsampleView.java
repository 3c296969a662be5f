package forager.ui.downsample;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.checkList;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.choiceOrNone;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.hint;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.runButton;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;

import forager.core.sql.TableName;
import forager.feature.learn.Learner;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.Pack;
import forager.feature.sample.SampleReport;
import forager.present.chart.Charts;
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.ChartPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.Form;
import forager.ui.common.ParameterFields;
import forager.ui.common.Placeholders;
import forager.ui.common.TableNameField;
import forager.ui.common.TaskView;
import forager.ui.common.ViewContext;
import forager.ui.export.ExportDialog;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import forager.ui.grid.ResultGrid;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javafx.beans.binding.BooleanBinding;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import org.kordamp.ikonli.feather.Feather;

public final class DownsampleView extends StackPane implements TaskView {
    public final DownsampleViewModel model;
    private final ViewContext context;

    private final Supplier<ExportViewModel> exports;

    /** @param tables the names that match what is typed */
    public DownsampleView(
            DownsampleViewModel model,
            ViewContext context,
            Function<String, List<String>> tables,
            Supplier<ExportViewModel> exports) {
        this.exports = exports;
        this.model = model;
        this.context = context;
        Form form = new Form();
        form.add("Sample", segments(model.ofPack, "A table", "A pack's tables"));
        form.addIf(model.ofPack.not(), "Table", TableNameField.of("sample-source", model.source, tables));
        form.addIf(model.ofPack, "Pack", choice("sample-pack", model.packs, model.pack, Pack::title));
        BorderPane parameters = new BorderPane();
        model.values.subscribe(
                values -> parameters.setCenter(ParameterFields.bar(values, context.connection(), () -> {})));
        form.addIf(model.ofPack, "From", growing(parameters));
        addDesign(form);
        TextField table = field("sample-table", model.table, "");
        table.promptTextProperty().bind(model.defaultTable);
        if (model.isOnCluster()) {
            form.add("Keep it", named("sample-place", segments(model.onLocal, "On the cluster", "On Local only")));
        }
        form.add("Into the table", table);
        form.problem(model.problem);
        Button start = runButton("start-downsample", "Downsample", Feather.FILTER, model::start, model.sample);
        Button instead =
                button("sample-to-local", "Keep the sample on Local instead", Feather.HARD_DRIVE, model::startOnLocal);
        form.add(
                "",
                Form.submitOnEnter(form, start),
                shownIf(model.sample.state().map(state -> model.mayNotWrite()), instead));
        String title = "Downsample on " + context.connection().title();
        String explanation =
                "The same seed draws the same rows, here and on any other warehouse. An earlier sample stays until the new one is complete.";
        getChildren().add(form.page(title, explanation, new AsyncPane<>(model.sample, this::outcome, model::start)));
    }

    @Override
    public List<Task<?>> tasks() {
        return List.of(new Task<>(model.sample, drawn -> {
            TableName table = drawn.report().table();
            NextStep open = drawn.onLocal()
                    ? new NextStep(
                            "open-on-local",
                            "Open on Local",
                            () -> context.navigator().localTable(table))
                    : new NextStep(
                            "open-sample",
                            "Open the table",
                            () -> context.navigator().table(table));
            return new Ending(
                    (drawn.onLocal() ? "On Local, " : "") + drawn.report().summary(), 0, Optional.of(open));
        }));
    }

    @Override
    public void fillFrom(TaskView other) {
        model.fillFrom(((DownsampleView) other).model);
    }

    private void addDesign(Form form) {
        TextField fraction = field("sample-fraction", model.fraction, "1% or 0.01");
        TextField seed = field("sample-seed", model.seed, "");
        TextField size = field("sample-size", model.size, "rows");
        Stream.of(fraction, seed, size).forEach(small -> small.setMaxWidth(110));
        BooleanBinding ofTable = model.ofPack.not();
        BooleanBinding bySize = ofTable.and(model.bySize);
        form.add(
                "Take",
                shownIf(ofTable, segments(model.bySize, "A fraction", "A number of rows")),
                shownIf(bySize.not(), fraction),
                shownIf(bySize, size),
                muted("Seed"),
                seed);
        Node keys = hint("Rows with the same keys are drawn together. With none, each row is drawn by itself.");
        form.addIf(ofTable, "Keys", checkList("sample-keys", model.columns, model.keys), keys);
        ObservableList<String> classes = FXCollections.observableArrayList("");
        Runnable listClasses = () -> {
            classes.remove(1, classes.size());
            classes.addAll(model.columns);
        };
        model.columns.subscribe(listClasses);
        listClasses.run();
        ComboBox<String> column = choiceOrNone("sample-classes", classes, model.classes, "None");
        column.setPrefWidth(260);
        Node stratify = checkBox("sample-stratified", "Stratify: each class gets its share exactly", model.stratified);
        form.addIf(ofTable, "Classes", column, shownIf(model.classes.isNotEmpty(), stratify));
    }

    private Node outcome(DownsampleViewModel.Drawn drawn) {
        SampleReport report = drawn.report();
        ColumnPane box = drawn.onLocal() ? onLocal(report) : inWarehouse(report);
        report.shares().ifPresent(shares -> {
            ChartPane chart = context.chart(Charts.prepare(SampleReport.SHARES_CHART, shares, Labels.NONE));
            chart.setPrefHeight(220);
            box.add(named("sample-shares", chart));
        });
        box.add(named("sample-report", new ResultGrid(context, report.shares().orElse(report.asResult()))));
        return box;
    }

    private ColumnPane onLocal(SampleReport report) {
        ColumnPane box = Placeholders.done(
                "On Local, " + report.summary(),
                button(
                        "open-on-local",
                        "Open on Local",
                        Feather.HARD_DRIVE,
                        () -> context.navigator().localTable(report.table())));
        box.add(hint("From there you can export it to a file."));
        addTasks(box, report.table(), context.navigator()::trainOnLocal);
        return box;
    }

    private ColumnPane inWarehouse(SampleReport report) {
        ExportViewModel export = exports.get();
        TableName table = report.table();
        Runnable openOnLocal = () -> export.kept.get().ifPresent(context.navigator()::localTable);
        Button local = button("open-on-local", "Open on Local", Feather.HARD_DRIVE, openOnLocal);
        ColumnPane box = Placeholders.done(
                report.summary(),
                button(
                        "open-sample",
                        "Open the table",
                        Feather.COLUMNS,
                        () -> context.navigator().table(table)),
                ExportDialog.opener(export, context, () -> new Exportable.WholeTable(table)),
                shownIf(export.kept.map(Optional::isPresent), local));
        box.add(ExportDialog.outcome(export));
        addTasks(box, table, context.navigator()::train);
        return box;
    }

    private void addTasks(ColumnPane box, TableName table, Consumer<TrainRequest> trainer) {
        Pack pack = model.pack.get();
        if (model.ofPack.get() && !pack.tasks().isEmpty()) {
            HBox tasks = row();
            pack.tasks().forEach(task -> {
                Runnable train = () -> trainer.accept(TrainRequest.of(task, table, Learner.TREES));
                tasks.getChildren().add(button("sample-task-" + task.name(), task.title(), Feather.ZAP, train));
            });
            box.add(labelled("Train a model", tasks));
        }
    }
}
