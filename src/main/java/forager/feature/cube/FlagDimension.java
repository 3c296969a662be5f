package forager.feature.cube;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import java.util.List;
import java.util.Optional;

/** Whether a row meets a filter that no other dimension can answer. */
final class FlagDimension extends Dimension {
    private final Filter filter;
    private final String text;

    FlagDimension(Filter filter) {
        this.filter = filter;
        this.text = filter.text();
    }

    @Override
    String keyType() {
        return "int";
    }

    /** Hive 3 gets a condition wrong that is cast to a number. */
    @Override
    String key(RowSql sql) {
        return "CASE WHEN %1$s THEN 1 WHEN NOT (%1$s) THEN 0 END".formatted(sql.condition(filter));
    }

    @Override
    List<Column> columns() {
        return List.of();
    }

    @Override
    Optional<Filter> translate(Filter other, Column key) {
        return other.text().equals(text) ? Optional.of(Filter.is(Field.of(key), "1")) : Optional.empty();
    }

    @Override
    List<String> words() {
        return List.of("flag", text);
    }
}
