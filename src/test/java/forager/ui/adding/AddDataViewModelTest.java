package forager.ui.adding;

import static org.assertj.core.api.Assertions.assertThat;

import forager.feature.pack.Packs;
import forager.ui.WindowlessTest;
import forager.ui.importing.ImportViewModel;
import forager.ui.load.LoadViewModel;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class AddDataViewModelTest extends WindowlessTest {
    private final Packs packs = workbench.packs();
    private final AddDataViewModel model = new AddDataViewModel(
            scope,
            home,
            packs,
            new LoadViewModel(scope, connection, consent, this::loader, packs),
            new ImportViewModel(scope, connection, consent, () -> workbench.importer(Optional.empty())));

    @Test
    void aPacksFolderIsRecognisedAndAFewOfItsFilesAreOnlyOffered() throws IOException {
        Path folder = rig.edgeFiles();
        model.typedPath.set(" \"" + folder + "\" ");
        model.chooseTyped();
        assertThat(model.way.get()).isEqualTo(AddDataViewModel.Way.PACK);
        assertThat(model.offer.get()).contains(packs.get("taxi").title()).doesNotContain("would load");
        model.choose(List.of(folder.resolve("trip_fare_1.csv"), folder.resolve("trip_fare_3.csv")));
        assertThat(model.way.get()).isEqualTo(AddDataViewModel.Way.TABLE);
        assertThat(model.offer.get()).endsWith("It would load all 8 in their folder.");
    }

    @Test
    void anyOtherFileIsImportedAndAMissingOneIsNamed() throws IOException {
        model.usePack(Optional.empty());
        model.choose(List.of(rig.write("sales.csv", "a,b\n1,2\n")));
        assertThat(model.way.get()).isEqualTo(AddDataViewModel.Way.TABLE);
        assertThat(model.offer.get()).isEmpty();
        String header =
                String.join(",", packs.get("stackexchange").tables().get(0).expected());
        model.choose(List.of(rig.write("export.csv", header + "\n" + header.replaceAll("[^,]+", "1") + "\n")));
        assertThat(model.offer.get())
                .as("by its header")
                .contains(packs.get("stackexchange").title());
        model.choose(List.of(rig.folder.resolve("absent.csv")));
        assertThat(model.problem.get()).startsWith("There is no file or folder");
        model.typedPath.set("s3a://bucket/raw");
        assertThat(model.problem.get()).isEmpty();
        model.chooseTyped();
        assertThat(model.way.get()).isEqualTo(AddDataViewModel.Way.PACK);
    }
}
