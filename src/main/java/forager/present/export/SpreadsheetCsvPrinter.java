package forager.present.export;

import de.siegmar.fastcsv.writer.QuoteStrategy;
import forager.core.data.Column;
import forager.core.data.Row;
import forager.present.results.ClipboardCells;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes {@link FileFormat#SPREADSHEET_CSV}. */
final class SpreadsheetCsvPrinter implements Printer {
    private final Writer out;
    private final CsvPrinter csv;

    SpreadsheetCsvPrinter(Writer out) {
        this.out = out;
        // A spreadsheet may be set to split at semicolons or tabs, which would start a new cell inside unquoted text.
        this.csv = new CsvPrinter(out, new QuoteStrategy() {
            @Override
            public boolean quoteEmpty(int line, int field) {
                return true;
            }

            @Override
            public boolean quoteValue(int line, int field, String value) {
                return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
            }
        });
    }

    @Override
    public void start(List<Column> columns) throws IOException {
        out.write('\uFEFF');
        csv.start(columns.stream()
                .map(column -> new Column(ClipboardCells.inert(column.name()), column.type()))
                .toList());
    }

    @Override
    public boolean accept(Row row) {
        @Nullable Object[] values = row.values().toArray();
        for (int i = 0; i < values.length; i++) {
            if (values[i] instanceof String || values[i] instanceof byte[]) {
                values[i] = ClipboardCells.inert(row.text(i));
            }
        }
        return csv.accept(Row.of(values));
    }

    @Override
    public void finish() throws IOException {
        csv.finish();
    }
}
