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

    /** Hive's optimiser would turn a CASE of two truths into one that is never NULL. */
    @Override
    String key(RowSql sql) {
        return "cast(" + sql.condition(filter) + " AS int)";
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
