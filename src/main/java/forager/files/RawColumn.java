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
    static final int MOST = 2000;

    enum Source {
        /** Text that could stand for anything. */
        TEXT,
        /** The same, among a sheet's own numbers, which have {@link DecimalMark#STORED}. */
        CELLS,
        /** JSON's numbers and truth values, as their text. */
        LITERAL,
        /** Text that the file says is text, though it has no other way to write a time. */
        STRING,
        /** The file says what it is. */
        TYPED
    }

    /** In a table of {@link RawRows}'s own. The dot keeps a column named rowid from hiding DuckDB's. */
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
        if (headings.size() > MOST) {
            throw new Failure(
                    "there are more than " + Quantities.count(MOST, "column") + ", the most that an import takes.");
        }
        List<Column> columns = new ArrayList<>();
        for (String heading : headings) {
            String name = nameOf(heading);
            name = name.isEmpty()
                    ? "column_" + (columns.size() + 1)
                    : Character.isLetter(name.codePointAt(0)) ? name : "column_" + name;
            columns.add(new Column(name.substring(0, Math.min(name.length(), 120)), ""));
        }
        return Column.withDistinctNames(columns).stream().map(Column::name).toList();
    }

    /** Its values as the user knows them. */
    public String text() {
        return source == Source.CELLS
                ? "replace(" + sql + ", '" + DecimalMark.STORED + "', '.')"
                : "(" + sql + ")::VARCHAR";
    }
}
