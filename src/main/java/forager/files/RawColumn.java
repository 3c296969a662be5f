package forager.files;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.job.Failure;
import forager.core.job.Quantities;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * A column as the files have it, under the name that it gets unless the user chooses another.
 *
 * @param type {@link DataType.Scalar#STRING}, unless the source is {@link Source#TYPED}
 * @param sql gives its values in {@link RawRows#rows}
 */
public record RawColumn(String name, Source source, DataType type, String sql) {
    static final int MAX_COLUMNS = 2000;

    enum Source {
        /** Text that could stand for anything. */
        TEXT,
        /** The same, among a sheet's own numbers, which have {@link DecimalMark#STORED}. */
        CELLS,
        /** JSON's numbers and truth values, as their text. */
        LITERAL,
        /** Values that the file marks as text. They may still be times, for which it has no type. */
        STRING,
        /** The file says what it is. */
        TYPED
    }

    /** A column of {@link RawRows#TABLE}. The dot keeps a column named rowid from hiding DuckDB's. */
    RawColumn(String name, Source source) {
        this(name, source, DataType.Scalar.STRING, DUCKDB.quoteIdentifier("." + name));
    }

    /** "Pickup Date/Time" becomes pickup_date_time. */
    public static String nameOf(String heading) {
        return Normalizer.normalize(heading, Normalizer.Form.NFC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{M}\\p{N}]+", "_")
                .replaceAll("^_|_$", "");
    }

    /** Names that both warehouses take, all different. */
    static List<String> names(List<String> headings) {
        if (headings.size() > MAX_COLUMNS) {
            throw new Failure("there are more than " + Quantities.count(MAX_COLUMNS, "column")
                    + ", the most that an import takes.");
        }
        List<Column> columns = new ArrayList<>();
        for (String heading : headings) {
            String name = nameOf(heading);
            if (name.isEmpty() || !Character.isLetter(name.codePointAt(0))) {
                name = "column_" + (name.isEmpty() ? String.valueOf(columns.size() + 1) : name);
            }
            columns.add(new Column(name.substring(0, Math.min(name.length(), 120)), ""));
        }
        return Column.withDistinctNames(columns).stream().map(Column::name).toList();
    }

    /** @param unshared the columns that only this file or only the first one has */
    static Failure mismatch(List<String> unshared, String firstFile) {
        return new Failure("the columns are not those of " + firstFile + ": only one of the two has "
                + Quantities.some(unshared) + ". Import them into separate tables.");
    }

    /** Its values as the user knows them. */
    public String text() {
        return source == Source.CELLS
                ? "replace(" + sql + ", '" + DecimalMark.STORED + "', '.')"
                : "(" + sql + ")::VARCHAR";
    }
}
