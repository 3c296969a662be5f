package forager.ui.load;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.paragraph;

import atlantafx.base.theme.Styles;
import forager.feature.load.LoadReport;
import forager.feature.pack.Pack;
import forager.files.ReadOption;
import forager.ui.common.AsyncPane;
import forager.ui.common.Form;
import forager.ui.common.Navigator;
import forager.ui.common.ParameterFields;
import forager.ui.common.Placeholders;
import forager.ui.common.ReadingFields;
import forager.ui.grid.ResultGrid;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Optional;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class LoadView extends StackPane {
    private final LoadViewModel model;
    private final Navigator navigator;

    public LoadView(LoadViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        Form form = new Form();
        form.add("Pack", choice("load-pack", model.packs, model.pack, Pack::title));
        TextField folder = field("load-folder", model.folder, "");
        folder.promptTextProperty().bind(model.pack.map(pack -> "A folder with " + pack.fileNames()));
        form.add(
                "Folder",
                folder,
                button(
                        "Choose…",
                        () -> model.site
                                .app()
                                .dialogs()
                                .folder("The folder of raw files")
                                .map(Path::toString)
                                .ifPresent(model.folder::set)));
        form.message(model.found, Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        form.add("Database", ParameterFields.database("load-database", model.database, model.site));
        ReadingFields reading = new ReadingFields("load", model.reading, FXCollections.emptyObservableList());
        form.add(
                "Reading",
                growing(reading.pane(
                        EnumSet.of(ReadOption.ENCODING, ReadOption.DATE_ORDER, ReadOption.SET_ASIDE),
                        new SimpleObjectProperty<>(option -> option != ReadOption.ALL_TEXT))));
        form.message(model.problem, Styles.DANGER, "problem");
        Button start = named("start-load", button("Load", Feather.DOWNLOAD, model::start, Styles.ACCENT));
        start.disableProperty().bind(model.load.running());
        form.add("", start, reading.choices(model::start));

        String route = model.site.isLocal()
                ? ""
                : " The folder can be on this computer, or one that the cluster sees: wasbs://, abfss://, hdfs:// or gs://.";
        getChildren()
                .add(form.page(
                        "Load data into " + model.site.title(),
                        "Every file is checked before any table changes, and loading the same files twice changes nothing."
                                + route,
                        new AsyncPane<>(model.load, Region::new, this::outcome, model::start)));
    }

    private Node outcome(LoadReport report) {
        VBox box = Placeholders.done(
                report.summary(),
                named(
                        "loaded-overview",
                        button("Open the overview", Feather.GRID, () -> navigator.overview(model.pack.get()))),
                button("Downsample", Feather.FILTER, () -> navigator.downsample(Optional.empty())));
        report.notes().forEach(note -> box.getChildren().add(paragraph(note, Styles.WARNING)));
        box.getChildren().add(new ResultGrid(model.site.app(), report.asResult()));
        return box;
    }
}
