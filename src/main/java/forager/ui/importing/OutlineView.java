package forager.ui.importing;

import static forager.ui.common.Controls.dense;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.linkButton;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.files.Ambiguity;
import forager.files.FileOutline;
import forager.files.ReadOption;
import forager.ui.common.ColumnPane;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import org.jspecify.annotations.Nullable;

/** The file's own lines, marked with what was made of each. A click, or Enter, moves a boundary of the table to a line. */
final class OutlineView extends ColumnPane {
    private static final String HEADER = "Header";

    OutlineView(ImportViewModel model) {
        setSpacing(6);
        StringProperty boundary = new SimpleStringProperty(HEADER);
        BiConsumer<FileOutline.Entry, Boolean> move = (line, extend) -> {
            if (boundary.get().equals(HEADER)) {
                model.moveHeader(line.number(), extend);
            } else {
                model.reading.of(ReadOption.LAST_LINE).set(String.valueOf(line.number()));
            }
        };
        ListView<FileOutline.Entry> lines =
                styled(dense("import-lines", "The file's lines", new ListView<>(model.lines)), "outline");
        lines.setFixedCellSize(22);
        lines.setCellFactory(list -> new LineCell(move));
        lines.setOnKeyPressed(key -> {
            FileOutline.Entry selected = lines.getSelectionModel().getSelectedItem();
            if (selected != null && (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.SPACE)) {
                move.accept(selected, key.isShiftDown());
                key.consume();
            }
        });
        model.reading.choices.subscribe(() -> scrollToQuestion(lines, model.reading.choices));
        lines.setMinHeight(60);
        lines.setPrefHeight(60);
        Label hint = label(
                boundary.map(chosen -> chosen.equals(HEADER) ? "Shift adds a line" : ""),
                Styles.TEXT_MUTED,
                Styles.TEXT_SMALL);
        Node boundaries =
                named("import-boundary", segments(List.of(HEADER, "Last row"), boundary, Function.identity()));
        Node reset = named("import-find-table", linkButton("Reset", model::forgetBoundaries));
        add(row(label("A click sets the"), boundaries, hint, spacer(), reset), growing(lines));
    }

    /** If the choices are about the header or the last line, brings that line into view. */
    private static void scrollToQuestion(ListView<FileOutline.Entry> lines, List<Ambiguity.Choice> choices) {
        if (!choices.isEmpty()
                && EnumSet.of(ReadOption.HEADER_LINE, ReadOption.LAST_LINE)
                        .contains(choices.get(0).option())) {
            long above = Long.parseLong(choices.get(0).value().split("-", 2)[0]) - 1;
            lines.scrollTo((int) lines.getItems().stream()
                    .filter(line -> line.number() < above)
                    .count());
        }
    }

    private static final class LineCell extends ListCell<FileOutline.Entry> {
        LineCell(BiConsumer<FileOutline.Entry, Boolean> move) {
            setPrefWidth(0);
            setOnMouseClicked(click -> {
                if (!isEmpty() && click.getButton() == MouseButton.PRIMARY) {
                    move.accept(getItem(), click.isShiftDown());
                }
            });
        }

        @Override
        protected void updateItem(FileOutline.@Nullable Entry line, boolean empty) {
            super.updateItem(line, empty);
            for (FileOutline.Role role : FileOutline.Role.values()) {
                pseudoClassStateChanged(PseudoClass.getPseudoClass(word(role)), line != null && line.role() == role);
            }
            setText(line == null ? null : text(line));
        }

        private static String text(FileOutline.Entry line) {
            String role = line.role() == FileOutline.Role.UNDECIDED ? "" : word(line.role());
            String text = line.text().replace('\t', '→').replaceAll("\\p{Cc}", "·");
            return "%5d  %-7s  %s".formatted(line.number(), role, text);
        }

        private static String word(FileOutline.Role role) {
            return role.name().toLowerCase(Locale.ROOT);
        }
    }
}
