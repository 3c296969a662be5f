package forager.ui.downsample;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.shownIf;

import atlantafx.base.theme.Styles;
import forager.pack.Pack;
import forager.sample.SampleReport;
import forager.ui.common.Form;
import forager.ui.common.ParameterFields;
import forager.ui.common.Placeholders;
import forager.ui.common.RequestPane;
import forager.ui.common.ResultGrid;
import forager.ui.common.Screens;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class DownsampleView extends StackPane {
    private final DownsampleModel model;
    private final Screens screens;

    public DownsampleView(DownsampleModel model, Screens screens) {
        this.model = model;
        this.screens = screens;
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
        form.add("Fraction", fraction, label("Seed", Styles.TEXT_MUTED), seed);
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
                        new RequestPane<>(model.sample, Region::new, this::outcome, model::start)));
    }

    private Node outcome(SampleReport report) {
        List<Node> actions = new ArrayList<>(List.of(
                named(
                        "open-sample",
                        button(
                                "Open the table",
                                Feather.COLUMNS,
                                () -> screens.table(report.table(), Optional.empty()))),
                named("save-csv", button("Save as CSV…", () -> model.save(report, "csv"))),
                named("save-parquet", button("Save as Parquet…", () -> model.save(report, "parquet")))));
        if (!model.site.isLocal()) {
            actions.add(shownIf(
                    model.copied.not(),
                    named(
                            "copy-to-local",
                            button(
                                    "Copy to Local",
                                    Feather.HARD_DRIVE,
                                    () -> model.copyToLocal(report, screens::localTablesChanged)))));
            actions.add(shownIf(
                    model.copied,
                    named(
                            "open-on-local",
                            button("Open on Local", Feather.HARD_DRIVE, () -> screens.localTable(report.table())))));
        }
        VBox box = Placeholders.done(report.summary(), actions.toArray(Node[]::new));
        box.getChildren()
                .addAll(
                        message(model.afterwards, Styles.SUCCESS),
                        named("sample-report", new ResultGrid(report.asResult())));
        return box;
    }
}
