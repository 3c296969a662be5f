package forager.files;

import static forager.engine.Dialects.DUCKDB;

import forager.core.data.Column;
import forager.files.Ambiguity.Choice;
import forager.files.TypeConverter.TypeSource;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads columns of text as numbers, amounts of money and percentages. A column that could have either decimal mark follows the others. */
final class NumberColumns {
    static final String UNIT =
            "%|[A-Z]{0,2}\\$|[€£¥₹₩₽₺₪฿]|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\\.?|zł|Kč";

    private static final Pattern UNIT_AT_EDGE = Pattern.compile(atEdge(UNIT));
    /** Accountants put a loss in brackets, and their programs put the minus last. */
    private static final Pattern NEGATIVE = Pattern.compile("^\\((.*)\\)$|^(.*\\d)-$");

    private static final String OTHER_SIGNS = "−－０１２３４５６７８９．，％";
    private static final String PLAIN_SIGNS = "--0123456789.,%";

    /** 08123 and +4420794600 are codes, not amounts, and so is 1E5. */
    private static final Pattern CODE = Pattern.compile("[+-]?0\\d.*|\\+\\d{8,}|\\d+[eE]\\d+");

    private static final int DOUBLE_DIGITS = 15;

    private final RawRows raw;

    /** The marks that some column shows; and those that a value such as 1.234,5 proves. */
    private final Set<DecimalMark> seen = EnumSet.noneOf(DecimalMark.class);

    private final Set<DecimalMark> proven = EnumSet.noneOf(DecimalMark.class);

    NumberColumns(RawRows raw, Collection<ColumnSurvey> surveys) {
        this.raw = raw;
        for (ColumnSurvey survey : surveys) {
            List<DecimalMark> marks = fitting(survey);
            if (marks.size() == 1
                    && survey.share(NumberColumns::isNumber) > 0.9
                    && has(survey, marks.get(0))
                    && survey.column().source() != RawColumn.Source.STRING
                    && numbers(survey).noneMatch(CODE.asMatchPredicate())) {
                seen.add(marks.get(0));
                if (numbers(survey).anyMatch(text -> text.contains(".") && text.contains(","))) {
                    proven.add(marks.get(0));
                }
            }
        }
    }

    private static String atEdge(String unit) {
        return "^([(+-]?)(?:%1$s)[ \u00a0\u202f]*|[ \u00a0\u202f]*(?:%1$s)(\\)?)$".formatted(unit);
    }

    private static String inAscii(String text) {
        char[] signs = text.toCharArray();
        for (int i = 0; i < signs.length; i++) {
            int at = OTHER_SIGNS.indexOf(signs[i]);
            signs[i] = at < 0 ? signs[i] : PLAIN_SIGNS.charAt(at);
        }
        return new String(signs);
    }

    static String withoutUnit(String text) {
        return NEGATIVE.matcher(UNIT_AT_EDGE.matcher(inAscii(text)).replaceFirst("$1$2"))
                .replaceFirst("-$1$2");
    }

    static String withoutUnitInSql(String text, String unit) {
        String ascii = "translate(%s, '%s', '%s')".formatted(text, OTHER_SIGNS, PLAIN_SIGNS);
        return "regexp_replace(regexp_replace(%s, %s, '\\1\\2'), %s, '-\\1\\2')"
                .formatted(ascii, DUCKDB.quoteLiteral(atEdge(unit)), DUCKDB.quoteLiteral(NEGATIVE.pattern()));
    }

    private static String unitOf(String text) {
        Matcher unit = UNIT_AT_EDGE.matcher(inAscii(text));
        return unit.find() ? unit.group().replaceAll("[()+\\- \u00a0\u202f]", "") : "";
    }

    /** The commonest among its numbers; empty if none has one. */
    private static String unit(ColumnSurvey survey) {
        String unit =
                unitOf(survey.example(text -> isNumber(text) && !unitOf(text).isEmpty())
                        .orElse(""));
        return unit.equals("%") && survey.share(text -> unitOf(text).equals("%")) <= 0.5 ? "" : unit;
    }

    static boolean isNumber(String text) {
        String number = withoutUnit(text);
        return DecimalMark.POINT.fits(number) || DecimalMark.COMMA.fits(number);
    }

    /** An example of each shape that is a number, without its unit. */
    private static Stream<String> numbers(ColumnSurvey survey) {
        return survey.examples().filter(NumberColumns::isNumber).map(NumberColumns::withoutUnit);
    }

    private static boolean anyMatches(ColumnSurvey survey, String pattern) {
        return numbers(survey).anyMatch(text -> text.matches(pattern));
    }

    private static boolean has(ColumnSurvey survey, DecimalMark mark) {
        return numbers(survey).anyMatch(mark::isIn);
    }

    private static List<DecimalMark> fitting(ColumnSurvey survey) {
        return Stream.of(DecimalMark.values())
                .filter(mark -> numbers(survey).allMatch(mark::fits))
                .toList();
    }

    /** The mark by which the column is read as a kind of number; empty if it is ambiguous. */
    private Optional<DecimalMark> mark(ColumnSurvey survey, Column.Kind kind) {
        RawColumn.Source source = survey.column().source();
        boolean points = has(survey, DecimalMark.POINT);
        boolean commas = has(survey, DecimalMark.COMMA);
        if (source == RawColumn.Source.TYPED || source == RawColumn.Source.LITERAL) {
            return Optional.of(DecimalMark.POINT);
        }
        if (raw.options.has(ReadOption.DECIMAL)) {
            return Optional.of(raw.options.decimalMark());
        }
        if (fitting(survey).size() < 2 || !(points || commas)) {
            return Stream.of(DecimalMark.values())
                    .max(Comparator.comparingDouble(mark -> survey.share(text -> mark.fits(withoutUnit(text)))));
        }
        boolean betweenCommas = raw.separators.contains(',');
        if (proven.size() == 1) {
            return proven.stream().findFirst();
        }
        // Between commas, a quoted 1,2 may be a list, and does not show what 1.250 or 1,250 is.
        if (seen.size() == 1) {
            return seen.contains(DecimalMark.POINT) || !betweenCommas
                    ? seen.stream().findFirst()
                    : Optional.empty();
        }
        boolean point = commas
                ? !points && (kind == Column.Kind.INTEGER || unit(survey).matches("(US)?\\$|[£¥]"))
                : !raw.separators.contains(';') && (seen.isEmpty() || betweenCommas);
        return point ? Optional.of(DecimalMark.POINT) : Optional.empty();
    }

    /** The type that holds every value, if they are all numbers of one unit. */
    Optional<String> type(ColumnSurvey survey) {
        Optional<DecimalMark> settled = mark(survey, Column.Kind.DOUBLE);
        DecimalMark mark = settled.orElse(DecimalMark.POINT);
        String unit = unit(survey);
        if (!survey.all(text -> mark.fits(withoutUnit(text))
                        && (unitOf(text).equals(unit) || (unitOf(text).isEmpty() && !unit.equals("%"))))
                || numbers(survey).anyMatch(CODE.asMatchPredicate())
                || (unit.equals("%") && anyMatches(survey, "(?i).*[ei].*"))
                || !anyMatches(survey, ".*\\d.*")
                || (unit.isEmpty()
                        && (survey.all(NEGATIVE.asMatchPredicate())
                                || survey.any(text -> text.matches("(19|20)\\d\\d-"))))) {
            return Optional.empty();
        }
        List<String> plain = numbers(survey).map(mark::plain).toList();
        boolean fractions = unit.equals("%") || plain.stream().anyMatch(text -> text.matches("(?i).*[.ei].*"));
        // Without fractions, 192.168.100.200 and 555 123 456 are hardly amounts. Nor is 1,2 beside a column with 2.5.
        boolean doubtful = (!fractions
                        && !seen.contains(mark)
                        && settled.isPresent()
                        && anyMatches(survey, ".*[^\\d,+-].*")
                        && numbers(survey).allMatch(text -> text.matches("\\d{2,3}(\\D\\d{3}){2,}|.*(\\.\\d{3}){3}")))
                || (mark == DecimalMark.COMMA
                        && seen.size() == 2
                        && raw.separators.contains(',')
                        && !proven.contains(mark));
        if (doubtful && unit.isEmpty() && !raw.options.has(ReadOption.DECIMAL)) {
            return Optional.empty();
        }
        int whole = longest(plain, "^[+-]|\\..*");
        int fraction = longest(plain, "^[^.]*\\.?");
        if (!fractions) {
            String overflows = survey.value() + " IS NOT NULL AND " + cast(survey, mark, "bigint") + " IS NULL";
            if (whole <= 18 || raw.noRowMeets(survey.column(), overflows)) {
                return Optional.of("bigint");
            }
            return whole <= 38 ? Optional.of("decimal(38,0)") : Optional.empty();
        }
        boolean exponents = plain.stream().anyMatch(text -> text.matches("(?i).*[ei].*"));
        if (exponents
                ? fitsDouble(survey, mark)
                : whole + fraction <= DOUBLE_DIGITS || survivesAsDouble(survey, mark)) {
            return Optional.of("double");
        }
        return exponents || unit.equals("%") || whole + fraction > 38
                ? Optional.empty()
                : Optional.of("decimal(" + (whole + fraction) + "," + fraction + ")");
    }

    private static int longest(List<String> numbers, String leftOut) {
        IntStream lengths =
                numbers.stream().map(text -> text.replaceAll(leftOut, "")).mapToInt(String::length);
        return lengths.max().orElse(0);
    }

    private static String digits(String number) {
        return "trim(regexp_replace(" + number + ", '[eE].*|[^0-9]', '', 'g'), '0')";
    }

    /** Exponents show that a program printed doubles, some to 19 digits. Only more digits, or a size that no double has, would be lost. */
    private boolean fitsDouble(ColumnSurvey survey, DecimalMark mark) {
        String plain = "(" + plain(survey, mark) + ")";
        String lost =
                "strlen(%1$s) > 19 OR (%1$s <> '' AND coalesce(abs(try_cast(%2$s AS DOUBLE)) IN (0, 'inf'::DOUBLE), true))";
        return raw.noRowMeets(survey.column(), lost.formatted(digits(plain), plain));
    }

    /** Whether each value's digits are those of a double, printed shortest or, as some programs do, to 17 places. */
    private boolean survivesAsDouble(ColumnSurvey survey, DecimalMark mark) {
        String plain = "(" + plain(survey, mark) + ")";
        String number = "try_cast(" + plain + " AS DOUBLE)";
        String printed = digits(number + "::VARCHAR") + ", " + digits("printf('%.17g', " + number + ")");
        String lost = "strlen(%s) > %d AND %s NOT IN (%s)".formatted(plain, DOUBLE_DIGITS, digits(plain), printed);
        return raw.noRowMeets(survey.column(), lost);
    }

    /** Pairs such as "1.1 and 1.10", which as numbers are one value. */
    List<String> mergedValues(ColumnSurvey survey) {
        DecimalMark mark = mark(survey, Column.Kind.DOUBLE).orElse(DecimalMark.POINT);
        Stream<String> fractions = numbers(survey).map(text -> mark.plain(text).replaceAll("^[^.]*", ""));
        if (!has(survey, mark) || fractions.map(String::length).distinct().count() < 2) {
            return List.of();
        }
        String number = cast(survey, mark, "double");
        return raw.db
                .query("""
                WITH padded AS MATERIALIZED (SELECT DISTINCT %1$s AS text, %2$s AS number FROM %3$s WHERE suffix(%1$s, '0') AND regexp_matches(%1$s, '[.,]\\d+$') LIMIT 10000)
                SELECT replace(min(text) || ' and ' || max(text), '%4$s', '.') FROM (SELECT %1$s AS text, %2$s AS number FROM %3$s WHERE number IN (SELECT number FROM padded))
                GROUP BY number HAVING min(replace(text, '%4$s', '.')) <> max(replace(text, '%4$s', '.')) ORDER BY 1 LIMIT 3""".formatted(survey.value(), number, raw.rowsWith(survey.column()), DecimalMark.STORED))
                .firstColumn();
    }

    /** SQL that is NULL for a value that the type would not hold as it is. As a declared whole number, 1,234 is over a thousand. */
    String convert(ColumnSurvey survey, String type, TypeSource source) {
        String name = survey.column().name();
        Column.Kind kind = source == TypeSource.DECLARED ? new Column("", type).kind() : Column.Kind.DOUBLE;
        DecimalMark mark = mark(survey, kind).orElseThrow(() -> askForMark(survey));
        if (mark == DecimalMark.COMMA && !raw.options.has(ReadOption.DECIMAL)) {
            raw.notes.add("Numbers were read with a decimal comma.");
        }
        if (!unit(survey).isEmpty()) {
            raw.notes.add(
                    unit(survey).equals("%")
                            ? "The percentages in " + name + " are stored as fractions: 12% is 0.12."
                            : "The amounts in " + name + " are in " + unit(survey) + ", and are stored without it.");
        }
        if (survey.any(text -> isNumber(text) && text.contains("("))) {
            raw.notes.add("In " + name + ", a number in brackets was read as negative.");
        }
        return cast(survey, mark, type);
    }

    private static Ambiguity askForMark(ColumnSurvey survey) {
        String example = survey.example(text -> text.matches(".*[.,].*")).orElse("");
        return new Ambiguity(
                "In the column " + survey.column().name() + ", numbers such as " + example
                        + " could have a decimal point or a decimal comma.",
                new Choice("a point", ReadOption.DECIMAL, "point"),
                new Choice("a comma", ReadOption.DECIMAL, "comma"));
    }

    private static String cast(ColumnSurvey survey, DecimalMark mark, String type) {
        Column column = new Column("", type);
        String plain = plain(survey, mark);
        if (unit(survey).equals("%")) {
            // An exponent is exact, where a division by 100 would round.
            String fraction = "try_cast(" + plain + " || 'e-2' AS ";
            return "CASE WHEN regexp_matches(%s, '[%%％]') AND %2$s = %3$s THEN %2$s END"
                    .formatted(survey.value(), fraction + DUCKDB.typeOf(column) + ")", fraction + "DOUBLE)");
        }
        String cast = "try_cast(" + plain + " AS " + DUCKDB.typeOf(column) + ")";
        if (column.kind() == Column.Kind.DOUBLE || survey.all(text -> text.matches("-?\\d+"))) {
            return cast;
        }
        // DuckDB would round. A spreadsheet writes a large whole number as 1.2E+3.
        String places = column.kind() == Column.Kind.DECIMAL ? type.replaceAll(".*,|\\)", "") : "0";
        return "CASE WHEN regexp_full_match(%1$s, '[+-]?\\d*(\\.\\d{0,%2$s}0*)?') THEN %3$s WHEN %1$s ILIKE '%%e%%' AND try_cast(%1$s AS DOUBLE) = %3$s THEN %3$s END"
                .formatted(plain, places, cast);
    }

    private static String plain(ColumnSurvey survey, DecimalMark mark) {
        if (survey.all(text -> mark.fits(text) && mark.plain(text).equals(text))) {
            return survey.value();
        }
        return mark.plainInSql(
                survey.all(mark::fits)
                        ? survey.value()
                        : withoutUnitInSql(survey.value(), Pattern.quote(unit(survey))));
    }
}
