package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;
import static java.util.Objects.requireNonNull;

import atlantafx.base.theme.Styles;
import forager.feature.editor.Syntax;
import forager.ui.common.Disposable;
import forager.ui.common.Navigator;
import forager.ui.pipeline.PipelineExportDialog;
import java.util.EnumMap;
import java.util.Map;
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
import javafx.scene.layout.VBox;
import org.fxmisc.flowless.VirtualizedScrollPane;
import org.kordamp.ikonli.feather.Feather;

public final class QueryView extends StackPane implements Disposable {

    private final QueryViewModel model;
    private final Navigator navigator;
    private final CodeEditor editor;
    private final FindBar find;
    private final Map<EditorCommand, Runnable> commands = new EnumMap<>(EditorCommand.class);

    public QueryView(QueryViewModel model, Navigator navigator) {
        this.model = model;
        this.navigator = navigator;
        this.editor = new CodeEditor(model);
        this.find = new FindBar(editor);
        VBox top = styled(
                new VBox(
                        toolBar(),
                        find,
                        growing(styled(new StackPane(new VirtualizedScrollPane<>(editor)), "editor-frame")),
                        message(model.document.syntax.map(Syntax::warning), Styles.WARNING, Styles.TEXT_SMALL),
                        variables()),
                "editor");
        SplitPane split = new SplitPane(top, new ResultsView(model, navigator));
        split.setOrientation(Orientation.VERTICAL);
        split.setDividerPositions(0.4);
        getChildren().addAll(split, new CompletionBox(model, editor));
        // A button that is disabled hands the focus on to whatever follows it.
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

    public QueryViewModel model() {
        return model;
    }

    public void perform(EditorCommand command) {
        requireNonNull(commands.get(command)).run();
    }

    public void focus() {
        Platform.runLater(editor::requestFocus);
    }

    @Override
    public void dispose() {
        model.close();
        editor.dispose();
    }

    private Node toolBar() {
        Button run = keyed(
                "run-query",
                EditorCommand.RUN,
                "Run the selection, or else the statement at the caret",
                button("Run", Feather.PLAY, () -> model.run(chosen(), false), Styles.ACCENT));
        Button script = keyed(
                "run-script",
                EditorCommand.RUN_ALL,
                "Run every statement",
                button("Run all", () -> model.run(model.everything(), false)));
        Button explain = keyed(
                "explain",
                EditorCommand.EXPLAIN,
                "Show the plan. Only settings and USE are run",
                button("Explain", () -> model.run(chosen(), true)));
        Stream.of(run, script, explain)
                .forEach(button -> button.disableProperty().bind(model.busy));
        TextField limit = field("row-limit", model.limit, "");
        limit.setPrefWidth(96);
        return row(
                run,
                script,
                explain,
                shownIf(model.run.running(), named("stop-query", button("Stop", Feather.SQUARE, model.run::cancel))),
                label(model.site.warehouse().dialect().title() + " on " + model.site.title(), Styles.TEXT_MUTED),
                spacer(),
                labelled("Row limit", limit),
                keyed(
                        "find",
                        EditorCommand.FIND,
                        "Find and replace",
                        iconButton(Feather.SEARCH, "Find and replace", find::open)),
                named("open-script", iconButton(Feather.FOLDER, "Open a script", navigator::openScripts)),
                keyed(
                        "save-script",
                        EditorCommand.SAVE,
                        "Save",
                        iconButton(Feather.SAVE, "Save", () -> model.document.save(false))),
                keyed(
                        "save-script-as",
                        EditorCommand.SAVE_AS,
                        "Save as another file",
                        iconButton(Feather.FILE_PLUS, "Save as another file", () -> model.document.save(true))),
                named(
                        "export-pipeline",
                        iconButton(
                                Feather.CALENDAR,
                                "Export as a Data Factory pipeline",
                                () -> PipelineExportDialog.open(
                                        model.site.app(),
                                        model.document.title.get().replaceFirst("\\.\\w+$", ""),
                                        model.document.text.get(),
                                        model.document.values()))));
    }

    private Button keyed(String id, EditorCommand command, String purpose, Button button) {
        commands.put(command, button::fire);
        button.setTooltip(new Tooltip(
                purpose + " (" + KeyCombination.valueOf(command.keys).getDisplayText() + ")"));
        return named(id, button);
    }

    private QueryViewModel.Stretch chosen() {
        return model.stretch(
                editor.getSelection().getStart(), editor.getSelection().getEnd());
    }

    private Node variables() {
        FlowPane bar = styled(new FlowPane(), "parameters");
        Runnable fill = () -> bar.getChildren()
                .setAll(model.document.variables.stream().map(this::variable).toList());
        model.document.variables.subscribe(fill);
        fill.run();
        return shownIf(Bindings.isNotEmpty(bar.getChildren()), bar);
    }

    private Node variable(String name) {
        TextField field = field(
                "variable-" + name.replaceAll("\\W", "-"),
                model.document.valueOf(name),
                name.matches("hiveconf:.*\\..*") ? "the server's" : "");
        field.setPrefColumnCount(10);
        field.setOnAction(event -> model.run(chosen(), false));
        return labelled(name.replaceFirst("^hivevar:", ""), field);
    }
}
