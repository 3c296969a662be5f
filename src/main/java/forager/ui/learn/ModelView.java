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
import forager.present.chart.Labels;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.Placeholders;
import forager.ui.common.ReadingFields;
import forager.ui.common.ViewContext;
import forager.ui.export.ExportDialog;
import forager.ui.export.ExportViewModel;
import forager.ui.grid.ResultGrid;
import java.util.List;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.collections.FXCollections;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** One model: its report, and putting it to use. */
public final class ModelView extends ColumnPane {
    public ModelView(PredictViewModel model, ViewContext context, ExportViewModel export) {
        super("page");
        boolean linear = model.card.request().learner() == Learner.LINEAR;
        BooleanProperty predicting = new SimpleBooleanProperty();
        Label title = label(Labels.title(model.card.title()), Styles.TITLE_4);
        HBox heading = row(title, segments(predicting, "Report", "Predict"), spacer());
        List<Node> tools = heading.getChildren();
        if (linear) {
            Runnable open = () -> model.openAsQuery(context.navigator()::query);
            tools.add(button("model-query", "Open as a query", Feather.TERMINAL, open, Styles.FLAT));
        }
        String formats = linear ? "As ONNX or HiveQL…" : "As XGBoost's file…";
        tools.add(button("export-model", formats, Feather.SHARE, model::exportModel, Styles.FLAT));
        tools.add(button("save-model", "Save…", Feather.SAVE, model::saveCopy, Styles.FLAT));
        Node report = shownIf(predicting.not(), scrolling(new ReportView(model, context)));
        Node body = new StackPane(report, shownIf(predicting, predict(model, context, export)));
        add(heading, message(model.saved, Styles.SUCCESS, Styles.TEXT_SMALL), growing(body));
    }

    private static Node predict(PredictViewModel model, ViewContext context, ExportViewModel export) {
        TextField source = field("predict-source", model.source, "DATABASE.TABLE, or a file");
        source.setOnAction(event -> model.showFirstRows());
        Button file = button("predict-file", "A file…", Feather.FILE, model::chooseFile);
        Button first = button("predict-first", "Show the first rows", model::showFirstRows, Styles.ACCENT);
        Button everyRow = ExportDialog.opener(export, context, model::everyRow);
        everyRow.setText("Score every row…");
        Node choices = new ReadingFields("predict", model.reading, FXCollections.emptyObservableList())
                .choices(model::showFirstRows);
        String needed = "It needs the columns " + String.join(", ", model.card.features()) + ".";
        Node idle = Placeholders.empty(Feather.TARGET, "Score a table or a file", needed);
        Node rows = new AsyncPane<>(
                model.preview,
                idle,
                found -> named("predictions", new ResultGrid(context, found)),
                model::showFirstRows);
        return new VBox(
                8, row(growing(source), file, first, everyRow), ExportDialog.outcome(export), choices, growing(rows));
    }
}
