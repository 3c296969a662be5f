package forager.ui.query;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.ui.common.Placeholders;
import forager.ui.common.RequestPane;
import forager.ui.common.ResultGrid;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class QueryView extends SplitPane {
    private static final KeyCombination RUN = new KeyCodeCombination(KeyCode.ENTER, KeyCombination.SHORTCUT_DOWN);

    public QueryView(QueryModel model) {
        TextArea editor = styled(bound(new TextArea(), "query-text", model.text, "SELECT …"), "code");
        editor.editableProperty().bind(model.restored);
        Runnable run =
                () -> model.run(editor.getSelectedText().isBlank() ? editor.getText() : editor.getSelectedText());
        editor.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (RUN.match(event)) {
                event.consume();
                run.run();
            }
        });
        Button start = named("run-query", button("Run", Feather.PLAY, run, Styles.ACCENT));
        start.disableProperty().bind(model.answer.running());
        HBox bar = row(
                start,
                label(
                        model.site.warehouse().dialect().title() + " on " + model.site.title()
                                + ". Runs the selection, or else everything.",
                        Styles.TEXT_MUTED));

        Node answer = new RequestPane<>(
                model.answer,
                () -> Placeholders.empty(Feather.TERMINAL, "No result yet", ""),
                result -> result.<Node>map(ResultGrid::new)
                        .orElseGet(() -> Placeholders.empty(Feather.CHECK_CIRCLE, "Done", "The script gave no rows.")),
                run);
        getItems().addAll(styled(new VBox(bar, growing(editor)), "page"), styled(new VBox(growing(answer)), "page"));
        setOrientation(Orientation.VERTICAL);
        setDividerPositions(0.42);
    }
}
