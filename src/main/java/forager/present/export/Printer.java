package forager.present.export;

import forager.core.data.RowSink;
import java.io.IOException;
import java.io.Writer;

/** Writes one result as text. */
public interface Printer extends RowSink {
    /** Completes and flushes the text. It does not close the writer. */
    void finish() throws IOException;

    enum Format {
        TABLE,
        CSV,
        JSON;

        public Printer printer(Writer out) {
            return switch (this) {
                case TABLE -> new TablePrinter(out);
                case CSV -> new CsvPrinter(out);
                case JSON -> new JsonPrinter(out, true);
            };
        }
    }
}
