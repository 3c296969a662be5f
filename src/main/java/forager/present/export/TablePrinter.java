package forager.present.export;

import forager.core.data.Column;
import forager.core.data.Row;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Aligned columns for a terminal. The first rows set the widths, and the rest stream. */
final class TablePrinter implements Printer {
    private static final int MEASURED_ROWS = 1000;
    private static final int WIDEST_PADDING = 80;
    private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

    private final Writer out;
    private final List<List<String>> held = new ArrayList<>();
    private List<Column> columns = List.of();
    private int @Nullable [] widths;

    TablePrinter(Writer out) {
        this.out = out;
    }

    @Override
    public void start(List<Column> resultColumns) {
        columns = resultColumns;
        held.add(columns.stream().map(column -> visible(column.name())).toList());
    }

    @Override
    public boolean accept(Row row) throws IOException {
        held.add(IntStream.range(0, columns.size())
                .mapToObj(i -> row.get(i) == null ? "NULL" : visible(row.text(i)))
                .toList());
        if (held.size() > MEASURED_ROWS) {
            writeHeld();
        }
        return true;
    }

    @Override
    public void finish() throws IOException {
        writeHeld();
        out.flush();
    }

    private void writeHeld() throws IOException {
        if (widths == null) {
            int[] widest = new int[columns.size()];
            for (List<String> line : held) {
                Arrays.setAll(
                        widest,
                        i -> Math.max(
                                widest[i], Math.min(WIDEST_PADDING, line.get(i).length())));
            }
            widths = widest;
            held.add(1, Arrays.stream(widths).mapToObj("-"::repeat).toList());
        }
        for (List<String> cells : held) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < cells.size(); i++) {
                String padding = " ".repeat(Math.max(0, widths[i] - cells.get(i).length()));
                line.append(columns.get(i).kind().isNumber() ? padding + cells.get(i) : cells.get(i) + padding)
                        .append("  ");
            }
            out.write(line.toString().stripTrailing() + "\n");
        }
        held.clear();
    }

    /** Data must not break the layout or command the terminal. */
    private static String visible(String text) {
        return CONTROL.matcher(text).replaceAll(found -> switch (found.group()) {
            case "\n" -> "\\\\n";
            case "\t" -> "\\\\t";
            default -> String.format("\\\\x%02x", (int) found.group().charAt(0));
        });
    }
}
