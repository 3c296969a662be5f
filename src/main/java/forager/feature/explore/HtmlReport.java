package forager.feature.explore;

import static forager.present.results.Html.escape;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.home.PendingFile;
import forager.core.job.Quantities;
import forager.feature.pack.Exploration;
import forager.feature.pack.Pack;
import forager.present.chart.Charts;
import forager.present.chart.Palette;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jfree.chart.JFreeChart;

/** An overview as one page that needs nothing else: its charts are inside it, and it has no scripts. */
public final class HtmlReport {
    private static final int SHOWN_ROWS = 500;
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s</title>
            <style>
            body { font: 15px/1.5 system-ui, sans-serif; color: #24292f; background: #fff; max-width: 800px; margin: 2em auto; padding: 0 1em }
            .muted { color: #57606a } .warning { color: #9a6700 } img { width: 100%% } section { margin-top: 2.5em }
            .figures { display: flex; flex-wrap: wrap; gap: 12px }
            .figures div { flex: 1; border: 1px solid #d0d7de; border-radius: 6px; padding: 8px 12px } .figures b { display: block; font-size: 22px }
            table { border-collapse: collapse } td, th { border-bottom: 1px solid #d0d7de; padding: 3px 10px; text-align: left }
            .number { text-align: right } details { overflow-x: auto } summary { cursor: pointer; color: #0969da }
            </style></head><body>
            <h1>%1$s</h1>
            <p class="muted">%2$s</p>
            <div class="figures">%3$s</div>
            %4$s</body></html>
            """;

    private HtmlReport() {}

    /** @param warehouse where the findings came from, as the reader should know it */
    public static void save(Pack pack, String warehouse, List<ExplorationResult> all, Path file) throws IOException {
        StringBuilder sections = new StringBuilder();
        for (ExplorationResult answer : all) {
            sections.append(section(answer));
        }
        String asOf = all.stream()
                .findFirst()
                .map(first -> DateTimeFormatter.ofPattern("', as of 'yyyy-MM-dd HH:mm z", Locale.US)
                        .format(first.asOf().atZone(ZoneId.systemDefault())))
                .orElse("");
        String figures = all.stream()
                .flatMap(answer -> answer.headlines().stream())
                .map(figure -> "<div>%s<b>%s</b><span class=\"muted\">%s</span></div>"
                        .formatted(escape(figure.label()), escape(figure.brief()), escape(figure.exact())))
                .collect(joining());
        String page = PAGE.formatted(
                escape(pack.title()),
                escape((pack.description() + " From " + warehouse + asOf + ". " + ExplorationResult.staleness(all))
                        .strip()),
                figures,
                sections);
        PendingFile.write(file, page.getBytes(UTF_8));
    }

    private static String section(ExplorationResult answer) throws IOException {
        Exploration exploration = answer.exploration();
        StringBuilder html = new StringBuilder("<section><h2>%s</h2><p>%s <span class=\"muted\">%s</span></p>\n"
                .formatted(escape(exploration.title()), escape(exploration.question()), escape(answer.caption())));
        answer.warning()
                .ifPresent(warning -> html.append("<p class=\"warning\">")
                        .append(escape(warning))
                        .append("</p>\n"));
        Optional<JFreeChart> chart = answer.chart(Palette.LIGHT);
        if (chart.isPresent()) {
            html.append("<img alt=\"%s\" src=\"data:image/png;base64,%s\">\n"
                    .formatted(
                            escape(exploration.title()),
                            Base64.getEncoder().encodeToString(Charts.png(List.of(chart.get())))));
        }
        Result result = answer.result();
        String count = (result.rows().size() > SHOWN_ROWS ? "The first " + SHOWN_ROWS + " of " : "")
                + (result.cutOff() ? "more than " : "")
                + Quantities.count(result.rows().size(), "row");
        return html.append("<details%s><summary>%s</summary>%s</details>\n"
                        .formatted(chart.isPresent() ? "" : " open", count, table(result)))
                .append("<details><summary>SQL</summary><pre>%s</pre></details></section>\n"
                        .formatted(escape(answer.sql())))
                .toString();
    }

    private static String table(Result result) {
        StringBuilder html = new StringBuilder("<table><tr>");
        result.columns()
                .forEach(column -> html.append("<th" + alignment(column) + ">" + escape(column.name()) + "</th>"));
        for (Row row :
                result.rows().subList(0, Math.min(SHOWN_ROWS, result.rows().size()))) {
            html.append("</tr>\n<tr>");
            for (int i = 0; i < result.columns().size(); i++) {
                html.append("<td")
                        .append(alignment(result.columns().get(i)))
                        .append(">")
                        .append(row.get(i) == null ? "<i class=\"muted\">NULL</i>" : escape(row.text(i)))
                        .append("</td>");
            }
        }
        return html.append("</tr></table>").toString();
    }

    private static String alignment(Column column) {
        return column.kind().isNumber() ? " class=\"number\"" : "";
    }
}
