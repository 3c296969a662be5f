package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.job.Failure;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gives each raw column its type, and the expression that converts it. No conversion may lose a value. */
public final class TypeConverter {
    /** If a column of numbers or times has one of these for a missing value, it means the same in the text columns. */
    static final List<String> USUAL_WORDS = List.of("NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "\\N");

    /** These stand for no value only among numbers and times. Among texts, None is an answer. */
    static final List<String> PLACEHOLDERS = List.of(
            "None", "n.a.", "-", "–", "—", ".", "..", "...", "…", ":", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?",
            "#NULL!");

    private static final double MOSTLY = 0.8;

    /** @param isBroken a condition for the rows that have a value which the type does not hold */
    public record Conversion(String value, String isBroken) {}

    enum TypeSource {
        INFERRED,
        DECLARED
    }

    private final RawRows raw;
    private final Map<RawColumn, ColumnSurvey> surveys = new LinkedHashMap<>();
    private final Map<RawColumn, DataType> inferred = new HashMap<>();
    /** The words that are said to mean no value, also as a sheet would store them. */
    private final List<String> given;

    private final NumberColumns numbers;
    private final TimeColumns times;
    private final Set<String> usualWordsFound = new TreeSet<>();

    public TypeConverter(RawRows raw) {
        this.raw = raw;
        this.given = raw.missingWords.stream()
                .flatMap(word -> Stream.of(word, word.replace('.', DecimalMark.STORED)))
                .distinct()
                .toList();
        for (RawColumn.Source source : EnumSet.complementOf(EnumSet.of(RawColumn.Source.TYPED))) {
            List<RawColumn> alike = new ArrayList<>(raw.columns);
            alike.removeIf(column -> column.source() != source);
            addSurveys(alike, source);
        }
        numbers = new NumberColumns(raw, surveys.values());
        times = new TimeColumns(raw, surveys.values());
        for (ColumnSurvey survey : surveys.values()) {
            if (survey.all(NumberColumns::isNumber)
                    || survey.all(TimeColumns::isTime)
                    || survey.all(TypeConverter::isBoolean)) {
                survey.missingWords().stream()
                        .filter(word -> USUAL_WORDS.contains(word) && !given.contains(word))
                        .forEach(usualWordsFound::add);
            }
        }
    }

    private void addSurveys(List<RawColumn> columns, RawColumn.Source source) {
        List<String> words = new ArrayList<>(given);
        if (!raw.options.has(ReadOption.MISSING)
                && !raw.options.has(ReadOption.ALL_TEXT)
                && (source == RawColumn.Source.TEXT || source == RawColumn.Source.CELLS)) {
            words.addAll(USUAL_WORDS);
            words.addAll(PLACEHOLDERS);
        }
        ColumnSurvey.of(raw, columns, words).forEach(survey -> surveys.put(survey.column(), survey.withMissing(given)));
    }

    private ColumnSurvey survey(RawColumn column) {
        if (!surveys.containsKey(column)) {
            addSurveys(List.of(column), column.source());
        }
        return requireNonNull(surveys.get(column));
    }

    static boolean isBoolean(String text) {
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    }

    public DataType inferred(RawColumn column) {
        if (column.source() == RawColumn.Source.TYPED) {
            return column.type();
        }
        return inferred.computeIfAbsent(column, each -> new DataType.Scalar(infer(survey(each))));
    }

    private String infer(ColumnSurvey survey) {
        RawColumn column = survey.column();
        if (raw.options.has(ReadOption.ALL_TEXT)) {
            return "string";
        }
        if (column.source() == RawColumn.Source.STRING || survey.all(TimeColumns::isTime)) {
            return times.type(survey).orElse("string");
        }
        if (survey.all(TypeConverter::isBoolean)) {
            return "boolean";
        }
        String type = numbers.type(survey).orElse("string");
        // Someone stored 1.10 in a sheet as text on purpose. In a CSV file it looks like any price.
        if (column.source() == RawColumn.Source.CELLS
                && !type.equals("string")
                && noteMerged(survey, " is text, so that %s stay apart.")) {
            return "string";
        }
        return type;
    }

    private boolean noteMerged(ColumnSurvey survey, String outcome) {
        List<String> merged = numbers.mergedValues(survey);
        if (!merged.isEmpty()) {
            raw.notes.add("The column " + survey.column().name() + outcome.formatted(String.join("; ", merged)));
        }
        return !merged.isEmpty();
    }

    /** SQL for the column's values as that type. Fails if they are ambiguous, or one does not fit. */
    public String convert(RawColumn column, DataType type) {
        String wanted = DUCKDB.typeName(type);
        if (column.source() == RawColumn.Source.TYPED
                && DUCKDB.typeName(column.type()).equals(wanted)) {
            return column.sql();
        }
        String spelling = type.canonical();
        boolean asInferred = type.equals(inferred(column));
        Conversion conversion = conversion(column, spelling, asInferred ? TypeSource.INFERRED : TypeSource.DECLARED);
        if (!asInferred) {
            Optional<String> example = raw.example(column, conversion.isBroken());
            if (example.isPresent()) {
                throw new Failure(
                        "The column " + column.name() + " cannot be " + spelling + ": it has " + example.get() + ".");
            }
        } else if (spelling.equals("string")) {
            noteOddValue(survey(column));
        } else if (column.source() == RawColumn.Source.TEXT
                && new Column("", spelling).kind().isNumber()
                && noteMerged(
                        survey(column),
                        " is a number, so these are one value each: %s. To keep them apart, " + ReadAdvice.AS_TEXT
                                + ".")) {
            raw.couldBeText.add(column.name());
        }
        return conversion.value();
    }

    /** For a column whose type a pack declares. Numbers and times that have a type of their own need no survey. */
    public Conversion declared(RawColumn column, String type) {
        Column wanted = new Column("", type);
        Column.Kind own = new Column("", column.type().canonical()).kind();
        Conversion conversion;
        if (column.source() == RawColumn.Source.TYPED
                && (wanted.kind() == Column.Kind.TEXT
                        || (own.isNumber() && wanted.kind().isNumber())
                        || (own.isTime() && wanted.kind().isTime()))) {
            // Pandas keeps whole numbers with gaps as doubles, and the gaps as NaN.
            String stored =
                    own.isFloating() ? "CASE WHEN NOT isnan(%1$s) THEN %1$s END".formatted(column.sql()) : column.sql();
            String cast = "try_cast(" + stored + " AS " + DUCKDB.typeOf(wanted) + ")";
            conversion = switch (wanted.kind()) {
                case TEXT -> new Conversion(text(cast, raw.trims, given), "false");
                case INTEGER -> new Conversion(cast, cast + " IS DISTINCT FROM " + stored);
                default -> new Conversion(cast, "false");
            };
        } else {
            conversion = conversion(column, type, TypeSource.DECLARED);
        }
        String plausible = isPlausible(conversion.value(), wanted.kind());
        return new Conversion(conversion.value(), "(" + conversion.isBroken() + " OR NOT " + plausible + ")");
    }

    /** A condition in SQL. In a pack's table, an infinity or the year 13 is a mistake. */
    private static String isPlausible(String value, Column.Kind kind) {
        return switch (kind) {
            case DOUBLE -> "isfinite(" + value + ")";
            case TIMESTAMP -> "(" + value + " BETWEEN '1000-01-01' AND '9999-12-31 23:59:59.999999')";
            default -> "true";
        };
    }

    private Conversion conversion(RawColumn column, String type, TypeSource source) {
        if (!(column.type() instanceof DataType.Scalar)) {
            if (!type.equals("string")) {
                throw new Failure(
                        "The column " + column.name() + " is nested. It can become string, but not " + type + ".");
            }
            return new Conversion("to_json(" + column.sql() + ")::VARCHAR", "false");
        }
        if (type.equals("string")) {
            return new Conversion(
                    column.source() == RawColumn.Source.TYPED ? column.text() : text(survey(column)), "false");
        }
        ColumnSurvey survey = survey(column);
        Column.Kind kind = new Column("", type).kind();
        String value = kind.isNumber()
                ? numbers.convert(survey, type, source)
                : kind.isTime() ? times.convert(survey, type) : "try_cast(" + survey.value() + " AS BOOLEAN)";
        noteMissing(column, survey.missingWords());
        return new Conversion(value, "(" + value + " IS NULL AND " + survey.value() + " IS NOT NULL)");
    }

    private String text(ColumnSurvey survey) {
        RawColumn column = survey.column();
        List<String> missing = new ArrayList<>(survey.missingWords());
        missing.removeIf(word -> !meansNoValue(word, survey));
        noteMissing(column, missing);
        survey.missingWords().stream()
                .filter(word -> !missing.contains(word) && USUAL_WORDS.contains(word))
                .findFirst()
                .ifPresent(word -> raw.notes.add(word + " is kept as text in " + column.name()
                        + ", where it could be a value. To read it as no value, name " + word
                        + " " + ReadAdvice.AS_MISSING + "."));
        return text(column.text(), raw.trims, missing);
    }

    /** NULL for the words that mean no value. Looking at a text's ends and its length is many times faster than trimming and comparing it. */
    static String text(String text, boolean trim, List<String> missing) {
        List<String> words = trim ? withEmptyText(missing) : missing;
        if (words.isEmpty()) {
            return text;
        }
        if (!trim && words.equals(List.of(""))) {
            return "nullif(" + text + ", '')";
        }
        IntSummaryStatistics lengths = words.stream()
                .filter(word -> !word.isEmpty())
                .mapToInt(word -> word.getBytes(UTF_8).length)
                .summaryStatistics();
        String trimmed = ColumnSurvey.trimmed(text);
        String all = DUCKDB.quoteLiteral(String.join(",", words));
        String exact = "CASE WHEN NOT list_contains(%s, %s) THEN %s END"
                .formatted(SqlList.literal(words), trimmed, trim ? trimmed : text);
        return """
                CASE WHEN %1$s < '!' OR prefix(%1$s, chr(160)) OR suffix(%1$s, ' ') OR suffix(%1$s, chr(9)) OR suffix(%1$s, chr(160))
                  OR (strlen(%1$s) BETWEEN %2$d AND %3$d AND contains(%4$s, %1$s)) THEN %5$s ELSE %1$s END""".formatted(text, lengths.getMin(), lengths.getMax(), all, exact);
    }

    static List<String> withEmptyText(List<String> words) {
        return Stream.concat(Stream.of(""), words.stream()).distinct().toList();
    }

    /** Among the codes of countries and regions, NA is Namibia or North America. */
    private boolean meansNoValue(String word, ColumnSurvey survey) {
        if (given.contains(word) || !usualWordsFound.contains(word)) {
            return given.contains(word);
        }
        String isNoCode = "NOT regexp_full_match(" + survey.value() + ", '[A-Z]{2}|EMEA|APAC|LATAM')";
        return !(word.equals("NA") && !survey.shapes().isEmpty() && raw.noRowMeets(survey.column(), isNoCode));
    }

    private void noteMissing(RawColumn column, List<String> missing) {
        String words = missing.stream()
                .filter(word -> !given.contains(word))
                .map(word -> word.matches("\\W+") ? '"' + word + '"' : word)
                .collect(joining(" and "));
        if (!words.isEmpty()) {
            raw.notes.add("In " + column.name() + ", " + words + " stood for no value.");
        }
    }

    /** One stray value makes a whole column text, and the user should hear which. */
    private void noteOddValue(ColumnSurvey survey) {
        RawColumn column = survey.column();
        if (raw.options.has(ReadOption.ALL_TEXT) || column.source() == RawColumn.Source.STRING) {
            return;
        }
        Optional<String> noNumber = survey.example(text -> !NumberColumns.isNumber(text));
        String isOdd;
        if (survey.share(TimeColumns::isTime) >= MOSTLY) {
            isOdd = times.isUnreadable(survey);
        } else if (noNumber.isPresent() && survey.share(NumberColumns::isNumber) >= MOSTLY) {
            isOdd = "starts_with(" + ColumnSurvey.trimmed(column.sql()) + ", " + DUCKDB.quoteLiteral(noNumber.get())
                    + ")";
        } else {
            return;
        }
        raw.example(column, isOdd)
                .ifPresent(odd -> raw.notes.add("The column " + column.name() + " is text, because of " + odd + "."));
    }
}
