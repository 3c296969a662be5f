package forager.files;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import forager.core.job.Quantities;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A record of a text file, or a row of a sheet.
 *
 * @param number from 1, as an editor or a spreadsheet shows it
 * @param cells null where there is nothing, and empty for an empty text
 * @param numbers the cells that a sheet stores as numbers. Their text has a decimal point, and no groups
 * @param merged the cells that are merged with the one to their left, and so are null
 * @param declaredTotal whether the workbook says that this is its table's row of totals
 */
record SourceLine(long number, List<@Nullable String> cells, BitSet numbers, BitSet merged, boolean declaredTotal) {
    private static final BitSet NONE = new BitSet();

    SourceLine(long number, List<@Nullable String> cells) {
        this(number, cells, NONE, NONE, /* declaredTotal= */ false);
    }

    int size() {
        return cells.size();
    }

    /** Without the spaces around it; empty past the line's end. */
    String cell(int column) {
        return column < size() ? requireNonNullElse(cells.get(column), "").strip() : "";
    }

    boolean has(int column) {
        return !cell(column).isEmpty();
    }

    /** The columns that are not blank. */
    IntStream filledColumns() {
        return IntStream.range(0, size()).filter(this::has);
    }

    /** The cells that are not blank. */
    List<String> texts() {
        return filledColumns().mapToObj(this::cell).toList();
    }

    /** As the rows of a cell that is merged downwards do. */
    boolean sharesCellWith(SourceLine other) {
        return filledColumns().anyMatch(column -> cell(column).equals(other.cell(column)));
    }

    boolean isPadded() {
        return filledColumns().anyMatch(column -> !cell(column).equals(cells.get(column)));
    }

    int filled() {
        return (int) filledColumns().count();
    }

    /** How many cells there are up to the last that is not blank. */
    int reach() {
        int reach = size();
        while (reach > 0 && !has(reach - 1)) {
            reach--;
        }
        return reach;
    }

    /** Whether no empty line lies between the two. A cell may span lines. */
    boolean follows(SourceLine above) {
        return number <= above.number + Math.max(1, above.text("").lines().count());
    }

    String text(String separator) {
        return cells.stream().map(cell -> requireNonNullElse(cell, "")).collect(joining(separator));
    }

    /** For a message: its start, in quotes. */
    String quoted() {
        return quote(String.join(", ", texts()), 80);
    }

    /** The note on a run of lines that are no part of the table. */
    static Optional<String> skipped(List<SourceLine> lines, DataFile file, String what) {
        if (lines.isEmpty()) {
            return Optional.empty();
        }
        String texts = Quantities.some(lines.stream().map(SourceLine::quoted).toList());
        return Optional.of("Skipped " + range(lines) + " of " + file.name() + ", " + what + ": " + texts + ".");
    }

    /** Such as "line 3", or "lines 3 to 5". */
    static String range(List<SourceLine> lines) {
        long first = lines.get(0).number;
        return lines.size() == 1 ? "line " + first : "lines " + first + " to " + lines.get(lines.size() - 1).number;
    }

    static String quote(String text, int maxLength) {
        String start = text.length() > maxLength ? text.substring(0, maxLength) + "…" : text;
        return '"' + start.replace(DecimalMark.STORED, '.').replaceAll("\\p{Cc}", " ") + '"';
    }
}
