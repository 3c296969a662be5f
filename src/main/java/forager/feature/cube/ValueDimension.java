package forager.feature.cube;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import java.util.List;
import java.util.Optional;

/** A column's own values. */
public final class ValueDimension extends Dimension {
    private final Column column;

    public ValueDimension(Column column) {
        this.column = column;
    }

    @Override
    String keyType() {
        return column.dataType().canonical();
    }

    @Override
    String key(RowSql sql) {
        return sql.value(column);
    }

    @Override
    List<Column> columns() {
        return List.of(column);
    }

    @Override
    Optional<Filter> translate(Filter filter, Column key) {
        return filter instanceof Filter.Test test && test.field().column().equals(column)
                ? Optional.of(test.on(new Field(key, test.field().part())))
                : Optional.empty();
    }

    @Override
    List<String> words() {
        return words("values", column, List.of());
    }
}
