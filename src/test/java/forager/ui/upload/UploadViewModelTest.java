package forager.ui.upload;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.job.Progress;
import forager.store.BlobPath;
import forager.store.StorageEntry;
import forager.ui.WindowlessTest;
import forager.ui.connections.StorageChoice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class UploadViewModelTest extends WindowlessTest {
    @Test
    void filesGoToTheChosenEntrysContainer() throws IOException {
        UploadViewModel model =
                new UploadViewModel(scope, consent, new StorageChoice(settings), workbench.transfers(), this::store);
        model.start();
        assertThat(model.problem.get()).isEqualTo("Choose a storage entry, or add one.");
        StorageEntry entry = storageEntry();
        model.storage.name.set(entry.name());
        model.start();
        assertThat(model.problem.get()).isEqualTo("Add the files or folders to upload.");
        Path file = rig.write("a.txt", "a");
        model.add(List.of(file, file));
        cancel(model.upload, model::start);
        model.start();
        assertThat(valueOf(model.upload).summary()).startsWith("Uploaded 1 file");
        assertThat(store(entry).listRecursively(new BlobPath(rig.database, ""), new Progress()))
                .hasSize(1);
    }
}
