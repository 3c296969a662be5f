package forager.ui.importing;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.growing;
import static forager.ui.common.Controls.label;
import static forager.ui.common.Controls.named;
import static forager.ui.common.Controls.row;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.spacer;
import static forager.ui.common.Controls.spoken;
import static forager.ui.common.Controls.styled;

import atlantafx.base.theme.Styles;
import forager.files.FileOutline;
import forager.files.ReadOption;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Function;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.css.PseudoClass;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.input.KeyCode;
import javafx.scene.input.MouseButton;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;

/** The file's own lines, marked with what was made of each. A click, or Enter, moves a boundary of the table to a line. */
final class OutlineView extends VBox {
    private static final String HEADER = "Header";

    OutlineView(ImportViewModel model) {
        super(6);
        StringProperty boundary = new SimpleStringProperty(HEADER);
        BiConsumer<FileOutline.Entry, Boolean> move = (line, extend) -> {
            if (boundary.get().equals(HEADER)) {
                model.moveHeader(line.number(), extend);
            } else {
                model.reading.of(ReadOption.LAST_LINE).set(String.valueOf(line.number()));
            }
        };
        ListView<FileOutline.Entry> lines = named(
                "import-lines",
                spoken("The file's lines", styled(new ListView<>(model.lines), Styles.DENSE, "outline")));
        lines.setFixedCellSize(22);
        lines.setCellFactory(list -> new LineCell(move));
        lines.setOnKeyPressed(key -> {
            FileOutline.Entry selected = lines.getSelectionModel().getSelectedItem();
            if (selected != null && (key.getCode() == KeyCode.ENTER || key.getCode() == KeyCode.SPACE)) {
                move.accept(selected, key.isShiftDown());
                key.consume();
            }
        });
        // The line that a question is about comes into view.
        model.reading.choices.subscribe(() -> model.reading.choices.stream()
                .limit(1)
                .filter(choice -> choice.option() == ReadOption.LAST_LINE || choice.option() == ReadOption.HEADER_LINE)
                .forEach(choice -> lines.scrollTo((int) model.lines.stream()
                        .filter(line -> line.number() < Long.parseLong(choice.value()) - 1)
                        .count())));
        lines.setMinHeight(60);
        lines.setPrefHeight(60);
        Label hint = label("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
        hint.textProperty().bind(boundary.map(chosen -> chosen.equals(HEADER) ? "Shift adds a line" : ""));
        getChildren()
                .addAll(
                        row(
                                label("A click sets the"),
                                named(
                                        "import-boundary",
                                        segments(List.of(HEADER, "Last row"), boundary, Function.identity())),
                                hint,
                                spacer(),
                                named(
                                        "import-find-table",
                                        button("Reset", model::forgetBoundaries, Styles.FLAT, Styles.SMALL))),
                        growing(lines));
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
            setText(
                    line == null
                            ? null
                            : "%5d  %-7s  %s"
                                    .formatted(
                                            line.number(),
                                            line.role() == FileOutline.Role.UNDECIDED ? "" : word(line.role()),
                                            line.text().replace('\t', '→').replaceAll("\\p{Cc}", "·")));
        }

        private static String word(FileOutline.Role role) {
            return role.name().toLowerCase(Locale.ROOT);
        }
    }
}
