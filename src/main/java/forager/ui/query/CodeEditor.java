package forager.ui.query;

import forager.feature.editor.Syntax;
import forager.feature.editor.TextEdit;
import forager.ui.common.Controls;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.css.PseudoClass;
import javafx.event.Event;
import javafx.scene.Node;
import javafx.scene.control.ContextMenu;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.input.MouseEvent;
import javafx.scene.input.TransferMode;
import org.fxmisc.richtext.Caret;
import org.fxmisc.richtext.CodeArea;
import org.fxmisc.richtext.LineNumberFactory;
import org.fxmisc.richtext.model.StyleSpansBuilder;
import org.fxmisc.richtext.model.TwoDimensional;
import org.fxmisc.wellbehaved.event.EventPattern;
import org.fxmisc.wellbehaved.event.InputMap;
import org.fxmisc.wellbehaved.event.Nodes;

/** The text, with its colours, line numbers and the place of the last error. */
final class CodeEditor extends CodeArea {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\w.${}:`'\"]+|.");
    private static final PseudoClass FAULTY = PseudoClass.getPseudoClass("faulty");

    private final QueryViewModel model;
    /** The brackets that are marked now. */
    private List<Integer> marked = List.of();
    /** After Esc, Tab moves the keyboard to the next control. */
    private boolean escaped;

    CodeEditor(QueryViewModel model, Consumer<EditorCommand> perform) {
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
                apply(TextEdit.between(getText(), now, getAnchor(), getCaretPosition()));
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
        caretPositionProperty().subscribe((before, now) -> Platform.runLater(this::markBrackets));
        handleKeys();
        acceptDrops();
        setContextMenu(new ContextMenu(
                Controls.menuItem("Cut", this::cut),
                Controls.menuItem("Copy", this::copy),
                Controls.menuItem("Paste", this::paste)));
        Stream.of(EditorCommand.FORMAT, EditorCommand.COMMENT, EditorCommand.WRAP)
                .forEach(command -> getContextMenu()
                        .getItems()
                        .add(Controls.menuItem(command.title, () -> perform.accept(command))));
    }

    private void handleKeys() {
        EventPattern<Event, KeyEvent> tab = EventPattern.keyPressed(KeyCode.TAB, KeyCombination.SHIFT_ANY);
        Nodes.addInputMap(
                this,
                InputMap.sequence(
                        InputMap.ignore(tab.onlyIf(event -> escaped)),
                        InputMap.ignore(EventPattern.keyPressed(
                                KeyCode.TAB, KeyCombination.CONTROL_DOWN, KeyCombination.SHIFT_ANY)),
                        InputMap.consume(
                                tab,
                                event -> apply(
                                        event.isShiftDown()
                                                ? TextEdit.outdent(getText(), getAnchor(), getCaretPosition())
                                                : TextEdit.indent(getText(), getAnchor(), getCaretPosition()))),
                        InputMap.consume(
                                EventPattern.keyPressed(KeyCode.ENTER, KeyCombination.SHIFT_ANY),
                                event -> apply(TextEdit.newLine(getText(), getAnchor(), getCaretPosition())))));
        // A handler and not a filter, so that an Esc which only closes the completions does not count.
        addEventHandler(KeyEvent.KEY_PRESSED, event -> {
            if (event.getCode() != KeyCode.TAB && !event.getCode().isModifierKey()) {
                escaped = event.getCode() == KeyCode.ESCAPE;
            }
        });
        addEventFilter(MouseEvent.MOUSE_PRESSED, event -> escaped = false);
        focusedProperty().subscribe((before, now) -> escaped = false);
    }

    /** Files are left to the window. */
    private void acceptDrops() {
        setOnDragOver(event -> {
            if (event.getDragboard().hasString() && !event.getDragboard().hasFiles()) {
                event.acceptTransferModes(TransferMode.COPY);
                moveTo(hit(event.getX(), event.getY()).getInsertionIndex());
                setShowCaret(Caret.CaretVisibility.ON);
                event.consume();
            }
        });
        setOnDragExited(event -> setShowCaret(Caret.CaretVisibility.AUTO));
        setOnDragDropped(event -> {
            if (event.getDragboard().hasString() && !event.getDragboard().hasFiles()) {
                int at = hit(event.getX(), event.getY()).getInsertionIndex();
                put(at, at, event.getDragboard().getString());
                requestFocus();
                event.setDropCompleted(true);
                event.consume();
            }
        });
    }

    void put(int from, int to, String text) {
        apply(TextEdit.insert(from, to, text.replaceAll("\r\n?", "\n")));
    }

    /** As one step of undo. */
    private void apply(TextEdit edit) {
        if (!getText(edit.from(), edit.to()).equals(edit.inserted())) {
            getUndoManager().preventMerge();
            replaceText(edit.from(), edit.to(), edit.inserted());
            getUndoManager().preventMerge();
            selectRange(edit.anchor(), edit.caret());
            requestFollowCaret();
        }
    }

    private void markBrackets() {
        Syntax syntax = model.document.syntax.get();
        List<Integer> beside = syntax.brackets().beside(getCaretPosition());
        if (!beside.equals(marked) && syntax.text().equals(model.document.text.get())) {
            marked.forEach(at -> restyle(at, ""));
            marked = beside;
            marked.forEach(at -> restyle(at, beside.size() == 2 ? "bracket-matched" : "bracket-alone"));
        }
    }

    /** @param mark empty for none */
    private void restyle(int bracket, String mark) {
        Stream<String> own = getStyleSpans(bracket, bracket + 1).getStyleSpan(0).getStyle().stream()
                .filter(style -> style.startsWith("sql-"));
        setStyle(
                bracket,
                bracket + 1,
                Stream.concat(own, Stream.of(mark))
                        .filter(style -> !style.isEmpty())
                        .toList());
    }

    private void colour() {
        Syntax syntax = model.document.syntax.get();
        if (syntax.text().equals(model.document.text.get())) {
            marked = List.of();
        }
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
        markBrackets();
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
