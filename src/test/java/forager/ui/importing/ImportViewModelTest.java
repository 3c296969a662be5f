package forager.ui.importing;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.ui.WindowlessTest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ImportViewModelTest extends WindowlessTest {
    private final ImportViewModel model =
            new ImportViewModel(scope, connection, consent, () -> workbench.importer(Optional.empty()));

    @Test
    void thePreviewAsksAndTheImportFollowsTheForm() throws IOException {
        model.choose(List.of(rig.write("Shop Sales.csv", "id,day\n1,03/04/2024\n2,05/06/2024\n")));
        assertThat(model.suggestedTable.get()).isEqualTo("imports.shop_sales");
        model.reading.choose(model.reading.choices.get(0));
        assertThat(model.reading.choices).isEmpty();
        model.columns.get(0).name().set("number");
        assertThat(valueOf(model.preview).rows().columns().get(0).name()).isEqualTo("number");
        model.start();
        assertThat(rig.rowsOf(valueOf(model.job).table())).containsExactly("1|2024-04-03", "2|2024-06-05");
        assertThat(connection.revision().get()).isOne();
    }

    @Test
    void aRenamedColumnCanPartitionTheTable() throws IOException {
        model.choose(List.of(rig.write("a.csv", "id,word\n1,a\n2,b\n")));
        model.partition.set("word");
        model.columns.get(1).name().set(" Zone_");
        model.start();
        assertThat(valueOf(model.job).columns()).extracting(Column::name).containsExactly("id", "zone_");
    }

    @Test
    void aBadNameOrACancelImportsNothing() throws IOException {
        model.choose(List.of(rig.write("a.csv", "id,word\n1,a\n")));
        model.table.set("nodot");
        model.start();
        assertThat(model.problem.get()).contains("is not a table name");
        model.table.set(rig.table("t").toString());
        cancel(model.job, model::start);
        assertThat(rig.tables()).isEmpty();
    }
}
