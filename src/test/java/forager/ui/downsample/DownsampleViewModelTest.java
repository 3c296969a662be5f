package forager.ui.downsample;

import static org.assertj.core.api.Assertions.assertThat;

import forager.engine.MissingTableException;
import forager.ui.WindowlessTest;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DownsampleViewModelTest extends WindowlessTest {
    @Test
    void aTableIsSampledByClass() {
        var model = new DownsampleViewModel(
                scope,
                connection,
                consent,
                workbench.packs(),
                Optional.of(sales()),
                workbench.sampleStream(Optional.empty()),
                () -> {});
        assertThat(model.columns).containsExactly("id", "kind", "price", "day");
        model.fraction.set("200%");
        model.start();
        assertThat(model.problem.get()).isNotEmpty();
        model.bySize.set(true);
        model.size.set("20");
        model.classes.set("kind");
        cancel(model.sample, model::start);
        model.start();
        assertThat(rig.rowsOf(valueOf(model.sample).report().table()))
                .hasSize(20)
                .filteredOn(row -> row.contains("|a|"))
                .hasSize(5);
        assertThat(connection.revision().get()).isOne();
        model.source.set("Shop.Sales_Sample");
        model.table.set("shop.sales_sample");
        model.start();
        assertThat(problemOf(model.sample)).contains("which they come from");
    }

    @Test
    void aPacksSampleGoesBesideItsTables() {
        var model = new DownsampleViewModel(
                scope,
                connection,
                consent,
                workbench.packs(),
                Optional.empty(),
                workbench.sampleStream(Optional.empty()),
                () -> {});
        model.start();
        assertThat(model.problem.get()).startsWith("Choose the table to sample");
        model.source.set(sales().toString());
        assertThat(model.columns).contains("price");
        assertThat(model.defaultTable.get()).isEqualTo("shop.sales_sample");
        model.usePack(rig.taxi());
        connection.useDatabase(model.pack.get(), "empty");
        assertThat(model.defaultTable.get()).isEqualTo("empty.nyctaxi_downsampled_dataset");
        model.start();
        assertThat(model.sample.failure().orElseThrow()).isInstanceOf(MissingTableException.class);
    }
}
