package forager.present.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import forager.core.data.Column;
import forager.core.data.Row;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** NULL is an empty field, and empty text is {@code ""}. */
final class CsvPrinter implements Printer {
    private final CsvWriter csv;

    CsvPrinter(Writer out) {
        this(out, QuoteStrategies.EMPTY);
    }

    CsvPrinter(Writer out, QuoteStrategy quoting) {
        csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(quoting)
                .build(out);
    }

    @Override
    public void start(List<Column> columns) {
        csv.writeRecord(columns.stream().map(Column::name).toList());
    }

    @Override
    public boolean accept(Row row) {
        @Nullable String[] fields = new String[row.values().size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = row.get(i) == null ? null : row.text(i);
        }
        csv.writeRecord(fields);
        return true;
    }

    @Override
    public void finish() throws IOException {
        csv.flush();
    }
}
