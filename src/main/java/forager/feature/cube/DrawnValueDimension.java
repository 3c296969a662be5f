package forager.feature.cube;

import forager.core.data.Column;
import java.util.List;

/** One in 2^shift of a column's different values, and NULL for the rest. Counting those estimates how many there are. */
final class DrawnValueDimension extends Dimension {
    private final Column column;
    private final int shift;

    DrawnValueDimension(Column column, int shift) {
        this.column = column;
        this.shift = shift;
    }

    int shift() {
        return shift;
    }

    @Override
    String keyType() {
        return column.dataType().canonical();
    }

    @Override
    String key(RowSql sql) {
        return "CASE WHEN " + sql.isDrawn(columns(), shift) + " THEN " + sql.value(column) + " END";
    }

    @Override
    List<Column> columns() {
        return List.of(column);
    }

    @Override
    List<String> words() {
        return words("drawn", column, List.of(shift));
    }
}
