package forager.ui.query;

import forager.feature.editor.Syntax;
import forager.ui.common.Controls;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.fxmisc.richtext.model.TwoDimensional;

/** The text, with its colours, line numbers and the place of the last error. */
final class CodeEditor extends CodeArea {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\w.${}:`'\"]+|.");
    private static final PseudoClass FAULTY = PseudoClass.getPseudoClass("faulty");

    private final QueryViewModel model;

    CodeEditor(QueryViewModel model) {
        super(model.document.text.get());
        this.model = model;
        setId("query-text");
        setAccessibleText("SQL");
        IntFunction<Node> numbers = LineNumberFactory.get(this, digits -> "%" + Math.max(2, digits) + "s");
        setParagraphGraphicFactory(line -> {
            Node number = numbers.apply(line);
            number.pseudoClassStateChanged(
                    FAULTY,
                    model.fault.get().filter(place -> place.line() == line + 1).isPresent());
            return number;
        });
        moveTo(0);
        textProperty().subscribe((before, now) -> model.document.text.set(now));
        model.document.text.subscribe((before, now) -> {
            if (!now.equals(getText())) {
                replaceText(now);
            }
        });
        model.document.syntax.subscribe(syntax -> colour());
        model.fault.subscribe((before, now) -> Platform.runLater(() -> {
            colour();
            Stream.concat(before.stream(), now.stream())
                    .filter(place -> place.line() <= getParagraphs().size())
                    .forEach(place -> recreateParagraphGraphic(place.line() - 1));
            now.filter(place -> now.equals(model.fault.get())).ifPresent(place -> {
                moveTo(Math.min(getLength(), place.offset()));
                requestFollowCaret();
            });
        }));
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() == KeyCode.ENTER
                    && !event.isShortcutDown()
                    && getCurrentParagraph() > 0
                    && getCaretColumn() == 0) {
                insertText(
                        getCaretPosition(), getText(getCurrentParagraph() - 1).replaceFirst("(?s)\\S.*", ""));
            }
        });
        setContextMenu(new ContextMenu(
                Controls.menuItem("Cut", this::cut),
                Controls.menuItem("Copy", this::copy),
                Controls.menuItem("Paste", this::paste),
                Controls.menuItem("Comment or uncomment", this::toggleComment)));
    }

    private void colour() {
        Syntax syntax = model.document.syntax.get();
        if (getLength() == 0 || !syntax.text().equals(model.document.text.get())) {
            return;
        }
        StyleSpansBuilder<Collection<String>> styles = new StyleSpansBuilder<>();
        syntax.spans().stream()
                .filter(span -> span.length() > 0)
                .forEach(span ->
                        styles.add(List.of("sql-" + span.kind().name().toLowerCase(Locale.ROOT)), span.length()));
        if (!syntax.spans().isEmpty()) {
            setStyleSpans(0, styles.create());
        }
        model.fault.get().ifPresent(place -> {
            int from = Math.min(place.offset(), getLength() - 1);
            Matcher word = WORD.matcher(syntax.text()).region(from, getLength());
            setStyle(from, word.lookingAt() ? word.end() : from + 1, List.of("sql-fault"));
        });
    }

    /** Comments or uncomments every line that the selection touches. */
    void toggleComment() {
        int first = offsetToPosition(getSelection().getStart(), TwoDimensional.Bias.Forward)
                .getMajor();
        int last = offsetToPosition(
                        Math.max(getSelection().getStart(), getSelection().getEnd() - 1), TwoDimensional.Bias.Forward)
                .getMajor();
        int from = getAbsolutePosition(first, 0);
        String lines = getText(from, getAbsolutePosition(last, getParagraphLength(last)));
        boolean commented =
                lines.lines().allMatch(line -> line.isBlank() || line.strip().startsWith("--"));
        String changed =
                commented ? lines.replaceAll("(?m)^([ \t]*)-- ?", "$1") : lines.replaceAll("(?m)^(?=.*\\S)", "-- ");
        boolean selected = getSelection().getLength() > 0;
        replaceText(from, from + lines.length(), changed);
        // A selection that the user did not make would change what Run runs.
        if (selected) {
            selectRange(from, from + changed.length());
        }
    }
}
