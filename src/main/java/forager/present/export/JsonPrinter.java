package forager.present.export;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import forager.core.data.Column;
import forager.core.data.Row;
import java.io.IOException;
import java.io.Writer;
import java.util.List;

/** One object on each line, in an array or as JSON Lines. JSON has no NaN or infinity, so those are written as text. */
final class JsonPrinter implements Printer {
    private static final JsonFactory JSON = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build();

    private final Writer out;
    private List<Column> columns = List.of();
    private List<Column.Kind> kinds = List.of();
    private final boolean array;
    private boolean empty = true;

    JsonPrinter(Writer out, boolean array) {
        this.array = array;
        this.out = out;
    }

    @Override
    public void start(List<Column> resultColumns) throws IOException {
        columns = resultColumns;
        kinds = columns.stream().map(Column::kind).toList();
        out.write(array ? "[" : "");
    }

    @Override
    public boolean accept(Row row) throws IOException {
        out.write(!array ? "" : empty ? "\n  " : ",\n  ");
        empty = false;
        try (JsonGenerator json = JSON.createGenerator(out)) {
            json.writeStartObject();
            for (int i = 0; i < columns.size(); i++) {
                json.writeFieldName(columns.get(i).name());
                Object value = row.get(i);
                if (value == null) {
                    json.writeNull();
                } else if (kinds.get(i) == Column.Kind.NESTED) {
                    json.writeRawValue(row.text(i).replaceAll("[\r\n]", " "));
                } else if (value instanceof Boolean truth) {
                    json.writeBoolean(truth);
                } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
                    json.writeNumber(row.text(i));
                } else {
                    json.writeString(row.text(i));
                }
            }
            json.writeEndObject();
        }
        out.write(array ? "" : "\n");
        return true;
    }

    @Override
    public void finish() throws IOException {
        out.write(!array ? "" : empty ? "]\n" : "\n]\n");
        out.flush();
    }
}
