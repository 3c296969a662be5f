package forager.present.results;

import forager.core.data.Column;
import forager.core.data.Row;
import forager.core.job.Failure;
import forager.core.job.Progress;
import forager.core.job.Quantities;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Cells for the clipboard, as tab-separated text and as an HTML table. In neither can a text become a formula. */
public record ClipboardCells(String text, String html) {
    public static final int MAX_CELLS = 1_000_000;
    private static final int MAX_CHARACTERS = 20_000_000;
    private static final int PAGE = 2000;
    private static final Pattern FORMULA = Pattern.compile("\\s*[=+@-]");
    private static final Pattern NEEDS_QUOTES = Pattern.compile("[\t\r\n]|^\"");

    /** A rectangle of cells, with both ends included. */
    public record Range(int firstRow, int lastRow, int firstColumn, int lastColumn) {
        public boolean contains(int row, int column) {
            return row >= firstRow && row <= lastRow && column >= firstColumn && column <= lastColumn;
        }
    }

    public static ClipboardCells of(Rows rows, Range range, boolean withHeader, Progress progress) {
        List<Column> columns = rows.columns().subList(range.firstColumn(), range.lastColumn() + 1);
        if ((range.lastRow() - range.firstRow() + 1L) * columns.size() > MAX_CELLS) {
            throw tooMuch();
        }
        StringJoiner text = new StringJoiner("\n");
        StringBuilder html = new StringBuilder("<meta charset=\"utf-8\"><table>");
        if (withHeader) {
            add(Row.of(columns.stream().map(Column::name).toArray()), text, html);
        }
        for (int from = range.firstRow(); from <= range.lastRow(); from += PAGE) {
            for (Row row : rows.read(from, Math.min(PAGE, range.lastRow() - from + 1), progress)) {
                add(new Row(row.values().subList(range.firstColumn(), range.lastColumn() + 1)), text, html);
                if (text.length() > MAX_CHARACTERS) {
                    throw tooMuch();
                }
            }
        }
        return new ClipboardCells(text.toString(), html + "</table>");
    }

    /** Text that no spreadsheet takes for a formula. To those, an apostrophe says that text follows. */
    public static String inert(String text) {
        return FORMULA.matcher(text).lookingAt() ? "'" + text : text;
    }

    private static Failure tooMuch() {
        return new Failure("The clipboard takes at most " + Quantities.count(MAX_CELLS, "cell") + " and "
                + Quantities.count(MAX_CHARACTERS, "character") + ". Export the rows instead.");
    }

    private static void add(Row row, StringJoiner text, StringBuilder html) {
        StringJoiner line = new StringJoiner("\t");
        html.append("<tr>");
        for (int i = 0; i < row.values().size(); i++) {
            String value = row.text(i);
            boolean isText = row.get(i) instanceof String || row.get(i) instanceof byte[];
            String inert = isText ? inert(value) : value;
            line.add(NEEDS_QUOTES.matcher(inert).find() ? '"' + inert.replace("\"", "\"\"") + '"' : inert);
            html.append(isText ? "<td style='mso-number-format:\"\\@\"'>" : "<td>")
                    .append(Html.escape(inert))
                    .append("</td>");
        }
        text.add(line.toString());
        html.append("</tr>");
    }
}
