package forager.ui.downsample;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.checkList;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;

import atlantafx.base.theme.Styles;
import forager.feature.learn.Learner;
import forager.feature.learn.TrainRequest;
import forager.feature.pack.Pack;
import forager.feature.sample.SampleReport;
import forager.present.chart.Charts;
import forager.present.chart.Labels;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncPane;
import forager.ui.common.ChartPane;
import forager.ui.common.Form;
import forager.ui.common.Navigator;
import forager.ui.common.ParameterFields;
import forager.ui.common.Placeholders;
import forager.ui.export.ExportDialog;
import forager.ui.export.ExportViewModel;
import forager.ui.export.Exportable;
import forager.ui.grid.ResultGrid;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class DownsampleView extends StackPane {
    private final DownsampleViewModel model;
    private final Navigator navigator;

    public DownsampleView(DownsampleViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        Form form = new Form();
        if (model.source.isEmpty()) {
            form.add("Pack", choice("sample-pack", model.packs, model.pack, Pack::title));
            BorderPane parameters = new BorderPane();
            parameters
                    .centerProperty()
                    .bind(model.values.map(values -> ParameterFields.bar(values, model.site, model::start)));
            form.add("From", growing(parameters));
        }
        TextField fraction = field("sample-fraction", model.fraction, "1% or 0.01");
        TextField seed = field("sample-seed", model.seed, "");
        Stream.of(fraction, seed).forEach(small -> small.setMaxWidth(110));
        if (model.source.isEmpty()) {
            form.add("Fraction", fraction, label("Seed", Styles.TEXT_MUTED), seed);
        } else {
            addTableFields(form, fraction, seed);
        }
        TextField table = field("sample-table", model.table, "");
        table.promptTextProperty().bind(model.defaultTable);
        form.add("Into the table", table);
        form.message(model.problem, Styles.DANGER, "problem");
        Button start = named("start-downsample", button("Downsample", Feather.FILTER, model::start, Styles.ACCENT));
        start.disableProperty().bind(model.sample.running());
        form.add("", start);
        getChildren()
                .add(form.page(
                        "Downsample " + model.source.map(name -> name + " ").orElse("") + "on " + model.site.title(),
                        "The same seed draws the same rows, here and on any other warehouse. An earlier sample stays until the new one is complete.",
                        new AsyncPane<>(model.sample, Region::new, this::outcome, model::start)));
    }

    private void addTableFields(Form form, TextField fraction, TextField seed) {
        TextField size = field("sample-size", model.size, "rows");
        size.setMaxWidth(110);
        form.add(
                "Take",
                segments(List.of(false, true), model.bySize, bySize -> bySize ? "A number of rows" : "A fraction"),
                shownIf(model.bySize.not(), fraction),
                shownIf(model.bySize, size),
                label("Seed", Styles.TEXT_MUTED),
                seed);
        form.add(
                "Keys",
                checkList("sample-keys", model.columns, model.keys),
                paragraph(
                        "Rows with the same keys are drawn together. With none, each row is drawn by itself.",
                        Styles.TEXT_MUTED,
                        Styles.TEXT_SMALL));
        ObservableList<String> classes = FXCollections.observableArrayList("");
        model.columns.subscribe(() -> classes.addAll(model.columns));
        ComboBox<String> column =
                choice("sample-classes", classes, model.classes, name -> name.isEmpty() ? "None" : name);
        column.setPrefWidth(260);
        form.add(
                "Classes",
                column,
                shownIf(
                        model.classes.isNotEmpty(),
                        checkBox(
                                "sample-stratified", "Stratify: each class gets its share exactly", model.stratified)));
    }

    private Node outcome(SampleReport report) {
        AppContext app = model.site.app();
        ExportViewModel export = new ExportViewModel(app, navigator::localTablesChanged);
        VBox box = Placeholders.done(
                report.summary(),
                named(
                        "open-sample",
                        button(
                                "Open the table",
                                Feather.COLUMNS,
                                () -> navigator.table(report.table(), Optional.empty()))),
                ExportDialog.opener(export, () -> Exportable.table(model.site, report.table())),
                shownIf(
                        export.kept().isNotEqualTo(Optional.empty()),
                        named(
                                "open-on-local",
                                button(
                                        "Open on Local",
                                        Feather.HARD_DRIVE,
                                        () -> export.kept().get().ifPresent(navigator::localTable)))));
        box.getChildren().add(ExportDialog.outcome(export));
        Optional.ofNullable(model.pack.get())
                .filter(pack -> !pack.tasks().isEmpty())
                .ifPresent(pack -> box.getChildren()
                        .add(labelled(
                                "Train a model",
                                row(pack.tasks().stream()
                                        .map(task -> named(
                                                "sample-task-" + task.name(),
                                                button(
                                                        task.title(),
                                                        Feather.ZAP,
                                                        () -> navigator.train(
                                                                TrainRequest.of(task, report.table(), Learner.TREES)))))
                                        .toArray(Node[]::new)))));
        report.shares().ifPresent(shares -> {
            ChartPane chart = named(
                    "sample-shares",
                    new ChartPane(app.palette(), Charts.prepare(SampleReport.SHARES_CHART, shares, Labels.NONE)::draw));
            chart.setPrefHeight(220);
            box.getChildren().add(chart);
        });
        box.getChildren()
                .add(named("sample-report", new ResultGrid(app, report.shares().orElse(report.asResult()))));
        return box;
    }
}
