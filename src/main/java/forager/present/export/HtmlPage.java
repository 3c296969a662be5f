package forager.present.export;

import static forager.present.results.Html.escape;
import static java.nio.charset.StandardCharsets.UTF_8;

import forager.core.data.Column;
import forager.core.data.Result;
import forager.core.data.Row;
import forager.core.home.PendingFile;
import forager.core.job.Quantities;
import forager.present.results.ColumnFormat;
import forager.present.results.NumberDisplay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** A report as one page that needs nothing else: its charts are inside it, and it has no scripts. */
public final class HtmlPage {
    private static final int SHOWN_ROWS = 500;
    private static final String PAGE = """
            <!DOCTYPE html>
            <html lang="en"><head><meta charset="utf-8">
            <meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
            <meta name="viewport" content="width=device-width, initial-scale=1">
            <title>%1$s</title>
            <style>
            body { font: 15px/1.5 system-ui, sans-serif; color: #24292f; background: #fff; max-width: 800px; margin: 2em auto; padding: 0 1em }
            .muted { color: #57606a } .warning { color: #9a6700 } img { width: 100%% } section { margin-top: 2.5em } .notes { white-space: pre-wrap }
            .figures { display: flex; flex-wrap: wrap; gap: 12px }
            .figures div { flex: 1; border: 1px solid #d0d7de; border-radius: 6px; padding: 8px 12px }
            .figures b { display: block; font-size: 22px }
            table { border-collapse: collapse } td, th { border-bottom: 1px solid #d0d7de; padding: 3px 10px; text-align: left }
            .number { text-align: right; font-variant-numeric: tabular-nums } details { overflow-x: auto } summary { cursor: pointer; color: #0969da }
            </style></head><body>
            <h1>%1$s</h1>
            <p class="muted">%2$s</p>
            %3$s<div class="figures">%4$s</div>
            %5$s</body></html>
            """;

    /**
     * Empty text stands for none.
     *
     * @param picture a PNG in Base64
     */
    public record Section(
            String title, String text, String caption, String warning, String picture, Result rows, String sql) {}

    private final String title;
    private final String lead;
    private final StringBuilder notes = new StringBuilder();
    private final StringBuilder figures = new StringBuilder();
    private final StringBuilder sections = new StringBuilder();

    public HtmlPage(String title, String lead) {
        this.title = title;
        this.lead = lead;
    }

    public static String asOf(Instant time) {
        return DateTimeFormatter.ofPattern("'as of 'yyyy-MM-dd HH:mm z", Locale.US)
                .format(time.atZone(ZoneId.systemDefault()));
    }

    public void addNote(String text) {
        notes.append(text.isBlank() ? "" : "<p class=\"notes\">" + escape(text) + "</p>\n");
    }

    public void addFigure(String label, String brief, String remark) {
        figures.append("<div>%s<b>%s</b><span class=\"muted\">%s</span></div>"
                .formatted(escape(label), escape(brief), escape(remark)));
    }

    public void add(Section section) {
        sections.append("<section><h2>%s</h2><p>%s <span class=\"muted\">%s</span></p>\n"
                .formatted(escape(section.title), escape(section.text), escape(section.caption)));
        if (!section.warning.isEmpty()) {
            sections.append("<p class=\"warning\">" + escape(section.warning) + "</p>\n");
        }
        if (!section.picture.isEmpty()) {
            sections.append("<img alt=\"%s\" src=\"data:image/png;base64,%s\">\n"
                    .formatted(escape(section.title), section.picture));
        }
        Result rows = section.rows;
        String count = (rows.rows().size() > SHOWN_ROWS ? "The first " + SHOWN_ROWS + " of " : "")
                + (rows.cutOff() ? "more than " : "")
                + Quantities.count(rows.rows().size(), "row");
        sections.append("<details%s><summary>%s</summary>%s</details>\n"
                .formatted(section.picture.isEmpty() ? " open" : "", count, table(rows)));
        sections.append(
                        section.sql.isEmpty()
                                ? ""
                                : "<details><summary>SQL</summary><pre>%s</pre></details>"
                                        .formatted(escape(section.sql)))
                .append("</section>\n");
    }

    public void save(Path file) throws IOException {
        PendingFile.write(
                file,
                PAGE.formatted(escape(title), escape(lead), notes, figures, sections)
                        .getBytes(UTF_8));
    }

    private static String table(Result result) {
        StringBuilder html = new StringBuilder("<table><tr>");
        result.columns()
                .forEach(column -> html.append("<th" + alignment(column) + ">" + escape(column.name()) + "</th>"));
        List<Row> rows =
                result.rows().subList(0, Math.min(SHOWN_ROWS, result.rows().size()));
        List<ColumnFormat> formats = IntStream.range(0, result.columns().size())
                .mapToObj(i -> ColumnFormat.of(result.columns().get(i), rows, i, NumberDisplay.READABLE))
                .toList();
        for (Row row : rows) {
            html.append("</tr>\n<tr>");
            for (int i = 0; i < result.columns().size(); i++) {
                String readable = formats.get(i).text(row, i);
                html.append("<td")
                        .append(alignment(result.columns().get(i)))
                        .append(readable.equals(row.text(i)) ? "" : " title=\"" + escape(row.text(i)) + "\"")
                        .append(">")
                        .append(row.get(i) == null ? "<i class=\"muted\">NULL</i>" : escape(readable))
                        .append("</td>");
            }
        }
        return html.append("</tr></table>").toString();
    }

    private static String alignment(Column column) {
        return column.kind().isNumber() ? " class=\"number\"" : "";
    }
}
