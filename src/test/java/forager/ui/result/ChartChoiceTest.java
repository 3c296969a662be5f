package forager.ui.result;

import static org.assertj.core.api.Assertions.assertThat;

import forager.core.data.Column;
import forager.present.chart.ChartSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChartChoiceTest {
    private final List<String> stored = new ArrayList<>();
    private final ChartChoice choice = new ChartChoice(List.of(), lines -> {
        stored.clear();
        stored.addAll(lines);
    });

    @Test
    void eachResultGetsItsChartBackFromWhatWasStored() {
        ChartSpec line = ChartSpec.parse("line x=day y=`sum(n)` title=\"Per day\"");
        ChartSpec bar = ChartSpec.parse("bar x=kind y=price measure=mean");
        Stream.of(ChartSpec.parse("bar x=day y=`sum(n)`"), line, bar).forEach(choice::remember);
        stored.add("no such chart");

        ChartChoice restarted = new ChartChoice(stored, lines -> {});
        assertThat(restarted.forResult(Column.listOf("day date, sum(n) int"))).contains(line);
        assertThat(restarted.forResult(Column.listOf("kind string, price int"))).contains(bar);
        assertThat(restarted.forResult(Column.listOf("other int"))).isEmpty();
    }

    @Test
    void aColumnThatMayQuoteASecretIsNotStored() {
        choice.remember(ChartSpec.parse("bar x=`aes_decrypt(c,'k')`"));
        assertThat(stored).isEmpty();
        assertThat(choice.forResult(Column.listOf("aes_decrypt(c,'k') string"))).isPresent();
    }
}
