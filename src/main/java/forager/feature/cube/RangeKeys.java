package forager.feature.cube;

import forager.core.data.Column;
import forager.core.filter.Field;
import forager.core.filter.Filter;
import java.util.Optional;
import java.util.function.Function;

/** What bins and classes have in common: their keys are whole numbers, in the order of the values. */
final class RangeKeys {
    private RangeKeys() {}

    /** @param keyFor the key that takes the place of a comparison's number, if one can */
    static Optional<Filter> translate(
            Filter filter, Column column, Column key, long nanKey, Function<Filter.Compare, Optional<Long>> keyFor) {
        if (!(filter instanceof Filter.Test test) || !test.field().equals(Field.of(column))) {
            return Optional.empty();
        }
        if (!(test instanceof Filter.Compare compare)) {
            return Optional.of(test.on(Field.of(key)));
        }
        Optional<Long> number = compare.value().equals("NaN")
                ? Optional.of(nanKey)
                : compare.value().endsWith("Infinity") ? Optional.empty() : keyFor.apply(compare);
        return number.map(found -> new Filter.Compare(Field.of(key), compare.operator(), found.toString()));
    }
}
