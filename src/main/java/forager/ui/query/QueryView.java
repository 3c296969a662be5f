package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.flow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.showEach;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import forager.feature.editor.Syntax;
import forager.ui.common.ColumnPane;
import forager.ui.common.Form;
import forager.ui.common.ViewContext;
import forager.ui.pipeline.PipelineExportDialog;
import forager.ui.result.ResultViews;
import forager.ui.result.StatementResult;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

public final class QueryView extends StackPane {

    public final QueryViewModel model;
    private final ViewContext context;
    private final CodeEditor editor;
    private final FindBar find;
    private final Map<EditorCommand, Runnable> commands = new EnumMap<>(EditorCommand.class);

    public QueryView(QueryViewModel model, ViewContext context, Function<StatementResult, ResultViews> resultViews) {
        this.model = model;
        this.context = context;
        this.editor = new CodeEditor(model);
        this.find = new FindBar(editor);
        context.scope().onClose(editor::dispose);
        ColumnPane top = new ColumnPane("editor");
        top.add(toolBar(), find, growing(styled(new StackPane(new VirtualizedScrollPane<>(editor)), "editor-frame")));
        top.add(message(model.document.syntax.map(Syntax::warning), Styles.WARNING, Styles.TEXT_SMALL), variables());
        SplitPane split = new SplitPane(top, new ResultsView(model, context, resultViews));
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.4);
        getChildren().addAll(split, new CompletionBox(model, editor));
        // Run is disabled while the query runs, which would move the focus to the next control.
        model.run.running().subscribe((before, running) -> {
            if (running) {
                focus();
            }
        });
        commands.put(EditorCommand.COMMENT, editor::toggleComment);
        commands.forEach((command, action) -> {
            KeyCombination keys = KeyCombination.valueOf(command.keys);
            addEventFilter(KeyEvent.KEY_PRESSED, event -> {
                if (keys.match(event)) {
                    event.consume();
                    action.run();
                }
            });
        });
    }

    public void perform(EditorCommand command) {
        requireNonNull(commands.get(command)).run();
    }

    public void insert(String text) {
        editor.replaceSelection(text);
    }

    public void focus() {
        Platform.runLater(editor::requestFocus);
    }

    private Node toolBar() {
        Button run = button("run-query", "Run", Feather.PLAY, () -> model.run(chosen()), Styles.ACCENT);
        Button script = button("run-script", "Run all", () -> model.run(model.everything()));
        Button explain = button("explain", "Explain", () -> model.explain(chosen()));
        keyed(EditorCommand.RUN, "Run the selection, or else the statement at the caret", run);
        keyed(EditorCommand.RUN_ALL, "Run every statement", script);
        keyed(EditorCommand.EXPLAIN, "Show the plan. Only settings and USE are run", explain);
        Stream.of(run, script, explain)
                .forEach(button -> button.disableProperty().bind(model.busy));
        TextField limit = field("row-limit", model.limit, "");
        limit.setPrefWidth(96);
        return row(
                run,
                script,
                explain,
                shownIf(model.run.running(), button("stop-query", "Stop", Feather.SQUARE, model.run::cancel)),
                muted(context.connection().warehouse().dialect().title() + " on "
                        + context.connection().title()),
                spacer(),
                labelled("Row limit", limit),
                tool("find", EditorCommand.FIND, Feather.SEARCH, "Find and replace", find::open),
                iconButton("open-script", Feather.FOLDER, "Open a script", context.navigator()::openScripts),
                tool("save-script", EditorCommand.SAVE, Feather.SAVE, "Save", model.document::save),
                tool(
                        "save-script-as",
                        EditorCommand.SAVE_AS,
                        Feather.FILE_PLUS,
                        "Save as another file",
                        model.document::saveAs),
                iconButton("keep-query", Feather.BOOKMARK, "Keep it under Saved", this::keep),
                iconButton(
                        "export-pipeline",
                        Feather.CALENDAR,
                        "Export as a Data Factory pipeline",
                        this::exportPipeline));
    }

    private void keep() {
        Form.askForName(
                context.dialogs(),
                "Keep this query under Saved",
                "Save",
                model.document.stem(),
                name -> model.document.saveAmong(
                        context.app().workbench().savedQueries(), name, context.navigator()::savedChanged));
    }

    private void exportPipeline() {
        PipelineExportDialog.open(context, model.document.stem(), model.document.text.get(), model.document.values());
    }

    private Button tool(String id, EditorCommand command, Ikon icon, String purpose, Runnable action) {
        return keyed(command, purpose, iconButton(id, icon, purpose, action));
    }

    private Button keyed(EditorCommand command, String purpose, Button button) {
        commands.put(command, button::fire);
        String keys = KeyCombination.valueOf(command.keys).getDisplayText();
        button.setTooltip(new Tooltip(purpose + " (" + keys + ")"));
        return button;
    }

    private QueryViewModel.TextRange chosen() {
        return model.range(
                editor.getSelection().getStart(), editor.getSelection().getEnd());
    }

    private Node variables() {
        FlowPane bar = flow();
        showEach(bar, model.document.variables, this::variable);
        return shownIf(Bindings.isNotEmpty(bar.getChildren()), bar);
    }

    private Node variable(String name) {
        TextField field = field(
                "variable-" + name.replaceAll("\\W", "-"),
                model.document.valueOf(name),
                name.matches("hiveconf:.*\\..*") ? "the server's" : "");
        field.setPrefColumnCount(10);
        field.setOnAction(event -> model.run(chosen()));
        return labelled(name.replaceFirst("^hivevar:", ""), field);
    }
}
