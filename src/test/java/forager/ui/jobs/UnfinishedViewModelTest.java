package forager.ui.jobs;

import static org.assertj.core.api.Assertions.assertThat;

import forager.ui.WindowlessTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UnfinishedViewModelTest extends WindowlessTest {
    private final List<String> changed = new ArrayList<>();

    private UnfinishedViewModel open() {
        var model = new UnfinishedViewModel(scope, consent, home, workbench::packs, name -> loader(), changed::add);
        model.find(workbench.transfers(), workbench::storeFor, progress -> workbench.unfinishedLoads());
        return model;
    }

    @BeforeEach
    void interruptALoad() throws IOException {
        Path last = rig.edgeFiles().resolve("trip_fare_12.csv");
        String whole = Files.readString(last);
        Files.writeString(last, whole + "CUT");
        rig.runPack("load", "taxi", rig.folder.resolve("edge")).failed(1);
        Files.writeString(last, whole);
    }

    @Test
    void aLoadIsResumed() {
        UnfinishedViewModel model = open();
        assertThat(model.items)
                .extracting(UnfinishedViewModel.Item::title)
                .containsExactly("Load taxi into " + rig.database + " on local");
        model.resume(model.items.get(0));
        assertThat(rig.rowsOf(rig.table("trip"))).hasSize(23);
        assertThat(changed).containsExactly("local");
        assertThat(open().items).isEmpty();
    }

    @Test
    void aLoadIsDiscarded() {
        UnfinishedViewModel model = open();
        model.discard(model.items.get(0));
        assertThat(rig.tables()).isEmpty();
        assertThat(open().items).isEmpty();
    }
}
