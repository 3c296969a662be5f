package forager.ui.dashboard;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import forager.engine.Partition;
import forager.feature.cube.Measure;
import forager.feature.dashboard.Dashboard;
import forager.present.chart.Labels;
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import forager.ui.common.Navigator;
import forager.ui.common.PartitionChoice;
import forager.ui.common.ViewContext;
import forager.ui.export.ExportDialog;
import forager.ui.export.ExportViewModel;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The bar above a dashboard. */
final class DashboardTools extends VBox {
    private static final int NARROW = 760;
    private final DashboardViewModel model;
    private final SelectionViewModel selection;
    private final ViewContext context;
    private final MenuButton measure = named("measure", spoken("Measure", new MenuButton("Measure")));

    DashboardTools(
            DashboardViewModel model, SelectionViewModel selection, ViewContext context, ExportViewModel export) {
        this.model = model;
        this.selection = selection;
        this.context = context;
        getStyleClass().add("dashboard-tools");
        DialogService dialogs = context.dialogs();
        measure.setMnemonicParsing(false);
        measure.setMaxWidth(240);
        measure.setTooltip(new Tooltip("What the tiles measure"));
        follow(measure, model.counts.dashboard, shown -> shown.ifPresent(this::listMeasures));
        TextField filter = spoken("Filter", field("dashboard-filter", model.typedFilter, "Filter, such as price > 10"));
        filter.setOnAction(event -> model.applyTypedFilter());
        filter.setPrefWidth(120);
        StackPane partitions = new StackPane();
        follow(
                partitions,
                model.counts.survey,
                survey -> survey.ifPresent(found -> partitions
                        .getChildren()
                        .setAll(PartitionChoice.of(
                                found.partitions(),
                                new SimpleObjectProperty<>(found.chosen()),
                                chosen -> model.change(shown -> shown.of(shown.subject()
                                        .in(chosen.stream()
                                                .map(Partition::toString)
                                                .toList()))),
                                dialogs))));
        ObservableValue<Boolean> uncounted = model.counts.analysis.map(Optional::isEmpty);

        MenuButton more = named(
                "dashboard-menu",
                styled(
                        spoken("More", new MenuButton("", new FontIcon(Feather.MORE_HORIZONTAL))),
                        Styles.FLAT,
                        Tweaks.NO_ARROW));
        List<MenuItem> needCounts = List.of(
                menuItem("Sample the selected rows…", () -> askForSample(/* training= */ false)),
                menuItem("Train on the selected rows…", () -> askForSample(/* training= */ true)),
                menuItem("Export as one HTML page…", () -> model.saveReport("html")),
                menuItem("Export as a picture…", () -> model.saveReport("png")));
        needCounts.forEach(item -> item.disableProperty().bind(uncounted));
        more.getItems()
                .addAll(
                        menuItem(
                                "Open the selection in the editor",
                                () -> selection.withSql(context.navigator()::query)),
                        menuItem(
                                "Export the selected rows…",
                                () -> ExportDialog.show(export, context, selection.exportable())),
                        needCounts.get(0),
                        needCounts.get(1),
                        new SeparatorMenuItem(),
                        needCounts.get(2),
                        needCounts.get(3),
                        menuItem("Save a copy for a colleague…", model::saveForAColleague),
                        new SeparatorMenuItem(),
                        menuItem("Check whether the rows have changed", model.counts::checkAgain),
                        menuItem("Read everything again", () -> model.counts.run(/* fresh= */ true)),
                        menuItem("Propose the tiles anew", model::startAgain),
                        menuItem("Delete the kept counts…", model::forgetCounts));
        more.setMinWidth(USE_PREF_SIZE);

        HBox line = styled(
                row(
                        segments(
                                List.of(DashboardViewModel.Page.values()),
                                model.page,
                                page -> Labels.title(page.name().toLowerCase(Locale.ROOT))),
                        shownIf(model.page.isEqualTo(DashboardViewModel.Page.CHARTS), measure),
                        spacer(),
                        partitions,
                        disabledIf(
                                uncounted,
                                button("compare", "Compare", () -> CompareDialog.open(model, dialogs), Styles.FLAT)),
                        iconButton("add-tile", Feather.PLUS, "Add a tile", () -> TileDialog.add(model, dialogs)),
                        disabledIf(
                                Bindings.isEmpty(model.earlier),
                                iconButton("undo", Feather.CORNER_UP_LEFT, "Undo", model::undo)),
                        disabledIf(
                                Bindings.isEmpty(model.undone),
                                iconButton("redo", Feather.CORNER_UP_RIGHT, "Redo", model::redo)),
                        iconButton(
                                "save-dashboard",
                                Feather.SAVE,
                                "Save the dashboard, with a title and notes",
                                this::askToSave),
                        more),
                "dashboard-tools");
        Node gap = line.getChildren().get(2);
        HBox secondLine = row();
        getChildren().add(line);
        line.setMinWidth(0);
        // In a narrow tab the measure, the filter and the partitions get a line of their own.
        widthProperty()
                .map(width -> width.doubleValue() > 0 && width.doubleValue() < NARROW)
                .subscribe(narrow -> {
                    List<Node> moved = List.of(measure, growing(filter), partitions);
                    line.getChildren().removeAll(measure, filter, partitions, gap);
                    secondLine.getChildren().setAll(narrow ? moved : List.of());
                    line.getChildren().addAll(1, narrow ? List.of(gap) : moved);
                    getChildren().setAll(narrow ? List.of(line, secondLine) : List.of(line));
                });
        disableProperty().bind(model.counts.dashboard.map(Optional::isEmpty));
    }

    private void listMeasures(Dashboard shown) {
        measure.setText("Measure: " + shown.measure().title());
        List<Measure> likely = model.likelyMeasures();
        if (!likely.equals(measure.getUserData())) {
            measure.setUserData(likely);
            measure.getItems()
                    .setAll(likely.stream()
                            .map(each -> menuItem(each.title(), () -> model.useMeasure(each)))
                            .toList());
            measure.getItems()
                    .add(menuItem(
                            "Another…",
                            () -> MeasureFields.ask(context.dialogs(), model.dashboard(), model::useMeasure)));
        }
    }

    void askToSave() {
        StringProperty title = new SimpleStringProperty(model.dashboard().heading());
        StringProperty notes = new SimpleStringProperty(model.dashboard().notes());
        TextArea area = bound(new TextArea(), "dashboard-notes", notes, "What a reader should know");
        area.setPrefRowCount(4);
        area.setWrapText(true);
        Form form = new Form();
        form.add("Title", field("dashboard-title", title, ""));
        form.add("Notes", area);
        form.hint("It keeps the tiles and the filters of "
                + model.dashboard().subject().name() + ", and no figures. Under another title it is saved as a copy.");
        disabledIf(
                title.map(String::isBlank),
                form.ask(
                        context.dialogs(),
                        "Save the dashboard",
                        "Save",
                        () -> model.save(title.get(), notes.get(), context.navigator()::savedChanged)));
    }

    private void askForSample(boolean training) {
        StringProperty rows = new SimpleStringProperty(training ? "300,000" : "100,000");
        StringProperty table =
                new SimpleStringProperty(selection.suggestedTable().toString());
        Form form = new Form();
        form.add("About this many", field("selection-rows", rows, ""));
        form.add("Table on Local", field("selection-table", table, "DATABASE.TABLE"));
        form.hint(
                "One scan draws them at random from the selected rows. If there are no more than that, all are taken.");
        Navigator open = context.navigator();
        form.askUntilAccepted(
                context.dialogs(),
                training ? "Train on the selected rows" : "Sample the selected rows",
                training ? "Sample, then train" : "Sample",
                () -> selection.sample(rows.get(), table.get(), training ? open::trainOnLocal : open::localTable));
    }
}
