package forager.core.filter;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;

/** Writes a filter as a person would type it. */
final class FilterText {
    private FilterText() {}

    static String of(Filter filter) {
        if (filter instanceof Filter.Compare compare) {
            return compare.field() + " " + compare.operator().sign() + " " + value(compare);
        }
        if (filter instanceof Filter.IsNull test) {
            return test.field() + " is null";
        }
        if (filter instanceof Filter.Like like) {
            return like.field() + (like.anyCase() ? " ilike " : " like ") + quoted(like.pattern());
        }
        if (filter instanceof Filter.Not not) {
            return not.part() instanceof Filter.IsNull test
                    ? test.field() + " is not null"
                    : "not (" + of(not.part()) + ")";
        }
        if (filter instanceof Filter.Except except) {
            return "except (" + of(except.part()) + ")";
        }
        return shortForm(filter)
                .orElseGet(() -> filter instanceof Filter.And and
                        ? joined(and.parts(), " and ")
                        : joined(filter.alternatives(), " or "));
    }

    static String brief(Filter filter) {
        if (!(filter instanceof Filter.And and) || and.parts().size() != 2) {
            return of(filter);
        }
        if (and.parts().get(0) instanceof Filter.Compare from
                && and.parts().get(1) instanceof Filter.Compare to
                && from.field().equals(to.field())
                && from.operator() == Filter.Operator.AT_LEAST
                && (to.operator() == Filter.Operator.LESS || to.operator() == Filter.Operator.AT_MOST)) {
            return (from.field().takesPeriods()
                            ? from.field().column().name()
                            : from.field().toString()) + " " + from.value()
                    + (to.operator() == Filter.Operator.LESS ? " to under " : " to ") + to.value();
        }
        return and.parts().stream().allMatch(Filter.And.class::isInstance)
                ? and.parts().stream().map(FilterText::brief).collect(joining(", "))
                : of(filter);
    }

    private static Optional<String> shortForm(Filter filter) {
        List<Filter> parts = filter instanceof Filter.And and ? and.parts() : filter.alternatives();
        List<Filter.Compare> compared = parts.stream()
                .filter(Filter.Compare.class::isInstance)
                .map(Filter.Compare.class::cast)
                .toList();
        if (compared.size() < parts.size()
                || compared.stream().map(Filter.Compare::field).distinct().count() != 1) {
            return Optional.empty();
        }
        Field field = compared.get(0).field();
        List<Filter.Operator> operators =
                compared.stream().map(Filter.Compare::operator).toList();
        if (filter instanceof Filter.And) {
            return operators.equals(List.of(Filter.Operator.AT_LEAST, Filter.Operator.AT_MOST))
                    ? Optional.of(field + " between " + value(compared.get(0)) + " and " + value(compared.get(1)))
                    : Optional.empty();
        }
        return operators.stream().allMatch(Filter.Operator.EQUAL::equals)
                ? Optional.of(compared.stream().map(FilterText::value).collect(joining(", ", field + " in (", ")")))
                : Optional.empty();
    }

    private static String joined(List<Filter> parts, String word) {
        return parts.stream()
                .map(part -> (part instanceof Filter.And || part instanceof Filter.Or)
                                && shortForm(part).isEmpty()
                        ? "(" + of(part) + ")"
                        : of(part))
                .collect(joining(word));
    }

    private static String value(Filter.Compare compare) {
        return compare.value().matches("(?i)(?!(and|or|null)$)[\\p{L}\\w.+-]+")
                ? compare.value()
                : quoted(compare.value());
    }

    private static String quoted(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
