package forager.ui.pipeline;

import static forager.ui.common.Controls.field;

import forager.core.job.Work;
import forager.feature.pipeline.PipelineExport;
import forager.store.BlobPath;
import forager.ui.common.Form;
import forager.ui.common.ViewContext;
import java.util.Map;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

public final class PipelineExportDialog {
    private PipelineExportDialog() {}

    /** @param values the variables' present values, which become the defaults */
    public static void open(ViewContext context, String name, String script, Map<String, String> values) {
        StringProperty folder = new SimpleStringProperty(PipelineExport.DEFAULT_FOLDER);
        Form form = new Form();
        form.add("Script's folder", field("script-folder", folder, "CONTAINER/PREFIX"));
        form.hint(
                "Data Factory reads the script from Blob Storage. Its variables become the pipeline's parameters, with their present values as defaults, but for secrets.");
        form.ask(context.dialogs(), "Export as a Data Factory pipeline", "Export", () -> {
            String typed = folder.get();
            context.dialogs().fileToSave(name, "json").ifPresent(file -> {
                Work<String> writing = progress -> PipelineExport.write(script, values, BlobPath.parse(typed), file);
                context.scope().runMinor("Export as a pipeline", writing, context.scope()::warn);
            });
        });
    }
}
