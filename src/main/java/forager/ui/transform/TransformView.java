package forager.ui.transform;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.runButton;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.home.Examples;
import forager.core.job.Quantities;
import forager.engine.Capability;
import forager.feature.transform.Transformer;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.Form;
import forager.ui.common.Placeholders;
import forager.ui.common.ViewContext;
import forager.ui.export.ExportDialog;
import forager.ui.export.ExportViewModel;
import forager.ui.grid.ResultGrid;
import forager.ui.result.StatementResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class TransformView extends ColumnPane {
    public final TransformViewModel model;
    private final ViewContext context;
    private final ExportViewModel export;

    public TransformView(TransformViewModel model, ViewContext context, ExportViewModel export) {
        super("page");
        this.model = model;
        this.context = context;
        this.export = export;
        MenuButton examples = named("examples", new MenuButton("Examples"));
        examples.getItems().add(menuItem("Great-circle distance", () -> model.useExample(Examples.GREAT_CIRCLE)));
        examples.getItems().add(menuItem("Conversion paths", () -> model.useExample(Examples.CONVERSION_PATHS)));
        Node idle = Placeholders.empty(
                Feather.CODE,
                "Nothing has run yet",
                "The script reads a line for each row and prints lines, with tabs between the fields. NULL is \\N, nested values are JSON, and text has \\t, \\n, \\r and \\\\.");
        add(row(label("Transform with Python", Styles.TITLE_4), spacer(), examples), form());
        add(growing(new AsyncPane<>(model.job, idle, this::outcome, model::again)));
    }

    private Node form() {
        TextArea source =
                styled(bound(new TextArea(), "transform-source", model.source, "DATABASE.TABLE, or a query"), "code");
        source.setPrefRowCount(2);
        Button trial = button("try-transform", "Try on " + Transformer.TRIED_ROWS + " rows", model::tryOut);
        Button run = runButton("run-transform", "Run", Feather.PLAY, model::run, model.job);
        disabledIf(model.job.running(), trial);
        Form form = new Form();
        form.add("Rows", source);
        HBox script = form.add(
                "Script",
                field("transform-script", model.script, "A Python 3 file"),
                button("choose-script", "Choose…", model::chooseScript),
                labelled("Python here", narrow(field("python", model.python, ""))));
        if (context.connection().can(Capability.TRANSFORM)) {
            TextField python = narrow(field("cluster-python", model.clusterPython, ""));
            script.getChildren().add(labelled("On the cluster", python));
        }
        form.add(
                "Input columns",
                field("transform-inputs", model.inputs, "All of them; or names, in the script's order"));
        form.add("Output columns", field("transform-outputs", model.outputs, "id bigint, miles double"));
        TextField table = field("transform-table", model.table, "DATABASE.TABLE; or leave it empty to see the rows");
        form.add("Write to", table, trial, run);
        form.setMinHeight(USE_PREF_SIZE);
        return form;
    }

    private static TextField narrow(TextField field) {
        field.setPrefColumnCount(7);
        return field;
    }

    private Node outcome(TransformViewModel.Outcome outcome) {
        if (outcome instanceof TransformViewModel.Written written) {
            return Placeholders.done(
                    "Wrote " + Quantities.count(written.rows(), "row") + " to " + written.table() + ".",
                    button("Open the table", () -> context.navigator().table(written.table())));
        }
        if (outcome instanceof TransformViewModel.Tried tried) {
            return trial(tried.trial());
        }
        StatementResult result = ((TransformViewModel.Fetched) outcome).result();
        Node keep = result.store().isCutOff()
                ? muted("To keep every row, write them to a table.")
                : ExportDialog.opener(export, context, () -> model.exportable(result));
        Node grid = new ResultGrid(context.in(model.resultScope), result.store(), result.fetching());
        return new VBox(4, row(ExportDialog.outcome(export), spacer(), keep), growing(named("transformed", grid)));
    }

    private Node trial(Transformer.Trial trial) {
        Map<String, Node> views = new LinkedHashMap<>();
        views.put("Output", named("tried", new ResultGrid(context, trial.rows())));
        String fed = trial.fed();
        views.put("Input as fed", named("fed", code(fed.substring(0, Math.min(100_000, fed.length())))));
        if (!trial.messages().isEmpty()) {
            views.put("Messages", code(trial.messages()));
        }
        StringProperty mode = new SimpleStringProperty("Output");
        StackPane body = new StackPane();
        views.forEach((title, node) -> body.getChildren().add(shownIf(mode.isEqualTo(title), node)));
        String rows = Quantities.count(fed.lines().count(), "row");
        Node extent = muted("A trial on this computer, over the first " + rows + ".");
        return new VBox(6, row(segments(List.copyOf(views.keySet()), mode, title -> title), extent), growing(body));
    }
}
