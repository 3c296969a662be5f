package forager.ui.transform;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.code;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.core.home.Examples;
import forager.core.job.Quantities;
import forager.feature.transform.Transformer;
import forager.ui.common.AsyncPane;
import forager.ui.common.Disposable;
import forager.ui.common.Form;
import forager.ui.common.Navigator;
import forager.ui.common.Placeholders;
import forager.ui.export.ExportDialog;
import forager.ui.grid.GridViewModel;
import forager.ui.grid.ResultGrid;
import forager.ui.result.StatementResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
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

public final class TransformView extends VBox implements Disposable {
    private final TransformViewModel model;
    private final Navigator navigator;
    private Optional<GridViewModel> grid = Optional.empty();

    public TransformView(TransformViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        model.job.state().subscribe((before, now) -> closeGrid());
        MenuButton examples = named(
                "examples",
                new MenuButton(
                        "Examples",
                        null,
                        menuItem("Great-circle distance", () -> model.useExample(Examples.GREAT_CIRCLE)),
                        menuItem("Conversion paths", () -> model.useExample(Examples.CONVERSION_PATHS))));
        Node outcome = new AsyncPane<>(
                model.job,
                () -> Placeholders.empty(
                        Feather.CODE,
                        "Nothing has run yet",
                        "The script reads a line for each row and prints lines, with tabs between the fields. NULL is \\N, nested values are JSON, and text has \\t, \\n, \\r and \\\\."),
                this::outcome,
                model::again);
        getChildren()
                .addAll(
                        row(label("Transform with Python", Styles.TITLE_4), spacer(), examples),
                        form(),
                        growing(outcome));
        getStyleClass().add("page");
    }

    public TransformViewModel model() {
        return model;
    }

    @Override
    public void dispose() {
        closeGrid();
        model.close();
    }

    private void closeGrid() {
        grid.ifPresent(GridViewModel::close);
        grid = Optional.empty();
    }

    private Node form() {
        TextArea source =
                styled(bound(new TextArea(), "transform-source", model.source, "DATABASE.TABLE, or a query"), "code");
        source.setPrefRowCount(2);
        Button trial =
                named("try-transform", button("Try on " + Transformer.TRIED_ROWS + " rows", () -> model.start(true)));
        Button run = named("run-transform", button("Run", Feather.PLAY, () -> model.start(false), Styles.ACCENT));
        Stream.of(trial, run).forEach(button -> button.disableProperty().bind(model.job.running()));
        Form form = new Form();
        form.add("Rows", source);
        HBox script = form.add(
                "Script",
                field("transform-script", model.script, "A Python 3 file"),
                named("choose-script", button("Choose…", model::chooseScript)),
                labelled("Python here", narrow(field("python", model.python, ""))));
        if (!model.site.isLocal()) {
            script.getChildren()
                    .add(labelled("On the cluster", narrow(field("cluster-python", model.clusterPython, ""))));
        }
        form.add(
                "Input columns",
                field("transform-inputs", model.inputs, "All of them; or names, in the script's order"));
        form.add("Output columns", field("transform-outputs", model.outputs, "id bigint, miles double"));
        form.add(
                "Write to",
                field("transform-table", model.table, "DATABASE.TABLE; or leave it empty to see the rows"),
                trial,
                run);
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
                    button("Open the table", () -> navigator.table(written.table(), Optional.empty())));
        }
        if (outcome instanceof TransformViewModel.Tried tried) {
            return trial(tried.trial());
        }
        StatementResult answer = ((TransformViewModel.Fetched) outcome).answer();
        grid = Optional.of(GridViewModel.of(model.site.app(), answer.store(), answer.fetching()));
        return new VBox(
                4,
                row(
                        ExportDialog.outcome(model.export),
                        spacer(),
                        answer.store().isCutOff()
                                ? label("To keep every row, write them to a table.", Styles.TEXT_MUTED)
                                : ExportDialog.opener(model.export, () -> model.exportable(answer))),
                growing(named("transformed", new ResultGrid(grid.get()))));
    }

    private Node trial(Transformer.Trial trial) {
        Map<String, Node> faces = new LinkedHashMap<>();
        faces.put("Output", named("tried", new ResultGrid(model.site.app(), trial.rows())));
        faces.put(
                "Input as fed",
                named(
                        "fed",
                        code(trial.fed()
                                .substring(0, Math.min(100_000, trial.fed().length())))));
        if (!trial.messages().isEmpty()) {
            faces.put("Messages", code(trial.messages()));
        }
        StringProperty face = new SimpleStringProperty("Output");
        StackPane body = new StackPane();
        faces.forEach((title, node) -> body.getChildren().add(shownIf(face.isEqualTo(title), node)));
        return new VBox(
                6,
                row(
                        segments(List.copyOf(faces.keySet()), face, title -> title),
                        label(
                                "A trial on this computer, over the first "
                                        + Quantities.count(trial.fed().lines().count(), "row") + ".",
                                Styles.TEXT_MUTED)),
                growing(body));
    }
}
