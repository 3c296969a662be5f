package forager.importing;

import forager.ingest.TextFiles;
import forager.job.Failure;
import forager.job.Quantities;
import forager.script.Dialect;
import forager.warehouse.Column;
import forager.warehouse.DataType;
import java.util.ArrayList;
import java.util.List;

/**
 * A column as the files have it, under the name that it gets unless the user chooses another.
 *
 * @param type {@link DataType.Scalar#STRING}, unless the origin is {@link Origin#TYPED}
 */
record RawColumn(String name, Origin origin, DataType type) {
    static final int MOST = 2000;

    enum Origin {
        /** Text that could stand for anything. */
        TEXT,
        /** The same, in a file that puts spaces beside its separators. */
        PADDED_TEXT,
        /** JSON's numbers and truth values, as their text. */
        LITERAL,
        /** Text that the file says is text, though it has no other way to write a time. */
        STRING,
        /** The file says what it is. */
        TYPED
    }

    /** Names that both warehouses take, all different. */
    static List<String> names(List<String> headers) {
        if (headers.size() > MOST) {
            throw new Failure(
                    "there are more than " + Quantities.count(MOST, "column") + ", the most that an import takes.");
        }
        List<Column> columns = new ArrayList<>();
        for (String header : headers) {
            String name = TextFiles.columnName(header);
            name = name.isEmpty()
                    ? "column_" + (columns.size() + 1)
                    : Character.isLetter(name.codePointAt(0)) ? name : "column_" + name;
            columns.add(new Column(name.substring(0, Math.min(name.length(), 120)), ""));
        }
        return Column.withDistinctNames(columns).stream().map(Column::name).toList();
    }

    String sql() {
        return Dialect.LOCAL.name(name);
    }
}
