package forager.feature.explore;

import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.present.chart.Charts;
import forager.present.chart.Palette;
import forager.present.export.HtmlPage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jfree.chart.JFreeChart;

/** An overview as one page that needs nothing else: its charts are inside it, and it has no scripts. */
public final class HtmlReport {
    private HtmlReport() {}

    /** @param warehouse where the findings came from, as the reader should know it */
    public static void save(Pack pack, String warehouse, List<ExplorationResult> all, Path file) throws IOException {
        String asOf = all.stream()
                .findFirst()
                .map(first -> ", " + HtmlPage.asOf(first.asOf()))
                .orElse("");
        HtmlPage page = new HtmlPage(
                pack.title(),
                (pack.description() + " From " + warehouse + asOf + ". " + ExplorationResult.staleness(all)).strip());
        for (ExplorationResult answer : all) {
            Exploration exploration = answer.exploration();
            answer.headlines().forEach(figure -> page.addFigure(figure.label(), figure.brief(), figure.exact()));
            Optional<JFreeChart> chart = answer.chart(Palette.LIGHT);
            Optional<byte[]> picture =
                    chart.isPresent() ? Optional.of(Charts.png(List.of(chart.get()))) : Optional.empty();
            page.add(new HtmlPage.Section(
                    exploration.title(),
                    exploration.question(),
                    answer.caption(),
                    answer.warning().orElse(""),
                    picture.map(Base64.getEncoder()::encodeToString).orElse(""),
                    answer.result(),
                    answer.sql()));
        }
        page.save(file);
    }
}
