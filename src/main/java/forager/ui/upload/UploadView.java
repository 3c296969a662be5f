package forager.ui.upload;

import static forager.ui.common.Controls.bound;
import static forager.ui.common.Controls.button;
import static forager.ui.common.Controls.field;
import static forager.ui.common.Controls.onFilesDropped;
import static forager.ui.common.Controls.runButton;

import forager.present.export.TransferRows;
import forager.store.TransferReport;
import forager.ui.common.AsyncPane;
import forager.ui.common.ColumnPane;
import forager.ui.common.DialogService;
import forager.ui.common.Form;
import forager.ui.common.Placeholders;
import forager.ui.common.TaskView;
import forager.ui.common.ViewContext;
import forager.ui.connections.StoragePicker;
import forager.ui.grid.ResultGrid;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

public final class UploadView extends StackPane implements TaskView {
    private final UploadViewModel model;

    public UploadView(UploadViewModel model, ViewContext context) {
        this.model = model;
        onFilesDropped(this, model::add);
        DialogService dialogs = context.dialogs();
        TextArea paths = bound(
                new TextArea(),
                "upload-paths",
                model.paths,
                "Files or folders. Drop them here, or type one on each line with Shift+Enter");
        paths.setPrefRowCount(3);
        Button files = button("Add files…", () -> model.add(dialogs.files("Files to upload")));
        Button folder = button(
                "Add a folder…",
                () -> model.add(dialogs.folder("A folder to upload").stream().toList()));
        files.setMaxWidth(Double.MAX_VALUE);

        Form form = new Form();
        form.add("From", paths, new VBox(6, files, folder));
        form.add("Pattern", field("upload-pattern", model.pattern, "Every file, or only those like trip_data_*.csv"));
        form.add("Storage", new StoragePicker(context.app(), model.storage));
        form.add("Container", field("upload-container", model.container, "Created if it is missing"));
        form.add("Prefix", field("upload-prefix", model.prefix, "A folder in the container, such as raw/trips"));
        form.problem(model.problem);
        Button start = runButton("start-upload", "Upload", Feather.UPLOAD_CLOUD, model::start, model.upload);
        form.add("", Form.submitOnEnter(form, start));
        Node outcome = new AsyncPane<>(model.upload, report -> outcome(context, report), model::start);
        String explanation =
                "Identical blobs are skipped, and you are asked before a different one is replaced. An interrupted upload resumes where it stopped.";
        getChildren().add(form.page("Upload to storage", explanation, outcome));
    }

    @Override
    public List<Task<?>> tasks() {
        return List.of(new Task<>(model.upload, report -> new Ending(report.summary(), 0, Optional.empty())));
    }

    @Override
    public void fillFrom(TaskView other) {
        model.fillFrom(((UploadView) other).model);
    }

    private static Node outcome(ViewContext context, TransferReport report) {
        ColumnPane box = Placeholders.done(report.summary());
        box.add(new ResultGrid(context, TransferRows.of(report)));
        return box;
    }
}
