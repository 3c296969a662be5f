package forager.importing;

import static forager.script.Dialect.LOCAL;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import forager.job.Failure;
import forager.script.Dialect;
import forager.warehouse.Column;
import forager.warehouse.DataType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Gives each staged column its type, and the expression that converts it. No conversion may lose a value. */
final class Typing {
    private static final List<String> USUAL_WORDS =
            List.of("NA", "N/A", "n/a", "#N/A", "NULL", "null", "NaN", "nan", "None", "\\N");
    private static final double MOSTLY = 0.8;

    private final Staging staging;
    private final Map<RawColumn, Survey> surveys = new LinkedHashMap<>();
    private final Map<RawColumn, DataType> inferred = new HashMap<>();
    private final Numbers numbers;
    private final Times times;
    /** The words that stand for no value among numbers or times, and so are taken to among texts. */
    private final Set<String> wordsInUse = new TreeSet<>();

    Typing(Staging staging) {
        this.staging = staging;
        List<RawColumn> texts = staging.columns.stream()
                .filter(column -> column.origin() != RawColumn.Origin.TYPED)
                .toList();
        for (RawColumn column : texts) {
            staging.progress.part(column.name(), surveys.size(), 1, texts.size());
            survey(column);
        }
        staging.progress.part("", texts.size(), 0, texts.size());
        numbers = new Numbers(staging, surveys.values());
        times = new Times(staging, surveys.values());
        for (RawColumn column : staging.columns) {
            inferred.put(
                    column,
                    column.origin() == RawColumn.Origin.TYPED
                            ? column.type()
                            : new DataType.Scalar(infer(survey(column))));
        }
    }

    private Survey survey(RawColumn column) {
        boolean plainText = column.origin() == RawColumn.Origin.TEXT || column.origin() == RawColumn.Origin.PADDED_TEXT;
        List<String> words =
                staging.options.missing().orElse(plainText && !staging.options.allText() ? USUAL_WORDS : List.of());
        return surveys.computeIfAbsent(column, each -> Survey.of(staging, each, words));
    }

    private String infer(Survey survey) {
        if (staging.options.allText()) {
            return "string";
        }
        if (survey.column().origin() == RawColumn.Origin.STRING) {
            return times.type(survey).orElse("string");
        }
        Optional<String> type = survey.all(text -> text.matches("(?i)true|false"))
                ? Optional.of("boolean")
                : times.type(survey).or(() -> numbers.type(survey));
        if (type.isPresent() || survey.all(Numbers::isNumber)) {
            wordsInUse.addAll(survey.missingWords());
        }
        return type.orElse("string");
    }

    DataType inferred(RawColumn column) {
        return requireNonNull(inferred.get(column));
    }

    /** Fails where the files leave two readings open, or a value does not fit. */
    String convert(RawColumn column, DataType type) {
        if (column.origin() == RawColumn.Origin.TYPED
                && type.on(LOCAL).equals(column.type().on(LOCAL))) {
            return column.sql();
        }
        String spelling = type.on(Dialect.HIVE);
        if (!(column.type() instanceof DataType.Scalar)) {
            if (!spelling.equals("string")) {
                throw new Failure(
                        "The column " + column.name() + " is nested. It can become string, but not " + spelling + ".");
            }
            return "to_json(" + column.sql() + ")::VARCHAR";
        }
        Survey survey = survey(column);
        if (spelling.equals("string")) {
            return text(survey);
        }
        Column.Kind kind = new Column("", spelling).kind();
        String converted = kind.isNumber()
                ? numbers.convert(survey, spelling)
                : kind.isTime() ? times.convert(survey, spelling) : "try_cast(" + survey.value() + " AS BOOLEAN)";
        if (!type.equals(inferred(column))) {
            staging.example(column, survey.value() + " IS NOT NULL AND " + converted + " IS NULL")
                    .ifPresent(example -> {
                        throw new Failure(
                                "The column " + column.name() + " cannot be " + spelling + ": it has " + example + ".");
                    });
        }
        noteMissing(column, survey.missingWords());
        return converted;
    }

    private String text(Survey survey) {
        RawColumn column = survey.column();
        if (column.origin() == RawColumn.Origin.TYPED) {
            return column.sql() + "::VARCHAR";
        }
        noteOddValue(survey);
        List<String> missing = survey.missingWords().stream()
                .filter(word -> meansNoValue(word, survey))
                .toList();
        noteMissing(column, missing);
        survey.missingWords().stream()
                .filter(word -> !missing.contains(word))
                .findFirst()
                .ifPresent(word -> staging.notes.add(word + " is kept as text in " + column.name()
                        + ", where it could be a value. To read it as no value, say so (--missing " + word + ")."));
        String text = column.origin() == RawColumn.Origin.PADDED_TEXT
                ? "nullif(" + Survey.trimmed(column) + ", '')"
                : column.sql();
        return missing.isEmpty()
                ? text
                : "CASE WHEN " + Survey.trimmed(column) + " NOT IN ("
                        + missing.stream().map(LOCAL::text).collect(joining(", ")) + ") THEN " + text + " END";
    }

    /** Among the codes of countries and regions, NA is Namibia or North America. */
    private boolean meansNoValue(String word, Survey survey) {
        return staging.options.missing().isPresent()
                || (wordsInUse.contains(word)
                        && !(word.equals("NA")
                                && staging.count(survey.value() + " IS NOT NULL") > 0
                                && staging.count("NOT regexp_full_match(" + survey.value()
                                                + ", '[A-Z]{2}|EMEA|APAC|LATAM')")
                                        == 0));
    }

    private void noteMissing(RawColumn column, List<String> words) {
        if (!words.isEmpty() && staging.options.missing().isEmpty()) {
            staging.notes.add("In " + column.name() + ", " + String.join(" and ", words) + " stood for no value.");
        }
    }

    /** One stray value makes a whole column text, and the user should hear which. */
    private void noteOddValue(Survey survey) {
        RawColumn column = survey.column();
        if (staging.options.allText()
                || column.origin() == RawColumn.Origin.STRING
                || !inferred(column).equals(DataType.Scalar.STRING)) {
            return;
        }
        Optional<String> odd = survey.share(Times::isTime) >= MOSTLY
                ? Optional.of(times.oddOnes(survey))
                : survey.example(text -> !Numbers.isNumber(text))
                        .filter(text -> survey.share(Numbers::isNumber) >= MOSTLY)
                        .map(text -> "starts_with(" + Survey.trimmed(column) + ", " + LOCAL.text(text) + ")");
        odd.flatMap(condition -> staging.example(column, condition))
                .ifPresent(example ->
                        staging.notes.add("The column " + column.name() + " is text, because of " + example + "."));
    }
}
