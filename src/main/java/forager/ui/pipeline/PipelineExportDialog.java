package forager.ui.pipeline;

import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.whenAnswered;

import forager.feature.pipeline.PipelineExport;
import forager.store.BlobPath;
import forager.ui.common.AppContext;
import forager.ui.common.Form;
import java.util.Map;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;

public final class PipelineExportDialog {
    private PipelineExportDialog() {}

    /** @param values the variables' present values, which become the defaults */
    public static void open(AppContext app, String name, String script, Map<String, String> values) {
        StringProperty folder = new SimpleStringProperty(PipelineExport.DEFAULT_FOLDER);
        Form form = new Form();
        form.add("Script's folder", field("script-folder", folder, "CONTAINER/PREFIX"));
        form.hint(
                "Data Factory reads the script from Blob Storage. Its variables become the pipeline's parameters, with their present values as defaults, but for secrets.");
        ButtonType export = new ButtonType("Export", ButtonBar.ButtonData.OK_DONE);
        Dialog<ButtonType> dialog =
                app.dialogs().dialog("Export as a Data Factory pipeline", form, ButtonType.CANCEL, export);
        dialog.getDialogPane().setPrefWidth(540);
        whenAnswered(dialog, export, () -> {
            String typed = folder.get();
            app.dialogs()
                    .fileToSave(name, "json")
                    .ifPresent(file -> app.runMinor(
                            "Export as a pipeline",
                            progress -> PipelineExport.write(script, values, BlobPath.parse(typed), file),
                            app::warn));
        });
    }
}
