package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.core.data.Column;
import forager.core.data.DataType;
import forager.core.job.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gives each staged column its type, and the expression that converts it. No conversion may lose a value. */
public final class TypeConverter {
    /** Where one of these stands for no value among numbers or times, it is taken to among the texts too. */
    static final List<String> USUAL_WORDS = List.of("NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "\\N");

    /** These stand for no value only among numbers and times. Among texts, None is an answer. */
    static final List<String> PLACEHOLDERS = List.of(
            "None", "n.a.", "-", "–", "—", ".", "..", "...", "…", ":", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?",
            "#NULL!");

    private static final double MOSTLY = 0.8;

    /** @param isBroken a condition for the rows that have a value which the type does not hold */
    public record Conversion(String value, String isBroken) {}

    private final RawRows staging;
    private final Map<RawColumn, ColumnSurvey> surveys = new LinkedHashMap<>();
    private final Map<RawColumn, DataType> inferred = new HashMap<>();
    /** The words that are said to mean no value, also as a sheet would store them. */
    private final List<String> given;

    private final NumberColumns numbers;
    private final TimeColumns times;
    private final Set<String> wordsInUse = new TreeSet<>();

    public TypeConverter(RawRows staging) {
        this.staging = staging;
        this.given = staging.missingWords.stream()
                .flatMap(word -> Stream.of(word, word.replace('.', DecimalMark.STORED)))
                .distinct()
                .toList();
        for (RawColumn.Source source : RawColumn.Source.values()) {
            if (source != RawColumn.Source.TYPED) {
                survey(
                        staging.columns.stream()
                                .filter(column -> column.source() == source)
                                .toList(),
                        source);
            }
        }
        numbers = new NumberColumns(staging, surveys.values());
        times = new TimeColumns(staging, surveys.values());
        for (ColumnSurvey survey : surveys.values()) {
            if (survey.all(NumberColumns::isNumber)
                    || survey.all(TimeColumns::isTime)
                    || survey.all(TypeConverter::isTruth)) {
                survey.missingWords().stream()
                        .filter(word -> USUAL_WORDS.contains(word) && !given.contains(word))
                        .forEach(wordsInUse::add);
            }
        }
    }

    private void survey(List<RawColumn> columns, RawColumn.Source source) {
        List<String> words = new ArrayList<>(given);
        if (!staging.options.has(ReadOption.MISSING)
                && !staging.options.has(ReadOption.ALL_TEXT)
                && (source == RawColumn.Source.TEXT || source == RawColumn.Source.CELLS)) {
            words.addAll(USUAL_WORDS);
            words.addAll(PLACEHOLDERS);
        }
        ColumnSurvey.of(staging, columns, words)
                .forEach(survey -> surveys.put(survey.column(), survey.withMissing(given)));
    }

    private ColumnSurvey survey(RawColumn column) {
        if (!surveys.containsKey(column)) {
            survey(List.of(column), column.source());
        }
        return requireNonNull(surveys.get(column));
    }

    static boolean isTruth(String text) {
        return text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
    }

    public DataType inferred(RawColumn column) {
        return inferred.computeIfAbsent(
                column,
                each -> each.source() == RawColumn.Source.TYPED
                        ? each.type()
                        : new DataType.Scalar(infer(survey(each))));
    }

    private String infer(ColumnSurvey survey) {
        RawColumn column = survey.column();
        if (staging.options.has(ReadOption.ALL_TEXT)) {
            return "string";
        }
        if (column.source() == RawColumn.Source.STRING || survey.all(TimeColumns::isTime)) {
            return times.type(survey).orElse("string");
        }
        if (survey.all(TypeConverter::isTruth)) {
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
        List<String> merged = numbers.mergedSpellings(survey);
        if (!merged.isEmpty()) {
            staging.notes.add("The column " + survey.column().name()
                    + outcome.formatted(
                            String.join("; ", merged), survey.column().name()));
        }
        return !merged.isEmpty();
    }

    /** Fails where the files leave two readings open, or a value does not fit. */
    public String convert(RawColumn column, DataType type) {
        if (column.source() == RawColumn.Source.TYPED && DUCKDB.typeName(type).equals(DUCKDB.typeName(column.type()))) {
            return column.sql();
        }
        String spelling = type.canonical();
        boolean asInferred = type.equals(inferred(column));
        Conversion conversion = conversion(column, spelling, !asInferred);
        if (!asInferred) {
            staging.example(column, conversion.isBroken()).ifPresent(example -> {
                throw new Failure(
                        "The column " + column.name() + " cannot be " + spelling + ": it has " + example + ".");
            });
        } else if (spelling.equals("string")) {
            noteOddValue(survey(column));
        } else if (column.source() == RawColumn.Source.TEXT
                && new Column("", spelling).kind().isNumber()
                && noteMerged(
                        survey(column),
                        " is a number, so these are one value each: %s. To keep them apart, make it text (--type %s=string).")) {
            staging.couldBeText.add(column.name());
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
                case TEXT -> new Conversion(text(cast, staging.trims, given), "false");
                case INTEGER -> new Conversion(cast, cast + " IS DISTINCT FROM " + stored);
                default -> new Conversion(cast, "false");
            };
        } else {
            conversion = conversion(column, type, true);
        }
        return new Conversion(
                conversion.value(),
                "(" + conversion.isBroken() + " OR NOT " + isMeant(conversion.value(), wanted.kind()) + ")");
    }

    /** In a pack's table, nobody means an infinity or the year 13. */
    private static String isMeant(String value, Column.Kind kind) {
        return switch (kind) {
            case DOUBLE -> "isfinite(" + value + ")";
            case TIMESTAMP -> "(" + value + " BETWEEN '1000-01-01' AND '9999-12-31 23:59:59.999999')";
            default -> "true";
        };
    }

    private Conversion conversion(RawColumn column, String type, boolean declared) {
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
                ? numbers.convert(survey, type, declared)
                : kind.isTime() ? times.convert(survey, type) : "try_cast(" + survey.value() + " AS BOOLEAN)";
        noteMissing(column, survey.missingWords());
        return new Conversion(value, "(" + value + " IS NULL AND " + survey.value() + " IS NOT NULL)");
    }

    private String text(ColumnSurvey survey) {
        RawColumn column = survey.column();
        List<String> missing = survey.missingWords().stream()
                .filter(word -> meansNoValue(word, survey))
                .toList();
        noteMissing(column, missing);
        survey.missingWords().stream()
                .filter(word -> !missing.contains(word) && USUAL_WORDS.contains(word))
                .findFirst()
                .ifPresent(word -> staging.notes.add(word + " is kept as text in " + column.name()
                        + ", where it could be a value. To read it as no value, say so (--missing " + word + ")."));
        return text(column.text(), staging.trims, missing);
    }

    /** NULL for the words that mean no value. Looking at a text's ends and its length is many times faster than trimming and comparing it. */
    static String text(String text, boolean trim, List<String> missing) {
        List<String> words =
                trim ? Stream.concat(Stream.of(""), missing.stream()).distinct().toList() : missing;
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
        return """
        CASE WHEN %1$s < '!' OR prefix(%1$s, chr(160)) OR suffix(%1$s, ' ') OR suffix(%1$s, chr(9)) OR suffix(%1$s, chr(160))
          OR (strlen(%1$s) BETWEEN %2$d AND %3$d AND contains(%4$s, %1$s)) THEN CASE WHEN NOT list_contains([%5$s], %6$s) THEN %7$s END ELSE %1$s END""".formatted(
                        text,
                        lengths.getMin(),
                        lengths.getMax(),
                        DUCKDB.quoteLiteral(String.join(",", words)),
                        words.stream().map(DUCKDB::quoteLiteral).collect(joining(", ")),
                        ColumnSurvey.trimmed(text),
                        trim ? ColumnSurvey.trimmed(text) : text);
    }

    /** Among the codes of countries and regions, NA is Namibia or North America. */
    private boolean meansNoValue(String word, ColumnSurvey survey) {
        return given.contains(word)
                || (wordsInUse.contains(word)
                        && !(word.equals("NA")
                                && !survey.shapes().isEmpty()
                                && staging.count(
                                                survey.column(),
                                                "NOT regexp_full_match(" + survey.value()
                                                        + ", '[A-Z]{2}|EMEA|APAC|LATAM')")
                                        == 0));
    }

    private void noteMissing(RawColumn column, List<String> missing) {
        List<String> words =
                missing.stream().filter(word -> !given.contains(word)).toList();
        if (!words.isEmpty()) {
            staging.notes.add("In " + column.name() + ", "
                    + words.stream()
                            .map(word -> word.matches("\\W+") ? '"' + word + '"' : word)
                            .collect(joining(" and "))
                    + " stood for no value.");
        }
    }

    /** One stray value makes a whole column text, and the user should hear which. */
    private void noteOddValue(ColumnSurvey survey) {
        RawColumn column = survey.column();
        if (staging.options.has(ReadOption.ALL_TEXT) || column.source() == RawColumn.Source.STRING) {
            return;
        }
        Optional<String> odd = survey.share(TimeColumns::isTime) >= MOSTLY
                ? Optional.of(times.oddOnes(survey))
                : survey.example(text -> !NumberColumns.isNumber(text))
                        .filter(text -> survey.share(NumberColumns::isNumber) >= MOSTLY)
                        .map(text -> "starts_with(" + ColumnSurvey.trimmed(column.sql()) + ", "
                                + DUCKDB.quoteLiteral(text) + ")");
        odd.flatMap(condition -> staging.example(column, condition))
                .ifPresent(example ->
                        staging.notes.add("The column " + column.name() + " is text, because of " + example + "."));
    }
}
