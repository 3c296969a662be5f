package forager.ui.learn;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.scrolling;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;

import atlantafx.base.theme.Styles;
import forager.feature.learn.Learner;
import forager.feature.learn.ModelCard;
import forager.present.chart.Labels;
import forager.ui.common.AppContext;
import forager.ui.common.AsyncPane;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.common.ReadingFields;
import forager.ui.export.ExportDialog;
import forager.ui.grid.ResultGrid;
import java.nio.file.Path;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One model: its report, and putting it to use. */
public final class ModelView extends VBox {
    private enum Section {
        REPORT,
        PREDICT
    }

    private final UseViewModel model;

    public ModelView(UseViewModel model, Navigator navigator) {
        this.model = model;
        ModelCard card = model.card;
        boolean linear = card.request().learner() == Learner.LINEAR;
        ObjectProperty<Section> section = new SimpleObjectProperty<>(Section.REPORT);
        HBox heading = row(
                label(Labels.title(card.title()), Styles.TITLE_4),
                segments(List.of(Section.values()), section, each -> each == Section.REPORT ? "Report" : "Predict"),
                spacer());
        if (linear) {
            heading.getChildren()
                    .add(named(
                            "model-query",
                            button(
                                    "Open as a query",
                                    Feather.TERMINAL,
                                    () -> model.openAsQuery(navigator::query),
                                    Styles.FLAT)));
        }
        heading.getChildren()
                .addAll(
                        named(
                                "export-model",
                                button(
                                        linear ? "As ONNX or HiveQL…" : "As XGBoost's file…",
                                        Feather.SHARE,
                                        model::exportModel,
                                        Styles.FLAT)),
                        named("save-model", button("Save…", Feather.SAVE, model::saveCopy, Styles.FLAT)));
        getChildren()
                .addAll(
                        heading,
                        message(model.saved, Styles.SUCCESS, Styles.TEXT_SMALL),
                        growing(new StackPane(
                                shownIf(section.isEqualTo(Section.REPORT), scrolling(new ReportView(model, navigator))),
                                shownIf(section.isEqualTo(Section.PREDICT), predict()))));
        getStyleClass().add("page");
    }

    private Node predict() {
        AppContext app = model.site.app();
        TextField source = field("predict-source", model.source, "DATABASE.TABLE, or a file");
        source.setOnAction(event -> model.showFirstRows());
        Button everyRow = ExportDialog.opener(model.export, model::everyRow);
        everyRow.setText("Score every row…");
        return new VBox(
                8,
                row(
                        growing(source),
                        named(
                                "predict-file",
                                button(
                                        "A file…",
                                        Feather.FILE,
                                        () -> app.dialogs().files("The file to score").stream()
                                                .findFirst()
                                                .map(Path::toString)
                                                .ifPresent(model.source::set))),
                        named("predict-first", button("Show the first rows", model::showFirstRows, Styles.ACCENT)),
                        everyRow),
                ExportDialog.outcome(model.export),
                new ReadingFields("predict", model.reading, FXCollections.emptyObservableList())
                        .choices(model::showFirstRows),
                growing(new AsyncPane<>(
                        model.preview,
                        () -> Placeholders.empty(
                                Feather.TARGET,
                                "Score a table or a file",
                                "It needs the columns " + String.join(", ", model.card.features()) + "."),
                        rows -> named("predictions", new ResultGrid(app, rows)),
                        model::showFirstRows)));
    }
}
