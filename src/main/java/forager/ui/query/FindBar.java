package forager.ui.query;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.caption;
import static forager.ui.common.Controls.checkBox;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.iconButton;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.onKey;
import static forager.ui.common.Controls.spacer;

import atlantafx.base.theme.Styles;
import forager.core.job.Quantities;
import java.util.Arrays;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;

/** Find and replace, of plain text. */
final class FindBar extends HBox {

    private final CodeEditor editor;
    private final StringProperty wanted = new SimpleStringProperty("");
    private final StringProperty replacement = new SimpleStringProperty("");
    private final BooleanProperty matchCase = new SimpleBooleanProperty();
    private final Label count = named("find-count", caption(""));
    private final TextField find = field("find-text", wanted, "Find");

    FindBar(CodeEditor editor) {
        this.editor = editor;
        TextField replace = field("replace-text", replacement, "Replace with");
        find.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ENTER && event.isShiftDown()) {
                previous();
            } else if (event.getCode() == KeyCode.ENTER) {
                next();
            }
        });
        replace.setOnAction(event -> replaceOne());
        count.setMinWidth(USE_PREF_SIZE);
        CheckBox caseBox = checkBox("find-case", "Match case", matchCase);
        caseBox.setMinWidth(USE_PREF_SIZE);
        getChildren()
                .addAll(
                        find,
                        iconButton(Feather.CHEVRON_UP, "Find the one before", this::previous),
                        iconButton("find-next", Feather.CHEVRON_DOWN, "Find the next", this::next),
                        caseBox,
                        replace,
                        button("replace-one", "Replace", this::replaceOne, Styles.SMALL),
                        button("replace-all", "All", this::replaceAll, Styles.SMALL),
                        count,
                        spacer(),
                        iconButton(Feather.X, "Close", this::close));
        getStyleClass().addAll("row", "compact-bar", "find-bar");
        managedProperty().bind(visibleProperty());
        setVisible(false);
        setOnKeyPressed(onKey(KeyCode.ESCAPE, this::close));
        wanted.subscribe((before, now) -> select(editor.getSelection().getStart(), 0));
        matchCase.subscribe((before, now) -> select(editor.getSelection().getStart(), 0));
    }

    void open() {
        if (editor.getSelectedText().matches(".+")) {
            wanted.set(editor.getSelectedText());
        }
        setVisible(true);
        find.requestFocus();
        find.selectAll();
    }

    private void close() {
        setVisible(false);
        editor.requestFocus();
    }

    private Pattern pattern() {
        return Pattern.compile(
                wanted.get(),
                Pattern.LITERAL | (matchCase.get() ? 0 : Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE));
    }

    private void next() {
        select(editor.getSelection().getEnd(), 0);
    }

    private void previous() {
        select(editor.getSelection().getStart(), -1);
    }

    /** Selects the first match from a position on, or one that is some matches away. It wraps around at either end. */
    private void select(int from, int offset) {
        int[] all = wanted.get().isEmpty()
                ? new int[0]
                : pattern()
                        .matcher(editor.getText())
                        .results()
                        .mapToInt(MatchResult::start)
                        .toArray();
        if (all.length == 0) {
            count.setText(wanted.get().isEmpty() ? "" : "Not found");
            return;
        }
        int before = (int) Arrays.stream(all).filter(start -> start < from).count();
        int index = Math.floorMod(before + offset, all.length);
        editor.selectRange(all[index], all[index] + wanted.get().length());
        editor.requestFollowCaret();
        count.setText(Quantities.exact(index + 1) + " of " + Quantities.exact(all.length));
    }

    private void replaceOne() {
        if (!wanted.get().isEmpty()
                && pattern().matcher(editor.getSelectedText()).matches()) {
            editor.replaceSelection(replacement.get());
        }
        next();
    }

    private void replaceAll() {
        long found = wanted.get().isEmpty()
                ? 0
                : pattern().matcher(editor.getText()).results().count();
        if (found > 0) {
            int caret = editor.getCaretPosition();
            editor.replaceText(
                    pattern().matcher(editor.getText()).replaceAll(Matcher.quoteReplacement(replacement.get())));
            editor.moveTo(Math.min(caret, editor.getLength()));
        }
        count.setText("Replaced " + Quantities.exact(found));
    }
}
