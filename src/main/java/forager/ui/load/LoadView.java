package forager.ui.load;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.paragraph;
import static forager.ui.common.Controls.runButton;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.engine.Capability;
import forager.feature.load.LoadReport;
import forager.feature.pack.Pack;
import forager.files.ReadOption;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.Form;
import forager.ui.common.ParameterFields;
import forager.ui.common.Placeholders;
import forager.ui.common.ReadingFields;
import forager.ui.common.TaskView;
import forager.ui.common.ViewContext;
import forager.ui.grid.ResultGrid;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The part of Add data that loads a pack's files. */
public final class LoadView extends StackPane {
    private final LoadViewModel model;
    private final ViewContext context;

    public LoadView(LoadViewModel model, ViewContext context) {
        this.model = model;
        this.context = context;
        Form form = new Form();
        form.add("Pack", choice("load-pack", model.packs, model.pack, Pack::title));
        form.add(
                "Files",
                message(model.look
                        .text()
                        .flatMap(found -> model.pack.map(
                                pack -> found.isEmpty() ? "Above, choose a folder with " + pack.fileNames() : found))));
        form.add("Database", ParameterFields.database("load-database", model.database, context.connection()));
        ReadingFields reading = new ReadingFields("load", model.reading, FXCollections.emptyObservableList());
        Set<ReadOption> usual = EnumSet.of(ReadOption.ENCODING, ReadOption.DATE_ORDER, ReadOption.SET_ASIDE);
        Node options = reading.pane(usual, new SimpleObjectProperty<>(option -> option != ReadOption.ALL_TEXT));
        form.add("Reading", growing(options));
        form.problem(model.problem);
        Button start = runButton("start-load", "Load", Feather.DOWNLOAD, model::start, model.load);
        form.add("", Form.submitOnEnter(form, start), reading.choices(model::start));

        String explanation =
                "Every file is checked before any table changes, and loading the same files twice changes nothing.";
        if (context.connection().can(Capability.RAW_FILES)) {
            explanation +=
                    " The folder can be on this computer, or one that the cluster sees: wasbs://, abfss://, s3a://, gs:// or hdfs://.";
        }
        Node outcome = new AsyncPane<>(model.load, this::outcome, model::start);
        getChildren()
                .add(scrolling(
                        styled(new VBox(paragraph(explanation, Styles.TEXT_MUTED), form, outcome), "task-page")));
    }

    public TaskView.Task<LoadReport> task() {
        Runnable overview = () -> context.navigator().overview(model.pack.get());
        return new TaskView.Task<>(
                model.load,
                report -> new TaskView.Ending(
                        report.summary(),
                        report.notes().size(),
                        Optional.of(new TaskView.NextStep("loaded-overview", "Open the overview", overview))));
    }

    private Node outcome(LoadReport report) {
        Runnable overview = () -> context.navigator().overview(model.pack.get());
        ColumnPane box = Placeholders.done(
                report.summary(),
                button("loaded-overview", "Open the overview", Feather.GRID, overview),
                button("Downsample", Feather.FILTER, () -> context.navigator().downsample(model.pack.get())));
        report.notes().forEach(note -> box.add(paragraph(note, Styles.WARNING)));
        box.add(new ResultGrid(context, report.asResult()));
        return box;
    }
}
