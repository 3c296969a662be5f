package forager.importing;

import static forager.script.Dialect.LOCAL;
import static java.util.stream.Collectors.joining;

import forager.ingest.ReadOptions;
import forager.ingest.TimeFormats;
import forager.job.Failure;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads columns of text as dates and times. A column whose dates fit either order of day and month follows the others. */
final class Times {
    private static final String ZONE = " ?(Z|UTC|[+-]\\d\\d(:?\\d\\d)?)";
    private static final Pattern ISO =
            Pattern.compile("\\d{4}-\\d\\d?-\\d\\d?([T ]\\d\\d?:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?(" + ZONE + ")?)?");
    private static final Pattern ZONED = Pattern.compile(".*:\\d\\d(\\.\\d+)?" + ZONE);
    /** 1.2.10 is more likely a version. */
    private static final Pattern OTHER = Pattern.compile(
            "(?i)(\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d[-.]\\d\\d[-.]\\d\\d|\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?"
                    + "|\\d\\d?[- ][a-z]{3,9}[- ](\\d\\d){1,2}|[a-z]{3,9} \\d\\d?,? \\d{4})("
                    + TimeFormats.CLOCK.pattern() + ")?");

    private final Staging staging;
    /** For each column of times, the orders under which all of it reads; only one if both read the same. */
    private final Map<Survey, List<ReadOptions.DateOrder>> orders = new HashMap<>();

    private final Set<ReadOptions.DateOrder> seen = EnumSet.noneOf(ReadOptions.DateOrder.class);

    Times(Staging staging, Collection<Survey> surveys) {
        this.staging = staging;
        surveys.stream()
                .filter(survey -> survey.all(Times::isTime))
                .forEach(survey -> orders.put(survey, readable(survey)));
    }

    static boolean isTime(String text) {
        return ISO.matcher(text).matches() || OTHER.matcher(text).matches();
    }

    private List<ReadOptions.DateOrder> readable(Survey survey) {
        ReadOptions.DateOrder given = staging.options.read().dateOrder();
        String dayFirst = timestamp(survey, ReadOptions.DateOrder.DAY_FIRST);
        String monthFirst = timestamp(survey, ReadOptions.DateOrder.MONTH_FIRST);
        boolean open = given == ReadOptions.DateOrder.AUTO && !dayFirst.equals(monthFirst);
        List<ReadOptions.DateOrder> readable = (open
                        ? Stream.of(ReadOptions.DateOrder.DAY_FIRST, ReadOptions.DateOrder.MONTH_FIRST)
                        : Stream.of(given))
                .filter(order -> staging.count(unreadable(survey, order)) == 0)
                .toList();
        if (open && readable.size() == 1) {
            seen.addAll(readable);
        }
        return readable.size() == 2 && staging.count(dayFirst + " <> " + monthFirst) == 0
                ? readable.subList(0, 1)
                : readable;
    }

    private static String unreadable(Survey survey, ReadOptions.DateOrder order) {
        return survey.value() + " IS NOT NULL AND " + timestamp(survey, order) + " IS NULL";
    }

    /** The type that holds every value, if they are all times. Those with a zone and those without cannot share a column. */
    Optional<String> type(Survey survey) {
        if (orders.getOrDefault(survey, List.of()).isEmpty()
                || (survey.any(ZONED.asMatchPredicate()) && !survey.all(ZONED.asMatchPredicate()))) {
            return Optional.empty();
        }
        return Optional.of(survey.any(text -> text.contains(":")) ? "timestamp" : "date");
    }

    /** The rows that keep a column of times from being one, under the order that reads most of it. */
    String oddOnes(Survey survey) {
        return Stream.of(ReadOptions.DateOrder.DAY_FIRST, ReadOptions.DateOrder.MONTH_FIRST)
                .filter(order -> EnumSet.of(ReadOptions.DateOrder.AUTO, order)
                        .contains(staging.options.read().dateOrder()))
                .map(order -> unreadable(survey, order))
                .min(Comparator.comparing(staging::count))
                .orElseThrow();
    }

    /** NULL for a value that the type would not hold as it is. */
    String convert(Survey survey, String type) {
        List<ReadOptions.DateOrder> readable = orders.computeIfAbsent(survey, this::readable);
        if (readable.size() == 2 && seen.size() != 1) {
            throw new Failure("In the column " + survey.column().name() + ", "
                    + TimeFormats.ambiguity(
                            survey.example(ISO.asMatchPredicate().negate()).orElse("")));
        }
        if (survey.any(ZONED.asMatchPredicate())) {
            staging.notes.add("The times in " + survey.column().name() + " have a time zone, and are stored as UTC.");
        }
        survey.example(text -> text.matches("\\d\\d?[-/. ]\\w+[-/. ]\\d\\d(\\D.*)?"))
                .ifPresent(example -> staging.notes.add("In " + survey.column().name()
                        + ", the last part of dates such as " + example + " was read as a year from 1969 to 2068."));
        String time = timestamp(
                survey,
                readable.size() == 1
                        ? readable.get(0)
                        : seen.size() == 1
                                ? seen.iterator().next()
                                : staging.options.read().dateOrder());
        return type.equals("date")
                ? "CASE WHEN %1$s = date_trunc('day', %1$s) THEN (%1$s)::DATE END".formatted(time)
                : time;
    }

    private static String timestamp(Survey survey, ReadOptions.DateOrder order) {
        String value = survey.value();
        // DuckDB takes a zone only after seconds.
        String iso = survey.any(ZONED.asMatchPredicate())
                ? "try_cast(regexp_replace(" + value
                        + ", '([T ]\\d+:\\d\\d)([^:]|$)', '\\1:00\\2') AS TIMESTAMPTZ)::TIMESTAMP"
                : "try_cast(" + value + " AS TIMESTAMP)";
        if (survey.all(ISO.asMatchPredicate())) {
            return iso;
        }
        // %Y would take 24 for a year, so the formats with %y go first.
        String formats = survey.shapes().stream()
                .flatMap(shape -> TimeFormats.candidates(
                        shape.example(), order == ReadOptions.DateOrder.AUTO ? ReadOptions.DateOrder.DAY_FIRST : order)
                        .stream())
                .distinct()
                .sorted(Comparator.comparing((String format) -> !format.contains("%y"))
                        .thenComparing(format -> format.startsWith("%Y")))
                .map(LOCAL::text)
                .collect(joining(", "));
        return "CASE WHEN regexp_full_match(" + value + ", " + LOCAL.text(ISO.pattern()) + ") THEN " + iso
                + (formats.isEmpty() ? "" : " ELSE try_strptime(" + value + ", [" + formats + "])") + " END";
    }
}
