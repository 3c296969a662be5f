package forager.files;

import static forager.engine.Dialects.DUCKDB;
import static java.util.stream.Collectors.joining;

import forager.core.data.Row;
import forager.files.TimeFormats.Order;
import java.time.Year;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads columns of text as dates and times. A column whose dates fit several orders of day, month and year follows the others. */
final class TimeColumns {
    private static final String ZONE = " ?(Z|UTC|[+-]\\d\\d(:?\\d\\d)?)";
    private static final String ISO_FORM =
            "\\d{4}-\\d\\d?-\\d\\d?([T ]\\d\\d?:\\d\\d(:\\d\\d(\\.%s)?)?(" + ZONE + ")?)?";
    private static final Pattern ISO = Pattern.compile(ISO_FORM.formatted("\\d+"));

    /** A timestamp holds microseconds. */
    private static final Pattern EXACT_ISO = Pattern.compile(ISO_FORM.formatted("\\d{1,6}0*"));

    private static final Pattern ZONED = Pattern.compile("(.*:\\d\\d(\\.\\d+)?)" + ZONE);

    /** 1.2.10 is more likely a version. */
    private static final Pattern OTHER = Pattern.compile(
            "(?i)(\\d\\d?[-/.]\\d\\d?[-/.]\\d{4}|\\d\\d?/\\d\\d?/\\d\\d|\\d\\d[-.]\\d\\d[-.]\\d\\d|\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?"
                    + "|\\d\\d?[- ][a-z]{3,9}[- ](\\d\\d){1,2}|[a-z]{3,9} \\d\\d?,? \\d{4})("
                    + TimeFormats.CLOCK.pattern() + ")?");

    /** Where strptime's hundred years start. */
    private static final int USUAL_FIRST_YEAR = 1969;

    /** What a column comes to under one order. The digest tells whether two orders give the same times. */
    private record Reading(Order order, long unreadable, long days, String digest) {}

    private final RawRows staging;
    private final Map<RawColumn, List<Reading>> readings = new HashMap<>();
    private final Set<Order> seen = EnumSet.noneOf(Order.class);

    TimeColumns(RawRows staging, Collection<ColumnSurvey> surveys) {
        this.staging = staging;
        for (ColumnSurvey survey : surveys) {
            if (survey.all(TimeColumns::isTime)
                    && orders(survey).size() > 1
                    && readings(survey).size() == 1
                    && readings(survey).get(0).unreadable() == 0) {
                seen.add(readings(survey).get(0).order());
            }
        }
    }

    static boolean isTime(String text) {
        return ISO.matcher(text).matches() || OTHER.matcher(text).matches();
    }

    private List<Order> orders(ColumnSurvey survey) {
        boolean yearCouldLead = survey.any(TimeFormats::couldStartWithYear);
        List<Order> possible = Stream.of(Order.values())
                .filter(order -> order != Order.YEAR_FIRST || yearCouldLead)
                .toList();
        List<Order> given = possible.stream()
                .filter(order -> order.toString().equals(staging.options.get(ReadOption.DATE_ORDER)))
                .toList();
        return timestamp(survey, Order.DAY_FIRST).equals(timestamp(survey, Order.MONTH_FIRST))
                ? possible.subList(0, 1)
                : given.isEmpty() ? possible : given;
    }

    /** Those that remain possible. One odd value must not settle the order, so an order is out only if another reads all that it does, and more. */
    private List<Reading> readings(ColumnSurvey survey) {
        return readings.computeIfAbsent(survey.column(), column -> {
            List<Reading> all = new ArrayList<>();
            for (Order order : orders(survey)) {
                Row row = staging.engine.row(
                        "SELECT count(text) - count(time), date_diff('day', min(time), max(time)), bit_xor(hash(text, time))::VARCHAR || sum(hash(time)) FROM (SELECT %s AS text, %s AS time FROM %s)"
                                .formatted(
                                        survey.value(), timestamp(survey, order), staging.rowsWith(survey.column())));
                all.add(new Reading(order, row.count(0), row.count(1), row.text(2)));
            }
            Reading best = Collections.min(all, Comparator.comparingLong(Reading::unreadable));
            all.removeIf(other -> other.order() != best.order()
                    && (other.digest().equals(best.digest())
                            || (other.unreadable() > best.unreadable()
                                    && (best.unreadable() == 0
                                            || staging.count(
                                                            survey.column(),
                                                            timestamp(survey, other.order()) + " IS NOT NULL AND "
                                                                    + timestamp(survey, best.order()) + " IS NULL")
                                                    == 0))));
            // A short year usually comes last. It is in doubt where the dates lie closer together the other way, or
            // look like ISO's.
            long yearLast = all.stream()
                    .filter(each -> each.order() != Order.YEAR_FIRST)
                    .mapToLong(Reading::days)
                    .min()
                    .orElse(Long.MAX_VALUE);
            all.removeIf(each -> each.order() == Order.YEAR_FIRST
                    && each.days() >= yearLast
                    && !survey.any(text -> text.matches("\\d\\d-.*") && each.days() == yearLast));
            return all;
        });
    }

    private boolean isZoned(String text) {
        return !staging.options.has(ReadOption.IGNORE_OFFSETS)
                && ZONED.matcher(text).matches();
    }

    /** The type that holds every value, if they are all times. */
    Optional<String> type(ColumnSurvey survey) {
        if (!survey.all(TimeColumns::isTime)
                || readings(survey).stream().allMatch(reading -> reading.unreadable() > 0)) {
            return Optional.empty();
        }
        return Optional.of(survey.any(text -> text.contains(":")) ? "timestamp" : "date");
    }

    /** The rows that keep a column of times from being one, under the order that reads most of it. */
    String oddOnes(ColumnSurvey survey) {
        Order best = Collections.min(readings(survey), Comparator.comparingLong(Reading::unreadable))
                .order();
        return survey.value() + " IS NOT NULL AND " + timestamp(survey, best) + " IS NULL";
    }

    /** NULL for a value that the type would not hold as it is. */
    String convert(ColumnSurvey survey, String type) {
        String name = survey.column().name();
        List<Order> open = orders(survey).size() == 1
                ? orders(survey)
                : readings(survey).stream().map(Reading::order).toList();
        List<Order> orders = open.size() > 1 && seen.size() == 1 && open.containsAll(seen) ? List.copyOf(seen) : open;
        if (orders.size() > 1) {
            throw new Ambiguity(
                    "In the column " + name + ", dates such as "
                            + survey.example(text -> OTHER.matcher(text).matches()
                                            && !ISO.matcher(text).matches())
                                    .orElse("")
                            + orders.stream()
                                    .map(order -> order.toString().replace("-first", ""))
                                    .collect(joining(" or the ", " could have the ", " first.")),
                    orders.stream()
                            .map(order -> new Ambiguity.Choice(
                                    order.toString().replace('-', ' '), ReadOption.DATE_ORDER, order.toString()))
                            .toArray(Ambiguity.Choice[]::new));
        }
        if (survey.any(this::isZoned)) {
            staging.notes.add("The times in " + name + " have a time zone, and are stored as UTC.");
        }
        if (!staging.options.has(ReadOption.YEARS_FROM)) {
            requireClearCentury(survey, orders.get(0));
        }
        String time = timestamp(survey, orders.get(0));
        return type.equals("date")
                ? "CASE WHEN %1$s = date_trunc('day', %1$s) THEN (%1$s)::DATE END".formatted(time)
                : time;
    }

    /** A date that would lie years ahead is as likely a birthday of the last century. */
    private void requireClearCentury(ColumnSurvey survey, Order order) {
        String formats = formats(survey, order, "%y");
        if (formats.isEmpty()) {
            return;
        }
        Row latest = staging.engine.row(
                "SELECT max(year), arg_max(text, year) FROM (SELECT %1$s AS text, year(try_strptime(%1$s, [%2$s])) AS year FROM %3$s)"
                        .formatted(survey.value(), formats, staging.rowsWith(survey.column())));
        int now = Year.now(ZoneOffset.UTC).getValue();
        long year = latest.count(0);
        if (year > now + 1) {
            throw new Ambiguity(
                    "In the column " + survey.column().name() + ", the year of " + latest.text(1)
                            + " has two digits, and could be " + (year - 100) + " or " + year + ".",
                    new Ambiguity.Choice("no date is in the future", ReadOption.YEARS_FROM, String.valueOf(now - 99)),
                    new Ambiguity.Choice("it is " + year, ReadOption.YEARS_FROM, String.valueOf(USUAL_FIRST_YEAR)));
        }
        if (year > 0) {
            staging.notes.add("In " + survey.column().name() + ", years of two digits, as in " + latest.text(1)
                    + ", were read as " + USUAL_FIRST_YEAR + " or later.");
        }
    }

    /** @param year the code for years of two or of four digits */
    private static String formats(ColumnSurvey survey, Order order, String year) {
        return survey.shapes().stream()
                .map(ColumnSurvey.Shape::example)
                .filter(text ->
                        isTime(text) ? !ISO.matcher(text).matches() : text.matches("\\d{8}|\\d\\d?([-.]\\d\\d?){2}"))
                .flatMap(text -> TimeFormats.candidates(text, order).stream())
                .filter(format -> format.contains(year))
                .distinct()
                .sorted(Comparator.comparing(format -> format.startsWith("%Y")))
                .map(DUCKDB::quoteLiteral)
                .collect(joining(", "));
    }

    /** Times with a zone and those without cannot share a column, so the fewer kind gives NULL. */
    private String timestamp(ColumnSurvey survey, Order order) {
        String value = survey.value();
        if (survey.share(this::isZoned) > 0.5) {
            // DuckDB takes a zone only after seconds.
            return "CASE WHEN regexp_full_match(%1$s, %2$s) AND regexp_full_match(%1$s, %3$s) THEN try_cast(regexp_replace(%1$s, '([T ]\\d+:\\d\\d)([^:]|$)', '\\1:00\\2') AS TIMESTAMPTZ)::TIMESTAMP END"
                    .formatted(value, DUCKDB.quoteLiteral(EXACT_ISO.pattern()), DUCKDB.quoteLiteral(ZONED.pattern()));
        }
        if (survey.all(
                text -> ISO.matcher(text).matches() && !ZONED.matcher(text).matches() && !text.matches(".*\\d{7}"))) {
            return "try_cast(" + value + " AS TIMESTAMP)";
        }
        String local = staging.options.has(ReadOption.IGNORE_OFFSETS)
                ? "regexp_replace(" + value + ", " + DUCKDB.quoteLiteral("^" + ZONED.pattern() + "$") + ", '\\1')"
                : value;
        List<String> ways = new ArrayList<>();
        ways.add("CASE WHEN regexp_full_match(%1$s, %2$s) THEN try_cast(%1$s AS TIMESTAMP) END"
                .formatted(local, DUCKDB.quoteLiteral(EXACT_ISO.pattern().replace("(" + ZONE + ")?", ""))));
        // %Y would take 24 for a year, so the formats with %y go first.
        if (!formats(survey, order, "%y").isEmpty()) {
            ways.add(inCentury("try_strptime(" + value + ", [" + formats(survey, order, "%y") + "])"));
        }
        if (!formats(survey, order, "%Y").isEmpty()) {
            ways.add("CASE WHEN regexp_matches(%1$s, '\\d{4}') THEN try_strptime(%1$s, [%2$s]) END"
                    .formatted(value, formats(survey, order, "%Y")));
        }
        return "coalesce(" + String.join(", ", ways) + ")";
    }

    private String inCentury(String time) {
        if (!staging.options.has(ReadOption.YEARS_FROM)) {
            return time;
        }
        String moved = "%1$s + to_years((100 * ceil((%2$s - year(%1$s)) / 100))::INT)"
                .formatted(time, staging.options.get(ReadOption.YEARS_FROM));
        // 1900 had no 29 February.
        return "CASE WHEN day(%1$s) = day(%2$s) THEN %1$s END".formatted(moved, time);
    }
}
