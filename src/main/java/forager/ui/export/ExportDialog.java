package forager.ui.export;

import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.choice;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.message;
import static forager.ui.common.Controls.segments;
import static forager.ui.common.Controls.shownIf;

import atlantafx.base.theme.Styles;
import forager.present.export.FileFormat;
import forager.store.StorageEntry;
import forager.ui.common.Form;
import java.util.List;
import java.util.function.Supplier;
import javafx.beans.binding.BooleanBinding;
import javafx.collections.FXCollections;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import org.kordamp.ikonli.feather.Feather;

public final class ExportDialog {
    private ExportDialog() {}

    /** @param rows asked for when the button is pressed */
    public static Button opener(ExportViewModel model, Supplier<Exportable> rows) {
        Button open = button("Export…", Feather.SHARE, () -> show(model, rows.get()), Styles.FLAT, "export");
        open.disableProperty().bind(model.job().running());
        return open;
    }

    /** What the last export saved. */
    public static Node outcome(ExportViewModel model) {
        return message(
                model.job().state().map(state -> model.job().value().orElse("")), Styles.SUCCESS, Styles.TEXT_SMALL);
    }

    private static void show(ExportViewModel model, Exportable rows) {
        model.offer(rows);
        BooleanBinding toBlobs = model.place.isEqualTo(ExportViewModel.Place.BLOBS);
        BooleanBinding toLocal = model.place.isEqualTo(ExportViewModel.Place.LOCAL);
        Form form = new Form();
        form.add("To", segments(List.of(ExportViewModel.Place.values()), model.place, place -> switch (place) {
            case COMPUTER -> "A file";
            case BLOBS -> "Blob Storage";
            case LOCAL -> "Keep locally";
        }));
        shownIf(
                toLocal.not(),
                form.add(
                        "Format",
                        choice(
                                "export-format",
                                FXCollections.observableArrayList(FileFormat.values()),
                                model.format,
                                FileFormat::title)));
        shownIf(
                toBlobs,
                form.add(
                        "Account",
                        choice(
                                "export-account",
                                FXCollections.observableArrayList(
                                        model.app.settings().get().storage()),
                                model.entry,
                                StorageEntry::name)));
        shownIf(toBlobs, form.add("Folder", field("export-folder", model.folder, "CONTAINER/PREFIX")));
        shownIf(toBlobs, form.add("Name", field("export-name", model.name, "")));
        shownIf(toLocal, form.add("Table on Local", field("export-table", model.table, "DATABASE.TABLE")));
        shownIf(
                toLocal.not().and(model.format.isEqualTo(FileFormat.SPREADSHEET_CSV)),
                form.hint(
                        "Text that would be taken for a formula gets an apostrophe in front. For other programs, choose Raw CSV."));
        form.hint(("Every row is saved, whatever a grid shows. " + rows.caveat()).strip());
        form.message(model.problem, Styles.DANGER, "problem");
        form.setPrefHeight(290);
        ButtonType export = new ButtonType("Export", ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog =
                model.app.dialogs().dialog("Export " + rows.suggestedName().table(), form, ButtonType.CANCEL, export);
        dialog.getDialogPane().setPrefWidth(540);
        dialog.getDialogPane().lookupButton(export).addEventFilter(ActionEvent.ACTION, event -> {
            if (!model.start(rows)) {
                event.consume();
            }
        });
        dialog.show();
    }
}
