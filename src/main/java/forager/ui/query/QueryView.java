package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.flow;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.showEach;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.feature.editor.Correction;
import forager.feature.editor.Syntax;
import forager.ui.common.ColumnPane;
import forager.ui.common.Focus;
import forager.ui.common.Form;
import forager.ui.common.ViewContext;
import forager.ui.result.ResultViews;
import forager.ui.result.StatementResult;
import java.util.Optional;
import java.util.function.Function;
import javafx.application.Platform;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.StackPane;
import org.fxmisc.flowless.VirtualizedScrollPane;

/** A tab of the editor: the text, and below it what came of running it. */
public final class QueryView extends StackPane {
    private static final String WRAP = "editor/wrap";
    private static final int LEAST_TEXT_HEIGHT = 64;
    /** For a scroll bar, or the line that Enter is about to add. */
    private static final int SPARE_HEIGHT = 24;

    public final QueryViewModel model;

    private final ViewContext context;
    private final CodeEditor editor;
    private final FindBar find;
    private final CompletionBox completions;
    private final EditorToolBar toolBar;
    private final ResultsView results;
    private final NameChooser databases;
    private final NameChooser savedQueries;

    public QueryView(QueryViewModel model, ViewContext context, Function<StatementResult, ResultViews> resultViews) {
        this.model = model;
        this.context = context;
        this.editor = new CodeEditor(model, this::perform);
        this.find = new FindBar(editor);
        this.completions = new CompletionBox(model, editor);
        this.toolBar = new EditorToolBar(model, context, editor.wrapTextProperty(), this::perform);
        this.results = new ResultsView(model, context, resultViews, editor::requestFocus);
        this.databases = new NameChooser(
                "database",
                "Find a database",
                "There are no databases.",
                model.databases,
                model.document.database::set,
                editor::requestFocus);
        this.savedQueries = new NameChooser(
                "saved-query",
                "Find a saved query",
                "No query has been saved yet.",
                model.document.savedNames,
                name -> model.document.findSaved(name, context.navigator()::script),
                editor::requestFocus);
        context.scope().onClose(editor::dispose);

        context.scope()
                .own(context.app()
                        .settings()
                        .subscribe(settings ->
                                editor.setWrapText(settings.preference(WRAP).equals(Optional.of("true")))));
        ColumnPane top = new ColumnPane("editor");
        top.add(toolBar, find, growing(frame()), suggestion());
        top.add(message(model.document.syntax.map(Syntax::warning), Styles.WARNING, Styles.TEXT_SMALL), variables());
        top.setMinWidth(0);
        getChildren().addAll(new EditorSplit(top, results), completions, databases, savedQueries);
        for (EditorCommand command : EditorCommand.values()) {
            KeyCombination keys = KeyCombination.valueOf(command.keys);
            addEventFilter(KeyEvent.KEY_PRESSED, event -> {
                if (keys.match(event)) {
                    event.consume();
                    perform(command);
                }
            });
        }
    }

    public void perform(EditorCommand command) {
        completions.dismiss();
        actionOf(command).run();
    }

    private Runnable actionOf(EditorCommand command) {
        return switch (command) {
            case RUN -> inEditor(() -> model.run(chosen()));
            case RUN_ALL -> inEditor(() -> model.run(model.everything()));
            case STOP -> inEditor(model.run::cancel);
            case EXPLAIN -> inEditor(() -> model.explain(chosen()));
            case DATABASE -> this::chooseDatabase;
            case FORMAT ->
                inEditor(() -> model.document.format(
                        editor.getSelection().getStart(), editor.getSelection().getEnd()));
            case FIND -> find::open;
            case COMMENT -> inEditor(editor::toggleComment);
            case WRAP -> () -> context.app().settings().prefer(WRAP, String.valueOf(!editor.isWrapText()));
            case CORRECT -> inEditor(model::correct);
            case SWITCH -> Focus.isWithin(results) ? editor::requestFocus : results::focus;
            case PIN -> model.results::togglePin;
            case SAVE -> model.document::save;
            case SAVE_AS -> model.document::saveAs;
            case SAVE_QUERY -> this::saveQuery;
            case OPEN_SAVED -> this::openSaved;
        };
    }

    private Runnable inEditor(Runnable action) {
        return () -> {
            editor.requestFocus();
            action.run();
        };
    }

    /** Puts text at the caret, in place of any selection. */
    public void insert(String text) {
        editor.put(editor.getSelection().getStart(), editor.getSelection().getEnd(), text);
        editor.requestFocus();
    }

    private Node frame() {
        StackPane frame = styled(new StackPane(new VirtualizedScrollPane<>(editor)), "editor-frame");
        frame.setMinHeight(SPARE_HEIGHT);
        frame.setPrefHeight(LEAST_TEXT_HEIGHT + SPARE_HEIGHT);
        editor.totalHeightEstimateProperty().addListener((estimate, before, height) -> {
            if (height != null) {
                // It changes during layout, when a new size would be overlooked.
                Platform.runLater(
                        () -> frame.setPrefHeight(Math.max(LEAST_TEXT_HEIGHT, Math.ceil(height)) + SPARE_HEIGHT));
            }
        });
        return frame;
    }

    private Node suggestion() {
        ObservableValue<Optional<Correction>> found =
                model.correction.state().map(state -> model.correction.value().flatMap(Function.identity()));
        Button apply =
                button("did-you-mean", "", () -> perform(EditorCommand.CORRECT), Styles.ACCENT, Styles.BUTTON_OUTLINED);
        apply.textProperty()
                .bind(found.map(each ->
                        each.map(fix -> "Did you mean " + fix.meant() + "?").orElse("")));
        apply.setFocusTraversable(false);
        Label effect = label(
                found.map(each -> each.map(fix -> EditorCommand.CORRECT.withKeys("Replaces " + fix.typed()))
                        .orElse("")),
                Styles.TEXT_MUTED,
                Styles.TEXT_SMALL);
        return shownIf(found.map(Optional::isPresent), styled(row(apply, effect), "compact-bar"));
    }

    private void chooseDatabase() {
        if (!model.busy.get()) {
            model.listDatabases();
            databases.openBelow(toolBar.database, model.document.database.get());
        }
    }

    private void openSaved() {
        model.document.listSaved();
        savedQueries.openBelow(toolBar.savedQueries, "");
    }

    private void saveQuery() {
        StringProperty name = new SimpleStringProperty(model.document.stem());
        Form form = new Form();
        form.add("Name", field("new-name", name, ""));
        form.hint("It is listed under Saved, and opens on any connection.");
        form.askUntilAccepted(
                context.dialogs(),
                "Add to saved queries",
                "Save",
                () -> model.document.saveQuery(name.get().strip(), context.navigator()::savedChanged));
    }

    private QueryViewModel.TextRange chosen() {
        return model.range(
                editor.getSelection().getStart(), editor.getSelection().getEnd());
    }

    private Node variables() {
        FlowPane bar = styled(flow(), "compact-bar");
        showEach(bar, model.document.variables, this::variable);
        return shownIf(Bindings.isNotEmpty(bar.getChildren()), bar);
    }

    private Node variable(String name) {
        TextField field = field(
                "variable-" + name.replaceAll("\\W", "-"),
                model.document.valueOf(name),
                name.matches("hiveconf:.*\\..*") ? "the server's" : "");
        field.setPrefColumnCount(10);
        field.setOnAction(event -> perform(EditorCommand.RUN));
        return labelled(name.replaceFirst("^hivevar:", ""), field);
    }
}
