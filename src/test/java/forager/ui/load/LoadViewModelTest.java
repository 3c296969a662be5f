package forager.ui.load;

import static org.assertj.core.api.Assertions.assertThat;

import forager.files.Ambiguity;
import forager.testing.Rig;
import forager.testing.TaxiData;
import forager.ui.WindowlessTest;
import forager.ui.common.Milestone;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class LoadViewModelTest extends WindowlessTest {
    private final LoadViewModel model = new LoadViewModel(scope, connection, consent, this::loader, workbench.packs());

    @Test
    void theFormSaysWhatItWouldLoadAndACancelLoadsNothing() {
        model.start();
        assertThat(model.problem.get()).isEqualTo("Choose the folder that holds the files.");
        model.folder.set(TaxiData.EDGE.files().toString());
        model.database.set(rig.database);
        assertThat(valueOf(model.look)).startsWith("8 files");
        cancel(model.load, model::start);
        assertThat(rig.tables()).isEmpty();
    }

    @Test
    void anAmbiguousDateStopsTheLoadUntilAChoiceIsMadeAndTheLoadOutlivesItsTab() throws IOException {
        String trips = Rig.read(TaxiData.EDGE.files().resolve("trip_data_3.csv"));
        rig.write("raw/trip_data_3.csv", trips.replaceAll("2013-03-\\d\\d", "03/04/2013"));
        rig.write("raw/trip_fare_3.csv", Rig.read(TaxiData.EDGE.files().resolve("trip_fare_3.csv")));
        model.folder.set(rig.folder.resolve("raw").toString());
        model.database.set(rig.database);
        model.start();
        assertThat(problemOf(model.load)).contains("could have the day or the month first");
        assertThat(model.reading.choices)
                .extracting(Ambiguity.Choice::label)
                .containsExactly("day first", "month first");

        model.reading.choose(model.reading.choices.get(1));
        holdJobs();
        model.start();
        scope.close();
        releaseJobs();
        assertThat(model.reading.choices).isEmpty();
        assertThat(rig.rowsOf(rig.table("trip"))).hasSize(6).allMatch(row -> row.contains("2013-03-04"));
        assertThat(connection.revision().get()).isOne();
        assertThat(connection.rememberedDatabase(model.pack.get())).contains(rig.database);
        assertThat(Milestone.LOAD.isReached(workbench.settingsStore().read())).isTrue();
    }
}
