package forager.core.filter;

import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A condition on rows. As in SQL, a comparison with NULL is neither true nor false. Its text is what {@link #parse} reads. */
public sealed interface Filter {
    /** Lets every row through. */
    static Filter all() {
        return new And(List.of());
    }

    /** Blank text gives {@link #all}. */
    static Filter parse(String text, List<Column> columns) {
        return text.isBlank() ? all() : new FilterParser(text, columns).wholeFilter();
    }

    /** Whether the text is meant as a filter, even one with a mistake in it, and not as words to search for. */
    static boolean isMeant(String text) {
        return FilterParser.looksLikeFilter(text);
    }

    /** The same, and also if it starts with one of these columns and a word such as "in" or "like". */
    static boolean isMeant(String text, List<Column> columns) {
        return isMeant(text) || columns.stream().anyMatch(column -> FilterParser.startsWithTestOf(column, text));
    }

    static Filter allOf(List<? extends Filter> filters) {
        List<Filter> parts = filters.stream()
                .<Filter>map(each -> each)
                .filter(each -> !each.equals(all()))
                .distinct()
                .toList();
        return parts.size() == 1 ? parts.get(0) : new And(parts);
    }

    static Filter anyOf(List<? extends Filter> filters) {
        List<Filter> parts = filters.stream()
                .flatMap(each -> each.alternatives().stream())
                .distinct()
                .toList();
        return parts.size() == 1 ? parts.get(0) : new Or(parts);
    }

    /** @param value as {@link Row#text} spells it */
    static Filter is(Field field, @Nullable String value) {
        return value == null ? new IsNull(field) : new Compare(field, Operator.EQUAL, value);
    }

    default Filter and(Filter other) {
        return allOf(List.of(this, other));
    }

    /** What stands between its ORs. */
    default List<Filter> alternatives() {
        return this instanceof Or or ? or.parts() : List.of(this);
    }

    /** Every test in it. */
    default Stream<Test> tests() {
        if (this instanceof Test test) {
            return Stream.of(test);
        }
        List<Filter> parts = this instanceof Not not
                ? List.of(not.part())
                : this instanceof Except except
                        ? List.of(except.part())
                        : this instanceof And and ? and.parts() : alternatives();
        return parts.stream().flatMap(Filter::tests);
    }

    default String text() {
        return FilterText.of(this);
    }

    /** Shorter than its text, for a label. It cannot be parsed. */
    default String brief() {
        return FilterText.brief(this);
    }

    /** @param tests spells each test; it may also spell a larger piece, and gives nothing for one that it leaves to be taken apart */
    default String toSql(Function<Filter, Optional<String>> tests) {
        return tests.apply(this).orElseGet(() -> {
            if (this instanceof Not not) {
                return "NOT (" + not.part().toSql(tests) + ")";
            }
            if (this instanceof Except except) {
                return "NOT coalesce(" + except.part().toSql(tests) + ", false)";
            }
            return this instanceof And and
                    ? joined(and.parts(), " AND ", "1 = 1", tests)
                    : joined(((Or) this).parts(), " OR ", "1 = 0", tests);
        });
    }

    /** In halves, because the servers' parsers run out of stack on a long chain. */
    private static String joined(
            List<Filter> parts, String word, String none, Function<Filter, Optional<String>> tests) {
        if (parts.size() > 16) {
            int half = parts.size() / 2;
            return "(" + joined(parts.subList(0, half), word, none, tests) + word
                    + joined(parts.subList(half, parts.size()), word, none, tests) + ")";
        }
        return parts.isEmpty()
                ? none
                : parts.stream().map(part -> part.toSql(tests)).collect(joining(word, "(", ")"));
    }

    enum Operator {
        EQUAL("="),
        UNEQUAL("<>"),
        LESS("<"),
        AT_MOST("<="),
        MORE(">"),
        AT_LEAST(">=");

        private final String sign;

        Operator(String sign) {
            this.sign = sign;
        }

        public String sign() {
            return sign;
        }
    }

    /** A condition on one field. */
    sealed interface Test extends Filter {
        Field field();

        /** The same test of another field. */
        Test on(Field other);
    }

    /** NaN equals itself, and is larger than every number. */
    record Compare(Field field, Operator operator, String value) implements Test {
        @Override
        public Test on(Field other) {
            return new Compare(other, operator, value);
        }
    }

    record IsNull(Field field) implements Test {
        @Override
        public Test on(Field other) {
            return new IsNull(other);
        }
    }

    /** @param pattern in which % is any text, _ any character, and a backslash makes the next character plain */
    record Like(Field field, String pattern, boolean anyCase) implements Test {
        public static Like containing(Field field, String text) {
            return new Like(field, "%" + text.replaceAll("[%_\\\\]", "\\\\$0") + "%", /* anyCase= */ true);
        }

        @Override
        public Test on(Field other) {
            return new Like(other, pattern, anyCase);
        }

        /** For Java's regular expressions and RE2's. The engines disagree on what a backslash means in LIKE. */
        public String regex() {
            StringBuilder regex = new StringBuilder("(?s)\\A");
            String wanted = anyCase ? pattern.toLowerCase(Locale.ROOT) : pattern;
            boolean plain = false;
            for (int i = 0; i < wanted.length(); i++) {
                char next = wanted.charAt(i);
                if (!plain && next == '\\') {
                    plain = true;
                    continue;
                }
                regex.append(
                        !plain && next == '%'
                                ? ".*"
                                : !plain && next == '_'
                                        ? "."
                                        : "\\.[]{}()<>*+-=!?^$|".indexOf(next) >= 0
                                                ? "\\" + next
                                                : String.valueOf(next));
                plain = false;
            }
            return regex.append(plain ? "\\\\" : "").append("\\z").toString();
        }
    }

    record And(List<Filter> parts) implements Filter {}

    record Or(List<Filter> parts) implements Filter {}

    record Not(Filter part) implements Filter {}

    /** Every other row. Unlike {@link Not}, it keeps those for which the part is unknown because of a NULL. */
    record Except(Filter part) implements Filter {}
}
