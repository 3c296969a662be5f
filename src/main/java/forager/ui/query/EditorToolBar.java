package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.disabledIf;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.follow;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.labelled;
import static forager.ui.common.Controls.menuItem;
import static forager.ui.common.Controls.muted;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.shownIf;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import forager.core.job.Quantities;
import forager.ui.common.Form;
import forager.ui.common.ViewContext;
import forager.ui.pipeline.PipelineExportDialog;
import java.util.function.Consumer;
import javafx.beans.binding.BooleanBinding;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.css.PseudoClass;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The editor's buttons. In a narrow tab, those that are needed less often move into a menu. */
final class EditorToolBar extends HBox {
    private static final int NARROW = 860;

    final Button database;
    final Button savedQueries;

    private final QueryViewModel model;
    private final ViewContext context;
    private final Consumer<EditorCommand> perform;
    private final BooleanBinding wide = widthProperty().greaterThanOrEqualTo(NARROW);
    private final MenuButton more =
            named("editor-more", spoken("More", new MenuButton("", new FontIcon(Feather.MORE_HORIZONTAL))));

    EditorToolBar(
            QueryViewModel model,
            ViewContext context,
            ObservableValue<Boolean> wrapping,
            Consumer<EditorCommand> perform) {
        this.model = model;
        this.context = context;
        this.perform = perform;
        database = command("database", EditorCommand.DATABASE, "The database of tables that are named without one");
        database.setGraphic(new FontIcon(Feather.DATABASE));
        database.textProperty().bind(model.document.database.map(name -> name.isEmpty() ? "Default database" : name));
        database.getStyleClass().add(Styles.FLAT);
        database.setMinWidth(60);
        database.setMaxWidth(220);
        savedQueries = tool("keep-query", Feather.BOOKMARK, EditorCommand.SAVE_QUERY);
        Button run = styled(
                command("run-query", EditorCommand.RUN, "Run the selection, or else the statement at the caret"),
                Styles.ACCENT);
        run.setGraphic(new FontIcon(Feather.PLAY));
        Button stop = command("stop-query", EditorCommand.STOP, "Stop, and keep the rows that have arrived");
        stop.setText("Stop");
        stop.setGraphic(new FontIcon(Feather.SQUARE));
        Button wrap = tool("wrap-lines", Feather.CORNER_DOWN_LEFT, EditorCommand.WRAP);
        follow(wrap, wrapping, on -> wrap.pseudoClassStateChanged(PseudoClass.getPseudoClass("on"), on));
        TextField limit = field("row-limit", model.limit, "");
        limit.setPrefWidth(92);
        limit.setMinWidth(USE_PREF_SIZE);
        more.getStyleClass().addAll(Styles.FLAT, Tweaks.NO_ARROW, "icon-only");
        more.getItems().add(menuItem("Row limit…", this::askLimit));
        HBox tools = new HBox(
                tool("format-sql", Feather.ALIGN_LEFT, EditorCommand.FORMAT),
                lesser(wrap),
                tool("find", Feather.SEARCH, EditorCommand.FIND),
                lesser(iconButton("open-script", Feather.FOLDER, "Open a script…", context.navigator()::openScripts)),
                lesser(tool("save-script", Feather.SAVE, EditorCommand.SAVE)),
                lesser(tool("save-script-as", Feather.FILE_PLUS, EditorCommand.SAVE_AS)),
                savedQueries,
                lesser(tool("open-saved-query", Feather.BOOK_OPEN, EditorCommand.OPEN_SAVED)),
                lesser(iconButton(
                        "export-pipeline",
                        Feather.CALENDAR,
                        "Export as a Data Factory pipeline…",
                        this::exportPipeline)),
                shownIf(wide.not(), more));
        tools.setAlignment(Pos.CENTER);
        tools.setMinWidth(USE_PREF_SIZE);
        Label engine = muted(context.connection().warehouse().dialect().title() + " on "
                + context.connection().title());
        engine.setMinWidth(0);
        getChildren()
                .addAll(
                        disabledIf(model.busy, run),
                        disabledIf(model.busy, command("run-script", EditorCommand.RUN_ALL, "Run every statement")),
                        disabledIf(
                                model.busy,
                                command(
                                        "explain",
                                        EditorCommand.EXPLAIN,
                                        "Show the plan. Only settings and USE are run")),
                        shownIf(model.run.running(), stop),
                        disabledIf(model.busy, database),
                        shownIf(wide, engine),
                        spacer(),
                        shownIf(wide, labelled("Row limit", limit)),
                        tools);
        getStyleClass().addAll("row", "compact-bar");
        setMinWidth(0);
    }

    /** It has a key, and never takes the keyboard, which would jump elsewhere when it is disabled or hidden. */
    private Button command(String id, EditorCommand command, String purpose) {
        Button button = button(id, command.title, () -> perform.accept(command));
        button.setTooltip(new Tooltip(command.withKeys(purpose)));
        button.setFocusTraversable(false);
        return button;
    }

    private Button tool(String id, Ikon icon, EditorCommand command) {
        Button button = iconButton(id, icon, command.title, () -> perform.accept(command));
        button.setTooltip(new Tooltip(command.withKeys(command.title)));
        button.setFocusTraversable(false);
        return button;
    }

    private Button lesser(Button button) {
        more.getItems().add(menuItem(button.getAccessibleText(), button::fire));
        return shownIf(wide, button);
    }

    private void askLimit() {
        StringProperty limit = new SimpleStringProperty(model.limit.get());
        Form form = new Form();
        form.add("Row limit", field("new-row-limit", limit, ""));
        form.askUntilAccepted(
                context.dialogs(),
                "The most rows to fetch",
                "OK",
                () -> model.limit.set(Quantities.exact(QueryViewModel.parseLimit(limit.get()))));
    }

    private void exportPipeline() {
        PipelineExportDialog.open(context, model.document.stem(), model.document.text.get(), model.document.values());
    }
}
