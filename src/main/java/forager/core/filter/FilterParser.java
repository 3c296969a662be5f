package forager.core.filter;

import forager.core.data.Column;
import forager.core.job.BadRequest;
import forager.core.job.Quantities;
import forager.core.job.Spelling;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a filter. Names and values need quotes only where they could be read in another way. */
final class FilterParser {
    private static final int MAX_LENGTH = 50_000;
    private static final int MAX_DEPTH = 40;
    private static final String EXAMPLE = " A filter looks like: fare > 10 and vendor in (CMT, VTS).";
    private static final Pattern MEANT = Pattern.compile(
            "(?is)[=<>]|\\S\\s++(is\\s++(not\\s++)?null\\b|(not\\s++)?(in\\s*+\\(|between\\s++['\"\\d+.-]|i?like\\s++(['\"]|\\S*%)))");
    private static final Pattern TEST_WORD = Pattern.compile("(?i)\\s++(is|not|in|between|i?like)\\b");
    private static final Pattern OPERATOR = Pattern.compile("<=|>=|<>|!=|==|=|<|>");
    private static final Pattern QUOTED_NAME = Pattern.compile("`(?:[^`]|``)++`|\"(?:[^\"]|\"\")++\"");
    /** Even where a column has that name. */
    private static final Pattern KEYWORD_FIRST =
            Pattern.compile("(?i)(not|except)\\s*+(\\(|\\b(?<=\\s)(?!(is|in|not|between|i?like)\\b))");

    private static final Pattern NAME = Pattern.compile("[^\\s=<>!(),:]*");
    private static final Pattern PART = Pattern.compile(":\\s*+(\\w*)");
    private static final Pattern WORD_BETWEEN = Pattern.compile("(?i)\\s++(and|or)(?=[\\s(]|$)");
    private static final Pattern AFTER_VALUE = Pattern.compile("(?i)\\s*+([,)]|$|(and|or)(?=[\\s(]|$))");

    private final String text;
    private final List<Column> columns;
    private int at;
    private int depth;
    private int brackets;

    FilterParser(String text, List<Column> columns) {
        if (text.length() > MAX_LENGTH) {
            throw new BadRequest("A filter has at most " + Quantities.count(MAX_LENGTH, "character") + ".");
        }
        this.text = text.strip();
        this.columns = columns;
    }

    static boolean looksLikeFilter(String text) {
        return MEANT.matcher(text).find();
    }

    static boolean startsWithTestOf(Column column, String text) {
        int end = column.name().length();
        return text.regionMatches(/* ignoreCase= */ true, 0, column.name(), 0, end)
                && TEST_WORD.matcher(text).region(end, text.length()).lookingAt();
    }

    Filter wholeFilter() {
        Filter filter = alternatives();
        if (!atEnd()) {
            throw expected("\"and\", \"or\" or the end");
        }
        return filter;
    }

    Field wholeField() {
        Field field = field();
        if (!atEnd()) {
            throw unknownColumn(text);
        }
        return field;
    }

    private Filter alternatives() {
        List<Filter> parts = new ArrayList<>();
        do {
            List<Filter> all = new ArrayList<>();
            do {
                all.add(single());
            } while (take("and"));
            parts.add(Filter.allOf(all));
        } while (take("or"));
        return Filter.anyOf(parts);
    }

    private Filter single() {
        if (++depth > MAX_DEPTH) {
            throw new BadRequest("A filter has at most " + MAX_DEPTH + " levels of brackets.");
        }
        Filter filter;
        if (!atEnd()
                && columnAhead().isPresent()
                && !KEYWORD_FIRST.matcher(text).region(at, text.length()).lookingAt()) {
            filter = test();
        } else if (take("not")) {
            filter = new Filter.Not(single());
        } else if (take("except")) {
            filter = new Filter.Except(single());
        } else if (take("(")) {
            brackets++;
            filter = alternatives();
            brackets--;
            require(")");
        } else {
            filter = test();
        }
        depth--;
        return filter;
    }

    private Filter test() {
        Field field = field();
        Optional<MatchResult> sign = take(OPERATOR);
        if (sign.isPresent()) {
            String written = sign.get().group().replace("!=", "<>").replace("==", "=");
            return compare(
                    field,
                    Stream.of(Filter.Operator.values())
                            .filter(each -> each.sign().equals(written))
                            .findFirst()
                            .orElseThrow(),
                    "");
        }
        boolean isTest = take("is");
        boolean negated = take("not");
        Filter test;
        if (isTest) {
            require("null");
            test = new Filter.IsNull(field);
        } else if (take("in")) {
            test = list(field);
        } else if (take("between")) {
            Filter from = compare(field, Filter.Operator.AT_LEAST, "");
            require("and");
            test = from.and(compare(field, Filter.Operator.AT_MOST, ""));
        } else {
            test = like(field);
        }
        return negated ? new Filter.Not(test) : test;
    }

    private Filter list(Field field) {
        require("(");
        List<Filter> values = new ArrayList<>();
        do {
            values.add(compare(field, Filter.Operator.EQUAL, ",)"));
        } while (take(","));
        require(")");
        return Filter.anyOf(values);
    }

    private Filter like(Field field) {
        boolean anyCase = take("ilike");
        if (!anyCase && !take("like")) {
            throw expected("one of = != < <= > >= in between like, or \"is null\"");
        }
        if (field.part().isPresent() || field.column().kind() != Column.Kind.TEXT) {
            throw new BadRequest("\"like\" is for text, and " + field + " is not text.");
        }
        return new Filter.Like(field, quotedValue().orElseGet(() -> bareValue("")), anyCase);
    }

    private Filter compare(Field field, Filter.Operator operator, String enders) {
        Optional<String> quoted = quotedValue();
        String value = quoted.orElseGet(() -> bareValue(enders));
        if (quoted.isEmpty() && value.equalsIgnoreCase("null")) {
            throw new BadRequest("Nothing equals NULL. Write \"" + field
                    + " is null\", or put the word in quotes to find it as text.");
        }
        return new Filter.Compare(field, operator, FilterValues.checked(field, operator, value));
    }

    /** A quote inside it is doubled, but a single one is taken too where the value cannot end, as in 'O'Brien'. */
    private Optional<String> quotedValue() {
        if (atEnd() || "'\"".indexOf(text.charAt(at)) < 0) {
            return Optional.empty();
        }
        char quote = text.charAt(at);
        StringBuilder value = new StringBuilder();
        for (int i = at + 1; i < text.length(); i++) {
            if (text.charAt(i) == quote && i + 1 < text.length() && text.charAt(i + 1) == quote) {
                i++;
            } else if (text.charAt(i) == quote
                    && AFTER_VALUE.matcher(text).region(i + 1, text.length()).lookingAt()) {
                at = i + 1;
                return Optional.of(value.toString());
            }
            value.append(text.charAt(i));
        }
        throw new BadRequest("The filter cannot tell where the quoted value at " + ahead()
                + " ends. Close its quote, and put \"and\" or \"or\" before the next condition.");
    }

    private String bareValue(String enders) {
        Matcher word = WORD_BETWEEN.matcher(text);
        int start = at;
        int open = 0;
        for (; at < text.length() && (open > 0 || enders.indexOf(text.charAt(at)) < 0); at++) {
            char next = text.charAt(at);
            if ((next == ')' && open == 0 && brackets > 0)
                    || (enders.isEmpty() && word.region(at, text.length()).lookingAt())) {
                break;
            }
            open = Math.max(0, open + (next == '(' ? 1 : next == ')' ? -1 : 0));
        }
        String value = text.substring(start, at).strip();
        if (value.isEmpty() && !enders.isEmpty()) {
            throw expected("a value");
        }
        if (OPERATOR.matcher(value)
                .results()
                .anyMatch(sign -> sign.start() == 0 || value.charAt(sign.start() - 1) == ' ')) {
            throw new BadRequest("The filter cannot read \"" + value
                    + "\" as one value. Put \"and\" or \"or\" between conditions, or put the value in quotes.");
        }
        return value;
    }

    private Field field() {
        if (atEnd()) {
            throw expected("a column");
        }
        Optional<Column> bare = columnAhead();
        bare.ifPresent(found -> at += found.name().length());
        Column column = bare.orElseGet(() -> {
            String name = take(QUOTED_NAME)
                    .map(quoted -> unquoted(quoted.group()))
                    .or(() -> take(NAME).map(MatchResult::group))
                    .orElse("");
            return Column.find(columns, name)
                    .orElseThrow(() -> name.isEmpty() ? expected("a column") : unknownColumn(name));
        });
        return take(PART)
                .map(part -> Field.of(column, TimePart.named(part.group(1))))
                .orElse(Field.of(column));
    }

    private static String unquoted(String name) {
        String quote = name.substring(0, 1);
        return name.substring(1, name.length() - 1).replace(quote + quote, quote);
    }

    /** The longest, since a name may have spaces in it. */
    private Optional<Column> columnAhead() {
        return columns.stream()
                .filter(column -> isAhead(column.name()))
                .max(Comparator.comparingInt(column -> column.name().length()));
    }

    private boolean isAhead(String word) {
        int end = at + word.length();
        return !word.isEmpty()
                && text.regionMatches(/* ignoreCase= */ true, at, word, 0, word.length())
                && (end == text.length()
                        || !isWordCharacter(text.charAt(end - 1))
                        || !isWordCharacter(text.charAt(end)));
    }

    private static boolean isWordCharacter(char character) {
        return character == '_' || Character.isLetterOrDigit(character);
    }

    /** Also passes over white space. */
    private boolean atEnd() {
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at == text.length();
    }

    private boolean take(String word) {
        boolean found = !atEnd() && isAhead(word);
        at += found ? word.length() : 0;
        return found;
    }

    private Optional<MatchResult> take(Pattern pattern) {
        Matcher found = pattern.matcher(text);
        if (atEnd() || !found.region(at, text.length()).lookingAt()) {
            return Optional.empty();
        }
        at = found.end();
        return Optional.of(found.toMatchResult());
    }

    private void require(String word) {
        if (!take(word)) {
            throw expected("\"" + word + "\"");
        }
    }

    private String ahead() {
        return atEnd() ? "its end" : "\"" + text.substring(at, Math.min(text.length(), at + 30)) + "\"";
    }

    private BadRequest expected(String what) {
        return new BadRequest("The filter needs " + what + " at " + ahead() + "." + EXAMPLE);
    }

    private BadRequest unknownColumn(String name) {
        List<String> names = columns.stream().map(Column::name).toList();
        return new BadRequest("There is no column " + name + "."
                + Spelling.nearest(name, names)
                        .map(near -> " Did you mean " + near + "?")
                        .orElse(" The columns are " + Quantities.some(names) + "."));
    }
}
