package forager.ui.storage;

import static org.assertj.core.api.Assertions.assertThat;

import forager.store.StorageEntry;
import forager.ui.WindowlessTest;
import forager.ui.common.RowSaver;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class BrowserViewModelTest extends WindowlessTest {
    private final StorageEntry entry = storageEntry();
    private final BrowserViewModel model = new BrowserViewModel(
            scope,
            dialogs,
            new RowSaver(scope, dialogs, workbench.export()),
            workbench.transfers(),
            store(entry),
            entry);

    @Test
    void blobsAreUploadedPreviewedDownloadedAndDeleted() throws IOException {
        model.refresh();
        assertThat(problemOf(model.listing)).as("there is no container yet").isNotEmpty();
        rig.write("z/inner.txt", "inner");
        model.upload(List.of(rig.write("a.txt", "Hello\n"), rig.folder.resolve("z")));
        assertThat(model.entries).extracting(blob -> blob.path().lastPart()).containsExactly("z", "a.txt");
        model.select(List.of(model.entries.get(1)));
        assertThat(valueOf(model.preview).lines()).containsExactly("Hello");
        model.download(List.of(model.entries.get(0)), rig.folder.resolve("down"));
        assertThat(rig.folder.resolve("down/z/inner.txt")).hasContent("inner");

        dialogs.agrees = false;
        model.delete(List.copyOf(model.entries));
        dialogs.agrees = true;
        model.delete(List.of(model.entries.get(0)));
        assertThat(model.entries).extracting(blob -> blob.path().lastPart()).containsExactly("a.txt");
    }
}
