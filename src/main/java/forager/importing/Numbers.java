package forager.importing;

import static forager.script.Dialect.LOCAL;

import forager.job.Failure;
import forager.warehouse.Column;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads columns of text as numbers. A column that could have either decimal mark follows the others. */
final class Numbers {
    /** 08123 and +4420794600 are codes, not amounts, and so is 1E5. */
    private static final Pattern CODE = Pattern.compile("[+-]?0\\d.*|\\+\\d{8,}|\\d+[eE]\\d+");

    private static final int DOUBLE_DIGITS = 15;

    private final Staging staging;
    private final Set<DecimalMark> seen = EnumSet.noneOf(DecimalMark.class);

    Numbers(Staging staging, Collection<Survey> surveys) {
        this.staging = staging;
        for (Survey survey : surveys) {
            List<DecimalMark> marks = fitting(survey);
            if (marks.size() == 1
                    && survey.any(marks.get(0)::isIn)
                    && survey.column().origin() != RawColumn.Origin.STRING) {
                seen.add(marks.get(0));
            }
        }
    }

    static boolean isNumber(String text) {
        return DecimalMark.POINT.fits(text) || DecimalMark.COMMA.fits(text);
    }

    private static List<DecimalMark> fitting(Survey survey) {
        return Stream.of(DecimalMark.values())
                .filter(mark -> survey.all(mark::fits))
                .toList();
    }

    /** The mark by which the column is read; empty if it is left open. */
    private Optional<DecimalMark> mark(Survey survey) {
        if (survey.column().origin() == RawColumn.Origin.TYPED
                || survey.column().origin() == RawColumn.Origin.LITERAL) {
            return Optional.of(DecimalMark.POINT);
        }
        if (staging.options.decimalMark().isPresent()) {
            return staging.options.decimalMark();
        }
        boolean points = survey.any(DecimalMark.POINT::isIn);
        List<DecimalMark> marks = fitting(survey);
        // A sheet's own numbers have been written with a point.
        if (marks.isEmpty() || (staging.fromSheets && points) || !(points || survey.any(DecimalMark.COMMA::isIn))) {
            return Optional.of(DecimalMark.POINT);
        }
        if (marks.size() == 1) {
            return Optional.of(marks.get(0));
        }
        // Between commas, a quoted 1,2 may be a list, and does not show that 1.250 is over a thousand.
        if (seen.size() == 1) {
            return seen.stream()
                    .filter(mark -> mark == DecimalMark.POINT || !points || !staging.separators.contains(','))
                    .findFirst();
        }
        return Optional.of(DecimalMark.POINT)
                .filter(mark -> !survey.any(DecimalMark.COMMA::isIn) && !staging.separators.contains(';'));
    }

    /** The type that holds every value, if they are all numbers. */
    Optional<String> type(Survey survey) {
        DecimalMark mark = mark(survey).orElse(DecimalMark.POINT);
        boolean fractions = survey.any(text -> mark.isIn(text) || text.matches("(?i).*[ei].*"));
        // Without fractions, 192.168.100.200 and 555 123 456 are more likely not amounts. Nor is 1,2 beside a column
        // with 2.5.
        boolean doubtful = staging.options.decimalMark().isEmpty()
                && ((!fractions
                                && !seen.contains(mark)
                                && survey.any(text -> text.matches(".*[^\\d,+-].*"))
                                && mark(survey).isPresent())
                        || (mark == DecimalMark.COMMA && seen.size() == 2 && staging.separators.contains(',')));
        if (!survey.all(mark::fits)
                || survey.any(CODE.asMatchPredicate())
                || doubtful
                || !survey.any(text -> text.matches(".*\\d.*"))) {
            return Optional.empty();
        }
        int whole = longest(survey, mark, "^[+-]|\\..*");
        int fraction = longest(survey, mark, "^[^.]*\\.?");
        if (!fractions) {
            boolean fits = whole <= 18
                    || staging.count(
                                    survey.value() + " IS NOT NULL AND " + convert(survey, mark, "bigint") + " IS NULL")
                            == 0;
            return fits ? Optional.of("bigint") : Optional.of("decimal(38,0)").filter(type -> whole <= 38);
        }
        if (survey.any(text -> text.matches(".*[eE][+-]?\\d{3}"))
                && staging.count("regexp_matches(" + survey.value() + ", '[eE][+-]?(30[89]|3[1-9]\\d|[4-9]\\d\\d)$')")
                        > 0) {
            return Optional.empty();
        }
        if (whole + fraction <= DOUBLE_DIGITS
                || survey.any(text -> text.matches("(?i).*[ei].*"))
                || survivesAsDouble(survey, mark)) {
            return Optional.of("double");
        }
        return Optional.of("decimal(" + (whole + fraction) + "," + fraction + ")")
                .filter(type -> whole + fraction <= 38);
    }

    private static int longest(Survey survey, DecimalMark mark, String leftOut) {
        return survey.shapes().stream()
                .mapToInt(shape ->
                        mark.plain(shape.example()).replaceAll(leftOut, "").length())
                .max()
                .orElse(0);
    }

    /** Whether each value's digits are those of a double, printed shortest or, as some programs do, to 17 places. */
    private boolean survivesAsDouble(Survey survey, DecimalMark mark) {
        String plain = "(" + plain(survey, mark) + ")";
        UnaryOperator<String> digits = text -> "trim(regexp_replace(" + text + ", 'e.*|[^0-9]', '', 'g'), '0')";
        return staging.count("length(%1$s) > %2$d AND %3$s NOT IN (%4$s, %5$s)"
                        .formatted(
                                plain,
                                DOUBLE_DIGITS,
                                digits.apply(plain),
                                digits.apply("try_cast(" + plain + " AS DOUBLE)::VARCHAR"),
                                digits.apply("printf('%.17g', try_cast(" + plain + " AS DOUBLE))")))
                == 0;
    }

    /** NULL for a value that the type would not hold as it is. */
    String convert(Survey survey, String type) {
        DecimalMark mark = mark(survey)
                .orElseThrow(() -> new Failure("In the column "
                        + survey.column().name() + ", numbers such as "
                        + survey.example(text -> text.matches(".*[.,].*")).orElse("")
                        + " could have a decimal point or a decimal comma. Choose one (--decimal point or comma)."));
        if (mark == DecimalMark.COMMA && staging.options.decimalMark().isEmpty()) {
            staging.notes.add("Numbers were read with a decimal comma.");
        }
        return convert(survey, mark, type);
    }

    private static String convert(Survey survey, DecimalMark mark, String type) {
        Column column = new Column("", type);
        String plain = plain(survey, mark);
        String cast = "try_cast(" + plain + " AS " + column.typeOn(LOCAL) + ")";
        if (column.kind() == Column.Kind.DOUBLE
                || (!survey.any(text -> text.matches(".*[^\\d-].*"))
                        && !survey.shapes().isEmpty())) {
            return cast;
        }
        // DuckDB would round.
        String places = column.kind() == Column.Kind.DECIMAL ? type.replaceAll(".*,|\\)", "") : "0";
        return "CASE WHEN regexp_full_match(" + plain + ", '[+-]?\\d*(\\.\\d{0," + places + "}0*)?') THEN " + cast
                + " END";
    }

    private static String plain(Survey survey, DecimalMark mark) {
        return survey.all(text -> mark.fits(text) && mark.plain(text).equals(text))
                ? survey.value()
                : mark.plainInSql(survey.value());
    }
}
